#pragma once

#include <cmath>

#include "base/random.h"

namespace fieldcast::marble {

/// Adds W_`name` [out, in] and b_`name` [out], uniform in ±bound; by default ±1/√in.
inline void add_linear(Tensors& weights, const std::string& name, int64_t in, int64_t out, const Random& random,
                       double bound = 0) {
  if (bound == 0) bound = 1 / std::sqrt(static_cast<double>(in));
  weights["W_" + name] = random["W"][name].uniform({out, in}, bound);
  weights["b_" + name] = random["b"][name].uniform({out}, bound);
}

inline Tensor apply_linear(const Tensors& weights, const std::string& name, const Tensor& input) {
  return at::linear(input, weights.at("W_" + name), weights.at("b_" + name));
}

}  // namespace fieldcast::marble
