#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "fieldcast/error.h"

namespace fieldcast {

/// Throws `InputError` with a formatted message.
template <class... Args>
[[noreturn]] void reject(fmt::format_string<Args...> message, Args&&... args) {
  throw InputError(fmt::format(message, std::forward<Args>(args)...));
}

}  // namespace fieldcast
