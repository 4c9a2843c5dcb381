#pragma once

#include "data/marks.h"
#include "fieldcast/runs.h"

namespace fieldcast {

enum class Timing : uint8_t { kEvolving, kSteady };

/// Gives every array named dimensions. Bare .npy arrays are pooled; the axes of unnamed arrays come from
/// `reading.axes`, or from coordinate arrays whose lengths settle them. A table of parameters is joined to the rest.
std::vector<Dataset> with_named_axes(std::vector<Dataset> datasets, const Reading& reading, Observer& observer,
                                     Timing timing = Timing::kEvolving);

}  // namespace fieldcast
