#pragma once

#include "data/block.h"

namespace fieldcast {

/// Finds the time step, puts the frames in order and inserts missing frames for holes.
/// Throws `InputError` for uneven times, and for different frames at one time.
void put_on_time_grid(Block& block, Observer& observer);

}  // namespace fieldcast
