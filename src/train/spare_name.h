#pragma once

#include "base/files.h"

namespace fieldcast {

/// The first of PATH.1, PATH.2, ... that is free. A fresh fit moves an earlier one's checkpoint there.
inline Path spare_name(const Path& path) {
  for (int number = 1;; ++number) {
    Path spare = path.string() + "." + std::to_string(number);
    if (!std::filesystem::exists(spare)) return spare;
  }
}

}  // namespace fieldcast
