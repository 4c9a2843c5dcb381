#pragma once

#include "baselines/kernel_steps.h"
#include "jobs/dynamics/classical.h"

namespace fieldcast::dynamics {

/// The `kernel` method: the linear one with more components, and with a kernel regression in its step.
struct KernelMethod {
  Classical validated;  ///< from the training frames
  Classical kept;       ///< from all frames with `rejoin`, and otherwise the same

  /// There is none unless it cuts the validation error of the `linear` method to a fraction.
  static std::optional<KernelMethod> fit(const Workload& work, const Classical& linear, bool rejoin);
};

}  // namespace fieldcast::dynamics
