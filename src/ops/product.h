#pragma once

#include "base/tensors.h"

namespace fieldcast::ops {

/// `at::bmm` for a few matrices with one very long side, such as a grid's. Where the sum runs along that side, in this
/// product or in its gradients, a GPU's batched product can leave most of the card idle.
Tensor long_product(const Tensor& left, const Tensor& right);

}  // namespace fieldcast::ops
