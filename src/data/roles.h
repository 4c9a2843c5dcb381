// Which arrays and dimensions stand for place, time and run: by CF attributes first, then by name.
#pragma once

#include <string>

#include "fieldcast/dataset.h"

namespace fieldcast {

/// x, y, z, lon, lat, time or run; "" for any other name.
std::string role_of_name(const std::string& name);
/// The same for an array that may be a coordinate.
std::string role_of(const Array& array);

}  // namespace fieldcast
