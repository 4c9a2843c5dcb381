// The operators of a shift-modulated sine network:
//
//   h_0 = x,   h_l = sin(ω (W_l h_{l-1} + b_l + φ_l(x))),   f = W_out h_S + b_out,
//
// where φ_l interpolates a grid of shifts. Each operator runs fused where it can and as plain ATen otherwise.
//
// Sizes: B samples, N points, S sine layers of C channels, O outputs, G grid nodes, K nodes around a point.
#pragma once

#include "base/tensors.h"

namespace fieldcast::ops {

struct Layers {
  std::vector<Tensor> weights;  ///< [C, inputs], then S - 1 of [C, C], then [O, C]
  std::vector<Tensor> biases;   ///< S of [C], then [O]
  double omega = 1;
};

struct Axis {
  int64_t nodes = 8;
  bool periodic = false;  ///< enters as a sine and a cosine, and its grids wrap
  double stretch = 1;     ///< of the coordinate on its way into the first layer
};

/// The leading size is 1 when all samples share their points.
struct Points {
  Tensor inputs;  ///< [1 or B, N, inputs]
  Tensor nodes;   ///< [1 or B, N, K] int64, K in {1, 2, 4, 8}
  Tensor shares;  ///< [1 or B, N, K], each node's interpolation weight
};

/// The loss is Σ weights · (f − values)². A missing value has weight 0 and any finite value.
struct Targets {
  Tensor values;   ///< [B, N, O]
  Tensor weights;  ///< [B, N, O]
};

/// How the grids move with a code z of d entries: d(grids[l]) = Σ_m (map · dz)[l M + m] · bases[l, m].
struct GridSlope {
  Tensor bases;  ///< [S, M, G, C]
  Tensor map;    ///< [S M, d]
};

/// For points [1 or B, N, axes] in the unit box, on a grid whose first axis's nodes are slowest.
Points locate(const Tensor& unit, const std::vector<Axis>& axes);

/// f [B, N, O] from grids [S, B, G, C].
Tensor decode(const Layers& layers, const Points& points, const Tensor& grids);

/// The loss, a scalar. The fused form finds its gradients in the same pass: this is the first-order step.
Tensor squared_error(const Layers& layers, const Points& points, const Tensor& grids, const Targets& targets);

/// ∂loss/∂grids [S, B, G, C], itself differentiable: the meta-learning step is made of these.
/// Grids of [S, 1, G, C] serve all samples, and then most of the work is done only once.
Tensor grid_gradient(const Layers& layers, const Points& points, const Tensor& grids, const Targets& targets);

/// [J r]ᵀ diag(weights) [J r] as [B, d + 1, d + 1], with J = ∂f/∂z and r = f − values. Its blocks are the normal
/// matrix, half the loss's gradient, and the loss. Not differentiable.
Tensor normal_equations(const Layers& layers, const Points& points, const Tensor& grids, const Targets& targets,
                        const GridSlope& slope);

}  // namespace fieldcast::ops
