#pragma once

#include "data/block.h"

namespace fieldcast {

/// Finds the time step, puts the frames in order and inserts missing frames for holes. Frames that keep to no step stay
/// at their own times, and the step is their mean distance. Throws `InputError` for different frames at one time.
void put_on_time_grid(Block& block, Observer& observer);

/// Whether each frame is one step after the last.
bool is_even(const Runs& runs);

}  // namespace fieldcast
