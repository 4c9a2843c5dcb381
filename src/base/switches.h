#pragma once

#include <cstdlib>
#include <string_view>

#include "base/check.h"

namespace fieldcast {

/// The environment variable `name`, which is 0 or 1; `usual` when it is unset or empty.
inline bool switched_on(const char* name, bool usual) {
  const char* const text = std::getenv(name);
  const std::string_view value = text == nullptr ? "" : text;
  if (!value.empty() && value != "0" && value != "1") reject("{} must be 0 or 1, not '{}'", name, value);
  return value.empty() ? usual : value == "1";
}

}  // namespace fieldcast
