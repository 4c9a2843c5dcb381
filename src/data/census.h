#pragma once

#include "base/tensors.h"
#include "fieldcast/runs.h"

namespace fieldcast {

/// Frame numbers, cut into blocks that are small enough to hold as `values_per_frame` numbers each.
std::vector<Tensor> in_blocks(const Tensor& frames, int64_t values_per_frame);

/// What one pass over some frames finds.
struct Census {
  Tensor present;  ///< [frames] bool: has any reading
  Tensor counts;   ///< [N, V] readings
  Tensor means;    ///< [N, V] float64; 0 with no readings
  Tensor squares;  ///< [N, V] float64, summed about those means
  Tensor lowest;   ///< [V]
  Tensor highest;  ///< [V]
  uint64_t digest = 0;
};

Census take_census(const Runs& runs, const Tensor& frames);
Census take_census(const Runs& runs);

}  // namespace fieldcast
