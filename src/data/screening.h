#pragma once

#include "data/block.h"

namespace fieldcast {

/// Takes fill values that the file does not declare, such as -9999 or 1e20, as missing.
/// Throws `InputError` for a run that has diverged, since it would swamp all the others.
void screen_values(Block& block, Observer& observer);

}  // namespace fieldcast
