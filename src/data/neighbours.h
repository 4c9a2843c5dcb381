#pragma once

#include "base/tensors.h"

namespace fieldcast {

struct Neighbours {
  Tensor indices;    ///< [Q, k], nearest first
  Tensor distances;  ///< [Q, k] float64
};

/// The `count` sites [N, e] nearest to each of the queries [Q, e], or all N if there are fewer. Both are float64.
Neighbours nearest(const Tensor& sites, const Tensor& queries, int64_t count);

/// Distances below this, in a space of size 1, are one place written twice (perhaps once in float32).
constexpr double kSamePlace = 5e-7;

}  // namespace fieldcast
