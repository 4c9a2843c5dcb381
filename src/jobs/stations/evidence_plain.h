// The loops of evidence.cpp as plain ATen, for all that changes as a query moves. It is their source of derivatives.
#pragma once

#include "jobs/stations/evidence.h"

namespace fieldcast::stations {

constexpr int64_t kEdgeFeaturesOfVariable = 5;
constexpr float kLeastSize = 0.01F;  ///< what a site counts for beside its weight, in the means of a stencil
constexpr float kLeastPull = 0.05F;  ///< the same for a neighbour

/// Linear near 0 and a square root far out, so that one wild value cannot swamp a layer.
template <class Number>
Number softened(const Number& x) {
  using std::abs, std::sqrt;
  return x / sqrt(1 + abs(x) / 2);
}

/// The part of a sensor's mean departure that will last. The more independent readings it has and the larger the
/// departure, the less of it is the weather's.
template <class Number>
Number lasting_offset(const Number& departure, const Number& independent, const Number& doubt, float stray) {
  const Number prior = doubt * doubt + departure * departure * (independent - 1) / 14;
  return departure * prior / (prior + stray * stray / independent);
}

/// Which sites the loops chose for N queries, and their kriging weights.
struct Chosen {
  Tensor scene_of;              ///< [N] int64
  Stencils near;                ///< the candidates for neighbours
  Tensor slots;                 ///< [N, K] int64: the neighbours; -1 pads
  std::vector<Tensor> weights;  ///< for each variable, float32 for its stencils
};

/// Makes those parts of `evidence` and of `status` [N, V, ...] again, on autograd's graph.
void retrace(Evidence& evidence, Tensor& status, const Survey& survey, const Scenes& scenes, const Chosen& chosen);

}  // namespace fieldcast::stations
