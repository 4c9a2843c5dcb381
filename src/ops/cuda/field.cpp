// Lays tensors out for the CUDA kernels.
#include <c10/cuda/CUDAGuard.h>

#include <algorithm>

#include "ops/cuda/field_kernels.h"
#include "ops/field_fused.h"
#include "ops/field_plain.h"

namespace fieldcast::ops {
namespace {

using cuda::Pass;

cuda::FieldSizes sizes_of(const Layers& layers, const Points& points, const Tensor& grids, int64_t samples) {
  // Whatever is cut down here is still far more than the kernels cover.
  const auto small = [](int64_t size) { return static_cast<int>(std::min<int64_t>(size, 1 << 30)); };
  return {.samples = small(samples),
          .points = small(points.inputs.size(1)),
          .layers = small(grids.size(0)),
          .channels = small(grids.size(3)),
          .inputs = small(points.inputs.size(2)),
          .outputs = small(layers.weights.back().size(0)),
          .grid_nodes = small(grids.size(2)),
          .corners = small(points.nodes.size(2))};
}

// One pass, run on construction, and its results.
class Launch {
 public:
  Launch(Pass pass, const Layers& layers, const Points& points, const Tensor& grids, const Targets& targets = {},
         const Tensor& direction = {})
      : options_(grids.options()),
        s_(sizes_of(layers, points, grids, pass == Pass::kDecode ? grids.size(1) : targets.values.size(0))) {
    const c10::cuda::CUDAGuard on_device(grids.device());
    cuda::LayerPointers pointers{.omega = static_cast<float>(layers.omega)};
    for (int l = 0; l <= s_.layers; ++l) {
      pointers.weights.at(l) = keep(layers.weights[l]);
      pointers.biases.at(l) = keep(layers.biases[l]);
    }
    const bool decodes = pass == Pass::kDecode;
    const auto make = [&](bool wanted, Tensor& tensor, at::IntArrayRef shape) {
      return wanted ? (tensor = at::empty(shape, options_)).data_ptr<float>() : nullptr;
    };
    const cuda::FieldArrays arrays{
        .shared_points = points.inputs.size(0) == 1,
        .coordinates = keep(points.inputs),
        .nodes = keep<int64_t>(points.nodes),
        .shares = keep(points.shares),
        .shared_grids = grids.size(1) < s_.samples,
        .grids = keep_grids(grids),
        .direction = direction.defined() ? keep_grids(direction) : nullptr,
        .targets = decodes ? nullptr : keep(targets.values),
        .weights = decodes ? nullptr : keep(targets.weights),
        .outputs = make(decodes, outputs_, {s_.samples, s_.points, s_.outputs}),
        .by_grid = make(!decodes, by_grid_, {s_.layers, s_.samples, s_.grid_nodes, s_.width()}),
        .by_parameter = make(!decodes && pass != Pass::kGridGradient, by_parameter_, {s_.rows(), s_.width()})};
    const Tensor workspace = at::empty({cuda::workspace_size(pass, s_)}, options_);
    cuda::run(pass, s_, pointers, arrays, workspace.data_ptr<float>(), c10::cuda::getCurrentCUDAStream());
  }

  [[nodiscard]] const Tensor& outputs() const { return outputs_; }
  [[nodiscard]] Tensor by_grid() const { return by_grid_.slice(3, 0, s_.channels); }
  [[nodiscard]] Tensor loss() const { return part(s_.scalar_row(), {}, {}, 1).clone(); }

  [[nodiscard]] Layers by_layer() const {
    Layers all;
    for (int l = 0; l < s_.layers; ++l) {
      all.weights.push_back(l == 0 ? part(s_.thin_row(0), {s_.channels, s_.inputs}, {1, s_.width()})
                                   : part(s_.hidden_row(l), {s_.channels, s_.channels}, {s_.width(), 1}));
      all.biases.push_back(part(s_.thin_row(l) + s_.inputs, {s_.channels}, {1}));
    }
    all.weights.push_back(part(s_.out_row(), {s_.outputs, s_.channels}, {s_.width(), 1}));
    all.biases.push_back(part(s_.scalar_row(), {s_.outputs}, {s_.width()}));
    return all;
  }

