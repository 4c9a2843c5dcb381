// For code that a prediction's derivatives pass through.
#pragma once

#include <algorithm>

#include "base/tensors.h"

namespace fieldcast {

inline bool needs_gradient(at::TensorList tensors) {
  return at::GradMode::is_enabled() && std::ranges::any_of(tensors, &Tensor::requires_grad);
}

/// `value`, with the derivatives of `like`. Rounding, or snapping to a site, would otherwise make them 0.
inline Tensor with_slopes_of(const Tensor& value, const Tensor& like) {
  return needs_gradient({like}) ? value.detach() + (like - like.detach()) : value;
}

/// Lengths from their squares. They stay just above 0, where a root has no derivatives but a smooth kernel of it has.
inline Tensor smooth_root(const Tensor& squares) { return (squares + 1e-18).sqrt(); }

}  // namespace fieldcast
