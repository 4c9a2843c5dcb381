#pragma once

#include "jobs/dynamics/anomalies.h"
#include "jobs/dynamics/network.h"
#include "jobs/dynamics/symmetry.h"

namespace fieldcast::dynamics {

/// The stored code of every frame under every shift.
struct CodeTable {
  StoredCodes stored;
  Tensor codes;   ///< [K, all frames, d]; NaN for a frame with no readings
  Tensor spread;  ///< [d]; codes / spread are the components on one common scale
  /// The frames lie on a curved surface that few numbers pin down and many components are needed to span, as a
  /// travelling pulse does. The codes are then long waves, and the field supplies all the rest.
  bool curved = false;

  /// A `code_size` of 0 is chosen here: the smallest that loses next to nothing on the validation frames.
  static CodeTable build(const Workload& work, const Anomalies& anomalies, const Symmetry& symmetry, int64_t code_size);
  /// In the codes that a network already has.
  static CodeTable like(const Network& network, const Workload& work, const Anomalies& anomalies,
                        const Symmetry& symmetry);
};

}  // namespace fieldcast::dynamics
