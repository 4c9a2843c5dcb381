#pragma once

#include "fieldcast/runs.h"

namespace fieldcast {

/// Gives every array named dimensions. Bare .npy arrays are pooled; the axes of unnamed arrays come from
/// `reading.axes`, or from coordinate arrays whose lengths settle them.
std::vector<Dataset> with_named_axes(std::vector<Dataset> datasets, const Reading& reading, Observer& observer);

/// Marks the data set of a file that holds one array and no name for it.
inline constexpr const char* kBareArray = "fieldcast_bare_array";

}  // namespace fieldcast
