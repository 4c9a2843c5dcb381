#pragma once

#include "data/block.h"

namespace fieldcast {

/// Takes fill values that the file does not declare, such as -9999 or 1e20, as missing.
/// Throws `InputError` for a run that has diverged, since it would swamp all the others.
void screen_values(const Block& block, Sheets& sheets, Observer& observer);

/// Whether the lowest (side −1) or the highest (side 1) value is a code that stands well apart from the others.
bool is_fill(const Tensor& values, double extreme, double side);

}  // namespace fieldcast
