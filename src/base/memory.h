#pragma once

#include <unistd.h>

#include <string>

#include "base/check.h"

namespace fieldcast {

/// Throws `InputError` up front, rather than let the system kill the process later.
inline void require_memory(double bytes, const std::string& what, const std::string& remedy) {
  const double installed = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  if (bytes > installed) {
    reject("{} needs about {:.3g} GB of memory, and the machine has {:.3g}; {}", what, bytes * 1e-9, installed * 1e-9,
           remedy);
  }
}

}  // namespace fieldcast
