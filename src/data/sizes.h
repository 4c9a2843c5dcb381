#pragma once

#include "fieldcast/runs.h"

namespace fieldcast {

/// [N] the length, area or volume around each node of a regular or curvilinear grid in x, y and z, by the trapezium
/// rule. Undefined for a list of points, and for longitudes and latitudes.
at::Tensor grid_sizes(const Domain& domain);

}  // namespace fieldcast
