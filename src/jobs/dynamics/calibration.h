#pragma once

#include "jobs/dynamics/parts.h"
#include "train/trainer.h"

namespace fieldcast::dynamics {

struct Calibration {
  Spread spread;
  /// [horizon, V] from lead 1: the share of held-back readings inside the 90% interval, where each part of them gets
  /// the interval that the other parts give. NaN with too few to part.
  Tensor coverage;
};

/// From the errors of the model's own answers, at some of the sites, in forecasts from many held-back frames.
Calibration calibrate(const DynamicsParts& parts, const Workload& work, std::optional<Moment> deadline);

}  // namespace fieldcast::dynamics
