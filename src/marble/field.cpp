#include "marble/field.h"

#include <algorithm>
#include <ranges>

#include "data/sphere.h"
#include "marble/weights.h"
#include "ops/product.h"

namespace fieldcast::marble {
namespace {

// For each node of the grids, the one that holds its values: itself, or at a pole that of the first longitude.
Tensor joined_at_poles(const Globe& globe, const std::vector<FieldAxis>& axes, const at::TensorOptions& options) {
  int64_t count = 1;
  for (const FieldAxis& axis : axes) count *= axis.nodes;
  const Tensor nodes = at::arange(count, options).view({axes[0].nodes, axes[1].nodes, -1});
  if (globe.south == -90) nodes.select(1, 0).slice(0, 1).copy_(nodes[0][0]);
  if (globe.north == 90) nodes.select(1, -1).slice(0, 1).copy_(nodes[0][-1]);
  return nodes;
}

ops::Points locate_on_globe(const Tensor& unit, const std::vector<FieldAxis>& axes, const Globe& globe) {
  const Tensor lon = unit.narrow(2, 0, 1) * globe.extent[0] + globe.origin[0];
  const Tensor lat = unit.narrow(2, 1, 1) * globe.extent[1] + globe.origin[1];
  const Tensor on_grids = unit.clone();
  on_grids.narrow(2, 1, 1).copy_((lat - globe.south) / (globe.north - globe.south));
  ops::Points points = ops::locate(on_grids, axes);
  const Tensor further = points.inputs.slice(2, axes[0].periodic ? 3 : 2);
  points.inputs = at::cat({on_sphere(lon.deg2rad(), lat.deg2rad()) * globe.radius, further}, 2);
  if (globe.closed) points.nodes = joined_at_poles(globe, axes, points.nodes.options()).take(points.nodes);
  return points;
}

}  // namespace

Field::Field(FieldShape shape, Tensors weights) : shape_(std::move(shape)), weights_(std::move(weights)) {
  if (shape_.modulation == Modulation::kSpatial) shape_.code_size = shape_.layers * grid_nodes();
}

Field::Field(FieldShape shape, const Random& random) : Field(std::move(shape), Tensors()) {
  const bool spherical = shape_.globe.radius > 0;
  const int64_t dimensions = std::ssize(shape_.axes) + (spherical ? 1 : 0);
  const int64_t inputs =
      dimensions + std::ranges::count(shape_.axes | std::views::drop(spherical ? 2 : 0), true, &FieldAxis::periodic);
  const double bound = std::sqrt(6 / static_cast<double>(shape_.width)) / shape_.omega;
  add_linear(weights_, "1", inputs, shape_.width, random, 1 / static_cast<double>(dimensions));
  for (int64_t l = 2; l <= shape_.layers; ++l) {
    add_linear(weights_, std::to_string(l), shape_.width, shape_.width, random, bound);
  }
  add_linear(weights_, "out", shape_.width, shape_.outputs, random, bound);
  if (shape_.modulation == Modulation::kSpatial) return;

  const bool global = shape_.modulation == Modulation::kGlobal;
  Tensors hyper;
  add_linear(hyper, "hyper", shape_.code_size, shape_.layers * (global ? shape_.width : shape_.bases), random);
  weights_["A"] = hyper["W_hyper"];
  weights_["a"] = hyper["b_hyper"];
  if (!global) weights_["Phi"] = random["Phi"].normal({shape_.layers, shape_.bases, grid_nodes() * grid_channels()});
}

int64_t Field::grid_nodes() const {
  int64_t nodes = 1;
  if (shape_.modulation == Modulation::kGlobal) return nodes;
  for (const FieldAxis& axis : shape_.axes) nodes *= axis.nodes;
  return nodes;
}

int64_t Field::grid_channels() const {
  return shape_.modulation == Modulation::kGlobal || shape_.modulation == Modulation::kGridMix ? shape_.width : 1;
}

double Field::mixing_factor() const { return shape_.sum_bases ? 1 : 1 / static_cast<double>(shape_.bases); }

int64_t Field::samples_per_block() const {
  constexpr int64_t kBlockValues = 1 << 21;
  return std::max<int64_t>(1, kBlockValues / (shape_.layers * grid_nodes() * shape_.width));
}

ops::Layers Field::layers() const {
  ops::Layers layers{{}, {}, shape_.omega};
  for (int64_t l = 1; l <= shape_.layers + 1; ++l) {
    const std::string name = l <= shape_.layers ? std::to_string(l) : "out";
    layers.weights.push_back(weights_.at("W_" + name));
    layers.biases.push_back(weights_.at("b_" + name));
  }
  return layers;
}

ops::Points Field::locate(const Tensor& points) const {
  const Tensor unit = (points.dim() == 2 ? points.unsqueeze(0) : points).to(weights_.at("W_1").options());
  std::vector<FieldAxis> axes = shape_.axes;
  for (FieldAxis& axis : axes) axis.nodes = shape_.modulation == Modulation::kGlobal ? 1 : axis.nodes;
  return shape_.globe.radius > 0 ? locate_on_globe(unit, axes, shape_.globe) : ops::locate(unit, axes);
}

Tensor Field::grids(const Tensor& codes) const {
  const Tensor all = weights_.contains("A") ? at::linear(codes, weights_.at("A"), weights_.at("a")) : codes;
  Tensor mixed = all.unflatten(1, {shape_.layers, -1}).transpose(0, 1);
  if (weights_.contains("Phi")) mixed = ops::long_product(mixed * mixing_factor(), weights_.at("Phi"));
  return mixed.unflatten(2, {grid_nodes(), grid_channels()}).expand({-1, -1, -1, shape_.width});
}

Tensor Field::pull_back(const Tensor& grid_gradient) const {
  Tensor mixed = grid_channels() == shape_.width ? grid_gradient.flatten(2) : grid_gradient.sum(3);
  // Transposed, so that the gradient of Phi comes out in Phi's own layout.
  if (weights_.contains("Phi")) mixed = ops::long_product(weights_.at("Phi"), mixed.mT()).mT() * mixing_factor();
  const Tensor all = mixed.transpose(0, 1).flatten(1);
  return weights_.contains("A") ? at::mm(all, weights_.at("A")) : all;
}

ops::GridSlope Field::slope() const {
  const at::TensorOptions options = weights_.at("W_1").options();
  const Tensor bases = weights_.contains("Phi") ? weights_.at("Phi") * mixing_factor()
                                                : at::eye(grid_nodes() * grid_channels(), options).unsqueeze(0);
  return {bases.unflatten(2, {grid_nodes(), grid_channels()}).expand({shape_.layers, -1, -1, shape_.width}),
          weights_.contains("A") ? weights_.at("A") : at::eye(shape_.code_size, options)};
}

Tensor Field::decode(const ops::Points& points, const Tensor& codes) const {
  if (points.inputs.size(0) > 1) return ops::decode(layers(), points, grids(codes));
  std::vector<Tensor> blocks;
  for (const Tensor& block : codes.split(samples_per_block()))
    blocks.push_back(ops::decode(layers(), points, grids(block)));
  return blocks.size() == 1 ? blocks[0] : at::cat(blocks);
}

Tensor Field::squared_error(const ops::Points& points, const Tensor& codes, const ops::Targets& targets) const {
  return ops::squared_error(layers(), points, grids(codes), targets);
}

ops::Targets targets_of(const Tensor& values) { return {values.nan_to_num(0), (~values.isnan()).to(values.dtype())}; }

}  // namespace fieldcast::marble
