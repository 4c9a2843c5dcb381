// The published processor for geometry: residual blocks from one field's code to another's.
#pragma once

#include "base/random.h"

namespace fieldcast::marble {

/// The published activation, v · sigmoid(v · sharpness) / 1.1.
inline Tensor swish(const Tensor& values, const Tensor& sharpness) {
  return values * at::sigmoid(values * sharpness) / 1.1;
}

Tensors latent_map_weights(int64_t inputs, int64_t width, int64_t outputs, int64_t blocks, const Random& random);

/// Blocks z ← z + s(W₂ s(W₁ z + b₁) + b₂), and then a linear layer. Codes are [B, inputs].
Tensor map_codes(const Tensors& weights, Tensor codes);

}  // namespace fieldcast::marble
