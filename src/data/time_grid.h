#pragma once

#include "data/block.h"

namespace fieldcast {

/// How far, in steps, a frame may be from its place. Stamps in float32, and mid-month stamps, are this rough.
inline constexpr double kStepSlack = 0.05;
inline constexpr double kMonthSlack = 0.12;

/// Finds the time step, puts the frames in order and inserts missing frames for holes. Frames that keep to no step stay
/// at their own times, and the step is their mean distance. Throws `InputError` for different frames at one time.
void put_on_time_grid(Block& block, const Sheets& sheets, Observer& observer);

/// Whether each frame is one step after the last.
bool is_even(const Runs& runs);

}  // namespace fieldcast
