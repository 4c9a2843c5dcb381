#include "ops/field_plain.h"

#include <numbers>

namespace fieldcast::ops::plain {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

// The two nodes around each position [P, N, 1] on one axis, and their weights.
std::pair<Tensor, Tensor> bracket(const Tensor& position, const Axis& axis) {
  const Tensor index = axis.periodic ? position * axis.nodes : position.clamp(0, 1) * (axis.nodes - 1);
  const Tensor below = index.detach().floor();
  // The slope at the box's far edge is the one inside it.
  if (!axis.periodic && index.requires_grad()) below.clamp_max_(axis.nodes - 2);
  const Tensor past = index - below;
  const Tensor nodes = below.to(at::kLong) + at::arange(2, position.options().dtype(at::kLong));
  return {axis.periodic ? nodes.remainder(axis.nodes) : nodes.clamp_max(axis.nodes - 1), at::cat({1 - past, past}, 2)};
}

// The interpolation as a matrix [1 or B, N, G].
Tensor interpolation(const Points& points, const Tensor& grids) {
  return at::zeros({points.nodes.size(0), points.nodes.size(1), grids.size(2)}, points.shares.options())
      .scatter_add(2, points.nodes, points.shares);
}

struct Pass {
  std::vector<Tensor> angles;  // per layer [B, N, C]
  Tensor outputs;              // [B, N, O]
};

Pass forward(const Layers& layers, const Points& points, const Tensor& grids) {
  const Tensor weights = interpolation(points, grids);
  Pass pass;
  Tensor hidden = points.inputs;
  for (int64_t l = 0; l < grids.size(0); ++l) {
    const Tensor shift = at::matmul(weights, grids[l]);
    pass.angles.push_back((at::linear(hidden, layers.weights[l], layers.biases[l]) + shift) * layers.omega);
    hidden = pass.angles.back().sin();
  }
  pass.outputs = at::linear(hidden, layers.weights.back(), layers.biases.back());
  return pass;
}

// The gradient [S, B, N, C] of Σ cotangent · f with respect to each point's shifts.
Tensor backward(const Layers& layers, const Pass& pass, Tensor cotangent) {
  std::vector<Tensor> deltas(pass.angles.size());
  for (size_t l = deltas.size(); l-- > 0;) {
    cotangent = at::matmul(cotangent, layers.weights[l + 1]) * pass.angles[l].cos() * layers.omega;
    deltas[l] = cotangent;
  }
  return at::stack(deltas);
}

}  // namespace

Points locate(const Tensor& unit, const std::vector<Axis>& axes) {
  Tensor shares = at::ones({unit.size(0), unit.size(1), 1}, unit.options());
  Tensor nodes = at::zeros_like(shares, at::kLong);
  std::vector<Tensor> inputs;
  for (int64_t a = 0; a < std::ssize(axes); ++a) {
    const Axis& axis = axes[a];
    const Tensor position = unit.narrow(2, a, 1).contiguous();
    if (axis.periodic) {
      inputs.push_back((position * kTurn).sin() * (axis.stretch / kTurn));
      inputs.push_back((position * kTurn).cos() * (axis.stretch / kTurn));
    } else {
      inputs.push_back(position * axis.stretch);
    }
    if (axis.nodes == 1) continue;
    const auto [pair, weights] = bracket(position, axis);
    nodes = (nodes.unsqueeze(3) * axis.nodes + pair.unsqueeze(2)).flatten(2);
    shares = (shares.unsqueeze(3) * weights.unsqueeze(2)).flatten(2);
  }
  return {at::cat(inputs, 2), nodes, shares};
}

Tensor decode(const Layers& layers, const Points& points, const Tensor& grids) {
  return forward(layers, points, grids).outputs;
}

Tensor squared_error(const Layers& layers, const Points& points, const Tensor& grids, const Targets& targets) {
  return ((plain::decode(layers, points, grids) - targets.values).square() * targets.weights).sum();
}

Tensor grid_gradient(const Layers& layers, const Points& points, const Tensor& grids, const Targets& targets) {
  const Pass pass = forward(layers, points, grids);
  const Tensor deltas = backward(layers, pass, 2 * targets.weights * (pass.outputs - targets.values));
  return at::matmul(interpolation(points, grids).mT(), deltas);
}

Tensor normal_equations(const Layers& layers, const Points& points, const Tensor& grids, const Targets& targets,
                        const GridSlope& slope) {
  const at::NoGradGuard no_grad;
  const Pass pass = forward(layers, points, grids);
  const Tensor bases = at::einsum("png,smgc->spnmc", {interpolation(points, grids), slope.bases});
  const int64_t outputs = pass.outputs.size(2);
  std::vector<Tensor> rows;
  for (int64_t j = 0; j < outputs; ++j) {
    const Tensor deltas = backward(layers, pass, at::eye(outputs, grids.options())[j]);
    const Tensor jacobian = at::matmul(at::einsum("sbnmc,sbnc->bnsm", {bases, deltas}).flatten(2), slope.map);
    const Tensor residual = (pass.outputs - targets.values).narrow(2, j, 1);
    rows.push_back(at::cat({jacobian, residual}, 2) * targets.weights.narrow(2, j, 1).sqrt());
  }
  const Tensor stacked = at::cat(rows, 1);
  return at::bmm(stacked.mT(), stacked);
}

}  // namespace fieldcast::ops::plain
