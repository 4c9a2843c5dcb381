#pragma once

#include "data/block.h"

namespace fieldcast {

/// Finds the time step, puts the frames in order and inserts missing frames for holes.
/// Throws `InputError` for repeated or uneven times.
void put_on_time_grid(Block& block, Observer& observer);

}  // namespace fieldcast