 private:
  [[nodiscard]] Tensor part(int row, at::IntArrayRef shape, at::IntArrayRef strides, int column = 0) const {
    return by_parameter_.as_strided(shape, strides, row * s_.width() + column);
  }

  template <class T = float>
  const T* keep(const Tensor& tensor) {
    TORCH_CHECK(tensor.device() == options_.device(), "the field's tensors are on ", options_.device(), " and on ",
                tensor.device());
    return kept_.emplace_back(tensor.contiguous()).template const_data_ptr<T>();
  }

  const float* keep_grids(const Tensor& grids) {
    const bool ready = s_.channels == s_.width() && grids.storage_offset() % 4 == 0;
    return keep(ready ? grids : at::constant_pad_nd(grids, {0, s_.width() - s_.channels}));
  }

  at::TensorOptions options_;
  cuda::FieldSizes s_;
  std::vector<Tensor> kept_;
  Tensor outputs_, by_grid_, by_parameter_;
};

class CudaField final : public FusedField {
 public:
  [[nodiscard]] bool covers(const Layers& layers, const Points& points, const Tensor& grids) const override {
    const c10::cuda::CUDAGuard on_device(grids.device());
    return cuda::covers(sizes_of(layers, points, grids, grids.size(1)));
  }

  [[nodiscard]] Points locate(const Tensor& unit, const std::vector<Axis>& axes) const override {
    if (std::ssize(axes) > cuda::kMostAxes || unit.numel() == 0) return plain::locate(unit, axes);
    const c10::cuda::CUDAGuard on_device(unit.device());
    cuda::Location l{.count = unit.size(0) * unit.size(1), .corner_count = 1};
    for (const Axis& axis : axes) {
      l.axes.at(l.axis_count++) = {static_cast<int>(axis.nodes), axis.periodic, static_cast<float>(axis.stretch)};
      l.input_count += axis.periodic ? 2 : 1;
      l.corner_count *= axis.nodes > 1 ? 2 : 1;
    }
    const auto make = [&](int64_t size, at::ScalarType type) {
      return at::empty({unit.size(0), unit.size(1), size}, unit.options().dtype(type));
    };
    Points points{make(l.input_count, at::kFloat), make(l.corner_count, at::kLong), make(l.corner_count, at::kFloat)};
    const Tensor packed = unit.contiguous();
    l.unit = packed.const_data_ptr<float>();
    l.inputs = points.inputs.data_ptr<float>();
    l.nodes = points.nodes.data_ptr<int64_t>();
    l.shares = points.shares.data_ptr<float>();
    cuda::locate(l, c10::cuda::getCurrentCUDAStream());
    return points;
  }

  [[nodiscard]] Tensor decode(const Layers& layers, const Points& points, const Tensor& grids) const override {
    return Launch(Pass::kDecode, layers, points, grids).outputs();
  }

  [[nodiscard]] std::pair<Tensor, Gradients> step(const Layers& layers, const Points& points, const Tensor& grids,
                                                  const Targets& targets) const override {
    const Launch launch(Pass::kStep, layers, points, grids, targets);
    return {launch.loss(), {launch.by_layer(), launch.by_grid()}};
  }

  [[nodiscard]] Tensor grid_gradient(const Layers& layers, const Points& points, const Tensor& grids,
                                     const Targets& targets) const override {
    return Launch(Pass::kGridGradient, layers, points, grids, targets).by_grid();
  }

  [[nodiscard]] Gradients curvature(const Layers& layers, const Points& points, const Tensor& grids,
                                    const Targets& targets, const Tensor& direction) const override {
    const Launch launch(Pass::kCurvature, layers, points, grids, targets, direction);
    return {launch.by_layer(), launch.by_grid().sum_to_size(grids.sizes())};
  }

  [[nodiscard]] Tensor normal_equations(const Layers& layers, const Points& points, const Tensor& grids,
                                        const Targets& targets, const GridSlope& slope) const override {
    return plain::normal_equations(layers, points, grids, targets, slope);
  }
};

}  // namespace

const FusedField& cuda_field() {
  static const CudaField field;
  return field;
}

}  // namespace fieldcast::ops
