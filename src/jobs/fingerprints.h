// A model remembers a number for frames or cases of its fit, so that scoring can tell when it meets them again.
#pragma once

#include "data/frames.h"
#include "fieldcast/cases.h"

namespace fieldcast {

/// [B] int64 for the frames `chosen` [B] at `points` [N, axes], whose order does not matter. Values that are uniform in
/// space, such as a fluid at rest, could be anyone's and give 0.
Tensor fingerprints_of(const Frames& frames, const Tensor& points, const Tensor& chosen);
/// The same for all the frames, or for an even sample of large data.
Tensor fingerprints_of(const Frames& frames, const Tensor& points);
/// [cases, fields]
Tensor fingerprints_of(const Cases& cases);

/// Which of the fingerprints `met` a model remembers. Older models have none, and then `known` is undefined.
Tensor remembered(const Tensor& met, const Tensor& known);
/// [cases] bool: those whose `targets` it remembers, as far as they have fingerprints.
Tensor remembered(const Cases& cases, const std::vector<std::string>& targets, const Tensor& known);

}  // namespace fieldcast
