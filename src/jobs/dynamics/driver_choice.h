#pragma once

#include "jobs/dynamics/workload.h"

namespace fieldcast::dynamics {

/// The drivers that the `drivers` setting asks for among those of `runs`, and the seasons that matter. Files also hold
/// seeds, counters and diagnostics, so `auto` tries whatever is in doubt on the training frames, and notes what it
/// leaves out. `times` [runs, T] are those of the workload's frames.
Drivers choose_drivers(const Workload& work, const Runs& runs, const Tensor& times, const std::string& setting,
                       Observer& observer);

}  // namespace fieldcast::dynamics
