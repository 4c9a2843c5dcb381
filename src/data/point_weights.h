#pragma once

#include "base/tensors.h"
#include "fieldcast/runs.h"

namespace fieldcast {

/// [N] float64 with a mean of 1: each point's share of the domain. They are the domain's sizes where it has them, and
/// otherwise the areas on the sphere of a longitude-latitude grid's cells. Undefined for all other domains.
Tensor point_weights(const Domain& domain);

}  // namespace fieldcast
