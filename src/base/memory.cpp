#include "base/memory.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#include "base/text.h"

namespace fieldcast {

double control_group_limit(const Path& listing, const Path& root) {
  double least = INFINITY;
  std::ifstream lines(listing);
  for (std::string line; std::getline(lines, line);) {
    // NUMBER:CONTROLLERS:GROUP, with no controllers in version 2.
    const std::vector<std::string> fields = split(line, ':');
    if (fields.size() < 3 || !(fields[1].empty() || fields[1] == "memory")) continue;
    const char* const name = fields[1].empty() ? "memory.max" : "memory.limit_in_bytes";
    for (Path group = Path(fields[2]).relative_path();; group = group.parent_path()) {
      if (double bytes = 0; std::ifstream(root / fields[1] / group / name) >> bytes) least = std::min(least, bytes);
      if (group.empty()) break;
    }
  }
  return least;
}

double memory_limit() {
  static const double of_group = control_group_limit();
  double least =
      std::min(of_group, static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE)));
  for (const auto resource : {RLIMIT_DATA, RLIMIT_AS}) {
    if (rlimit limit{}; getrlimit(resource, &limit) == 0) least = std::min(least, static_cast<double>(limit.rlim_cur));
  }
  return least;
}

void require_memory(double bytes, const std::string& what, const std::string& remedy) {
  if (bytes <= memory_limit()) return;
  reject("{} needs about {:.3g} GB of memory, and this process may use {:.3g}; {}", what, bytes * 1e-9,
         memory_limit() * 1e-9, remedy);
}

}  // namespace fieldcast
