#pragma once

#include "base/random.h"
#include "fieldcast/runs.h"

namespace fieldcast::dynamics {

/// [runs, T] bool: about `wanted` of the frames. These are whole runs if that leaves enough of them, and otherwise
/// stretches of `shortest` frames at least, spread evenly from a run's start to its end.
Tensor sample_of_frames(const Runs& runs, int64_t wanted, int64_t shortest, const Random& random);

}  // namespace fieldcast::dynamics
