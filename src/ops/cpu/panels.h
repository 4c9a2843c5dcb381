// Padding tensors to whole panels of the kernels' matrix product.
#pragma once

#include "base/tensors.h"
#include "ops/cpu/field_kernels.h"

namespace fieldcast::ops::cpu {

inline int64_t whole_panels(int64_t size) {
  const int64_t panel = panel_width();
  return (size + panel - 1) / panel * panel;
}

/// A contiguous tensor whose last axis is filled up to `size` with zeros.
inline Tensor padded(const Tensor& tensor, int64_t size) {
  return (tensor.size(-1) == size ? tensor : at::constant_pad_nd(tensor, {0, size - tensor.size(-1)})).contiguous();
}

}  // namespace fieldcast::ops::cpu
