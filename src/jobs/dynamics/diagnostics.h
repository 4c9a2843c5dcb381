#pragma once

#include "jobs/dynamics/workload.h"

namespace fieldcast::dynamics {

/// The share of a series' variance that is left by the best of a kind of number, taken from the frame of the same time.
struct Likeness {
  double moment = 1;  ///< a mean, a mean square, a variance or a root of those, over all the points
  double value = 1;   ///< one point's value, or an extreme; a condition at a wall is that too
};

/// For a series [runs, T] at the workload's original frames.
Likeness likeness_of(const Tensor& series, const Workload& work);

}  // namespace fieldcast::dynamics
