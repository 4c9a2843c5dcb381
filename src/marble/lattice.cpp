#include "marble/lattice.h"

#include <algorithm>

#include "marble/weights.h"

namespace fieldcast::marble {
namespace {

constexpr int64_t kMostCoarsestNodes = 4;  // along any axis
constexpr double kShiftGain = 0.3;         // in radians

// [G, axes]
Tensor nodes_of(const std::vector<FieldAxis>& axes) {
  std::vector<Tensor> along;
  along.reserve(axes.size());
  for (const FieldAxis& axis : axes)
    along.push_back(at::arange(axis.nodes, at::kFloat) / std::max<int64_t>(1, axis.nodes - (axis.periodic ? 0 : 1)));
  return at::stack(at::meshgrid(along, "ij"), -1).view({-1, std::ssize(axes)});
}

std::vector<std::vector<FieldAxis>> pyramid(std::vector<FieldAxis> axes) {
  std::vector<std::vector<FieldAxis>> levels{axes};
  while (std::ranges::max(axes, {}, &FieldAxis::nodes).nodes > kMostCoarsestNodes) {
    for (FieldAxis& axis : axes) axis.nodes = axis.nodes > 2 ? (axis.nodes + 1) / 2 : axis.nodes;
    levels.push_back(axes);
  }
  return levels;
}

Tensors initial_weights(const std::vector<FieldAxis>& axes, int64_t channels, int64_t width, const FieldShape& field,
                        const Random& random) {
  const auto taps = static_cast<int64_t>(std::pow(3, axes.size()));
  Tensors weights;
  add_linear(weights, "in", taps * (channels + std::ssize(axes)), width, random);
  for (size_t level = 0; level < pyramid(axes).size(); ++level) {
    for (const char* side : {"down", "up"})
      add_linear(weights, side + std::to_string(level), taps * width, width, random);
  }
  weights["head"] =
      random["head"].uniform({field.layers, field.width, width}, 1 / std::sqrt(static_cast<double>(width)));
  return weights;
}

}  // namespace

Tensor interpolation(const std::vector<FieldAxis>& axes, const Tensor& unit) {
  const ops::Points points = ops::locate(unit.unsqueeze(0), axes);
  return at::zeros({unit.size(0), nodes_of(axes).size(0)}, at::kFloat)
      .scatter_add_(1, points.nodes[0], points.shares[0]);
}

Lattice::Lattice(const std::vector<FieldAxis>& axes, int64_t channels, int64_t width, const FieldShape& field,
                 const Random& random)
    : Lattice(axes, initial_weights(axes, channels, width, field, random), field) {}

Lattice::Lattice(std::vector<FieldAxis> axes, Tensors weights, const FieldShape& field)
    : weights_(std::move(weights)), gain_(kShiftGain / field.omega) {
  const c10::Device device = device_of(weights_);
  positions_ = (nodes_of(axes) * 2 - 1).to(device);
  std::vector<FieldAxis> coarse = field.axes;
  for (FieldAxis& axis : coarse) axis.nodes = field.modulation == Modulation::kGlobal ? 1 : axis.nodes;
  from_field_ = interpolation(coarse, nodes_of(axes)).to(device);
  for (const std::vector<FieldAxis>& level : pyramid(std::move(axes))) {
    if (!levels_.empty()) {
      Level& finer = levels_.back();
      finer.up = interpolation(level, nodes_of(finer.axes)).to(device);
      finer.down = (finer.up / finer.up.sum(0)).t().contiguous();
    }
    levels_.push_back({level});
  }
}

Tensor Lattice::gathered(const Tensor& unit, const Tensor& values) const {
  const ops::Points points = ops::locate(unit.unsqueeze(0), axes());
  const Tensor counted = at::cat({values, at::ones({values.size(0), 1}, values.options())}, 1);
  const Tensor sums =
      at::zeros({positions_.size(0), counted.size(1)}, values.options())
          .index_add_(0, points.nodes.flatten(), (points.shares[0].unsqueeze(2) * counted.unsqueeze(1)).flatten(0, 1));
  return sums.slice(1, 0, -1) / sums.slice(1, -1).clamp_min(1e-3);
}

// Channels stay last in memory throughout, which is the fast layout for both the convolutions and the products.
Tensor Lattice::convolved(const std::string& name, const Tensor& hidden, size_t level) const {
  const std::vector<FieldAxis>& axes = levels_[level].axes;
  std::vector<int64_t> sizes;
  std::vector<int64_t> padding;
  for (const FieldAxis& axis : axes) {
    sizes.push_back(axis.nodes);
    padding.push_back(axis.periodic ? 0 : 1);
  }
  Tensor image = hidden.unflatten(1, sizes);
  for (int64_t a = 1; a <= std::ssize(axes); ++a) {
    if (axes[a - 1].periodic) image = at::cat({image.slice(a, -1), image, image.slice(a, 0, 1)}, a);
  }
  const Tensor& weight = weights_.at("W_" + name);
  std::vector<int64_t> taps(axes.size(), 3);
  taps.push_back(hidden.size(2));
  const std::vector<int64_t> ones(axes.size(), 1);
  return at::convolution(image.movedim(-1, 1), weight.unflatten(1, taps).movedim(-1, 1), weights_.at("b_" + name), ones,
                         padding, ones, false, std::vector<int64_t>(axes.size(), 0), 1)
      .movedim(1, -1)
      .flatten(1, -2);
}

Tensor Lattice::refined(Tensor hidden, size_t level) const {
  hidden = hidden + convolved("down" + std::to_string(level), at::silu(hidden), level);
  if (const Level& own = levels_[level]; own.up.defined()) {
    const auto product = [](const Tensor& matrix, const Tensor& all) {
      return at::bmm(matrix.expand({all.size(0), -1, -1}), all);
    };
    hidden = hidden + product(own.up, refined(product(own.down, hidden), level + 1));
  }
  return hidden + convolved("up" + std::to_string(level), at::silu(hidden), level);
}

Tensor Lattice::shifts(const Tensor& values, const Tensor& grids) const {
  const Tensor hidden =
      refined(convolved("in", at::cat({values, positions_.expand({values.size(0), -1, -1})}, 2), 0), 0);
  // One product gives both parts: [G, width + coarse nodes] by [width + coarse nodes, C].
  const Tensor left = at::cat({hidden * gain_, from_field_.expand({values.size(0), -1, -1})}, 2);
  const Tensor right = at::cat({weights_.at("head").mT().unsqueeze(1).expand({-1, values.size(0), -1, -1}), grids}, 2);
  return at::matmul(left, right);
}

}  // namespace fieldcast::marble
