#pragma once

#include "base/tensors.h"

namespace fieldcast {

/// Whether the points [N] that are never `observed` form regions, as land does in an ocean model, rather than lie
/// strewn among the others, as the unsampled nodes of a grid do.
bool forms_regions(const Tensor& places, const Tensor& observed);

}  // namespace fieldcast
