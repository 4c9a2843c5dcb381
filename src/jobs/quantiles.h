#pragma once

#include <string>
#include <vector>

namespace fieldcast {

/// q05 for 0.05, and q025 for 0.025. Throws `InputError` for a level that is out of range or repeated.
std::vector<std::string> quantile_names(const std::vector<double>& levels);

}  // namespace fieldcast
