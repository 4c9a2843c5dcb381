#include "jobs/quantiles.h"

#include <algorithm>

#include "base/check.h"

namespace fieldcast {

std::vector<std::string> quantile_names(const std::vector<double>& levels) {
  std::vector<std::string> names;
  for (const double level : levels) {
    if (!(level >= 1e-4 && level <= 1 - 1e-4))
      reject("a quantile is a share from 0.0001 to 0.9999, such as 0.95, not {}", level);
    std::string digits = fmt::format("{:.9f}", level).substr(2);
    digits.resize(std::max<size_t>(2, digits.find_last_not_of('0') + 1));
    if (std::ranges::count(names, "q" + digits) > 0) reject("the quantile {} is asked for twice", level);
    names.push_back("q" + digits);
  }
  return names;
}

}  // namespace fieldcast
