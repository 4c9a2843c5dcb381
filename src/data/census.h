#pragma once

#include "base/tensors.h"
#include "fieldcast/runs.h"

namespace fieldcast {

/// Frame numbers, cut into blocks that are small enough to hold as `values_per_frame` numbers each, but have
/// `fewest` frames at least.
std::vector<Tensor> in_blocks(const Tensor& frames, int64_t values_per_frame, int64_t fewest = 1);

/// What one pass over some frames finds.
struct Census {
  Tensor seen;     ///< [frames, V] bool: has any reading
  Tensor counts;   ///< [N, V] readings
  Tensor means;    ///< [N, V] float64; 0 with no readings
  Tensor squares;  ///< [N, V] float64, summed about those means
  Tensor lowest;   ///< [V]
  Tensor highest;  ///< [V]
  uint64_t digest = 0;

  /// [frames] bool: has a reading of any variable.
  [[nodiscard]] Tensor present() const { return seen.any(1); }
};

Census take_census(const Runs& runs, const Tensor& frames);
Census take_census(const Runs& runs);

}  // namespace fieldcast
