// Lays tensors out for the CPU kernels, and shares the work among threads.
#include <ATen/Parallel.h>

#include <algorithm>
#include <numeric>

#include "ops/cpu/panels.h"
#include "ops/field_fused.h"
#include "ops/field_plain.h"

namespace fieldcast::ops {
namespace {

using cpu::kRowGap;
using cpu::padded;
using cpu::whole_panels;

// The layers in the kernels' layout, in one row per copy. A padded channel has zero weights, so it changes nothing.
class PackedLayers {
 public:
  PackedLayers(const Layers& like, int64_t copies)
      : layers_(std::ssize(like.weights) - 1),
        channels_(like.weights[0].size(0)),
        width_(whole_panels(channels_)),
        inputs_(like.weights[0].size(1)),
        outputs_(like.weights.back().size(0)),
        sizes_{inputs_ * width_, (layers_ - 1) * width_ * (width_ + kRowGap), layers_ * width_, outputs_ * width_,
               whole_panels(outputs_)},
        rows_(at::zeros({copies, std::reduce(sizes_.begin(), sizes_.end())}, at::kFloat)) {}

  template <class Float>
  [[nodiscard]] cpu::Parameters<Float> pointers(int64_t copy) const {
    Float* next = rows_.data_ptr<float>() + copy * rows_.size(1);
    const auto take = [&](size_t part) { return std::exchange(next, next + sizes_[part]); };
    return {take(0), take(1), take(2), take(3), take(4)};
  }

  void fill(const Layers& layers) const {
    const Layers to = views(rows_[0]);
    for (size_t l = 0; l < to.weights.size(); ++l) {
      to.weights[l].copy_(layers.weights[l]);
      to.biases[l].copy_(layers.biases[l]);
    }
  }

  [[nodiscard]] Layers total() const { return views(rows_.sum(0)); }

  [[nodiscard]] Tensor hidden_transposed() const {
    return padded(hidden(rows_[0]).slice(2, 0, width_).mT(), width_ + kRowGap);
  }

 private:
  [[nodiscard]] Tensor hidden(const Tensor& row) const {
    return row.narrow(0, sizes_[0], sizes_[1]).view({layers_ - 1, width_, width_ + kRowGap});
  }

  [[nodiscard]] Layers views(const Tensor& row) const {
    const auto parts = row.split_with_sizes(sizes_);
    Layers result;
    result.weights = hidden(row).slice(1, 0, channels_).slice(2, 0, channels_).unbind();
    result.weights.insert(result.weights.begin(), parts[0].view({inputs_, width_}).slice(1, 0, channels_).t());
    result.weights.push_back(parts[3].view({outputs_, width_}).slice(1, 0, channels_));
    result.biases = parts[2].view({layers_, width_}).slice(1, 0, channels_).unbind();
    result.biases.push_back(parts[4].slice(0, 0, outputs_));
    return result;
  }

  int64_t layers_, channels_, width_, inputs_, outputs_;
  std::vector<int64_t> sizes_;
  Tensor rows_;
};

// One call's arguments, kept alive, and their division among threads. The division depends only on the sizes and the
// thread count, so results repeat exactly.
class Launch {
 public:
  Launch(const Layers& layers, const Points& points, const Tensor& grids, const Targets& targets = {})
      : packed_(layers, 1), channels_(grids.size(3)) {
    TORCH_CHECK(points.nodes.numel() == 0 ||
                    (as_number(points.nodes.min()) >= 0 && points.nodes.max().item<int64_t>() < grids.size(2)),
                "a point refers to a node outside the grid of ", grids.size(2));
    packed_.fill(layers);
    const bool compares = targets.values.defined();
    const int64_t samples = compares ? targets.values.size(0) : grids.size(1);
    problem_ = {.samples = samples,
                .points = points.inputs.size(1),
                .layers = grids.size(0),
                .width = whole_panels(channels_),
                .inputs = points.inputs.size(2),
                .outputs = layers.weights.back().size(0),
                .grid_nodes = grids.size(2),
                .corners = points.nodes.size(2),
                .omega = static_cast<float>(layers.omega),
                .parameters = packed_.pointers<const float>(0),
                .hidden_transposed = keep(packed_.hidden_transposed()),
                .shared_points = points.inputs.size(0) == 1,
                .coordinates = keep(points.inputs),
                .nodes = keep<int64_t>(points.nodes),
                .shares = keep(points.shares),
                .shared_grids = grids.size(1) < samples,
                .grids = keep(padded(grids, whole_panels(channels_))),
                .targets = compares ? keep(targets.values) : nullptr,
                .weights = compares ? keep(targets.weights) : nullptr};
    const int64_t unit = problem_.shared_grids ? problem_.tiles() : 1;
    const int64_t units = problem_.points == 0 ? 0 : samples * problem_.tiles() / unit;
    const int64_t threads = std::min<int64_t>(at::get_num_threads(), units);
    for (int64_t t = 0; t < threads; ++t)
      shares_.push_back({units * t / threads * unit, units * (t + 1) / threads * unit});
  }

  [[nodiscard]] const cpu::FieldProblem& problem() const { return problem_; }
  [[nodiscard]] int64_t threads() const { return std::ssize(shares_); }

  template <class T = float>
  const T* keep(const Tensor& tensor) {
    return kept_.emplace_back(tensor.contiguous()).template const_data_ptr<T>();
  }

  template <class Kernel>
  void run(const Kernel& kernel) const {
    at::parallel_for(0, threads(), 1, [&](int64_t begin, int64_t end) {
      for (int64_t t = begin; t < end; ++t) kernel(t, shares_[t]);
    });
  }

  /// Runs a kernel that fills `SampleSums`, and returns them as [parts, B, size]; or with `all_in_one`, their total.
  template <class Kernel>
  [[nodiscard]] Tensor sum(int64_t parts, int64_t size, bool all_in_one, const Kernel& kernel) const {
    const Tensor spills = at::zeros({threads(), parts, size}, at::kFloat);
    Tensor all = at::empty({parts, all_in_one ? 0 : problem_.samples, size}, at::kFloat);
    if (threads() == 0) all.zero_();
    run([&](int64_t t, cpu::Share share) {
      kernel(t, share,
             cpu::SampleSums{all.data_ptr<float>(), spills.data_ptr<float>() + t * parts * size, parts, size});
    });
    if (all_in_one) return spills.sum(0).unsqueeze(1);
    for (int64_t t = 0; t < threads(); ++t) {
      if (shares_[t].begin % problem_.tiles() != 0) all.select(1, shares_[t].begin / problem_.tiles()).add_(spills[t]);
    }
    return all;
  }

  template <class Kernel>
  [[nodiscard]] Tensor sum_grids(bool all_in_one, const Kernel& kernel) const {
    return sum(problem_.layers, problem_.grid_nodes * problem_.width, all_in_one, kernel)
        .unflatten(2, {problem_.grid_nodes, problem_.width})
        .slice(3, 0, channels_);
  }

 private:
  PackedLayers packed_;
  int64_t channels_;
  std::vector<Tensor> kept_;
  cpu::FieldProblem problem_{};
  std::vector<cpu::Share> shares_;
};

class CpuField final : public FusedField {
 public:
  [[nodiscard]] bool covers(const Layers& /*layers*/, const Points& /*points*/,
                            const Tensor& /*grids*/) const override {
    return true;
  }

  [[nodiscard]] Points locate(const Tensor& unit, const std::vector<Axis>& axes) const override {
    return plain::locate(unit, axes);
  }

  [[nodiscard]] Tensor decode(const Layers& layers, const Points& points, const Tensor& grids) const override {
    const Launch launch(layers, points, grids);
    const cpu::FieldProblem& problem = launch.problem();
    Tensor outputs = at::empty({problem.samples, problem.points, problem.outputs}, at::kFloat);
    launch.run([&](int64_t /*thread*/, cpu::Share share) { cpu::decode(problem, share, outputs.data_ptr<float>()); });
    return outputs;
  }

  [[nodiscard]] std::pair<Tensor, Gradients> step(const Layers& layers, const Points& points, const Tensor& grids,
                                                  const Targets& targets) const override {
    const Launch launch(layers, points, grids, targets);
    const PackedLayers gradients(layers, launch.threads());
    std::vector<double> losses(launch.threads());
    const Tensor by_grid = launch.sum_grids(false, [&](int64_t t, cpu::Share share, cpu::SampleSums sums) {
      const auto parameters = gradients.pointers<float>(t);
      losses[t] = cpu::gradient(launch.problem(), share, &parameters, sums);
    });
    return {at::scalar_tensor(std::reduce(losses.begin(), losses.end()), at::kFloat), {gradients.total(), by_grid}};
  }

  [[nodiscard]] Tensor grid_gradient(const Layers& layers, const Points& points, const Tensor& grids,
                                     const Targets& targets) const override {
    const Launch launch(layers, points, grids, targets);
    return launch.sum_grids(false, [&](int64_t /*thread*/, cpu::Share share, cpu::SampleSums sums) {
      cpu::gradient(launch.problem(), share, nullptr, sums);
    });
  }

  [[nodiscard]] Gradients curvature(const Layers& layers, const Points& points, const Tensor& grids,
                                    const Targets& targets, const Tensor& direction) const override {
    Launch launch(layers, points, grids, targets);
    const cpu::FieldProblem& problem = launch.problem();
    const float* const along = launch.keep(padded(direction, problem.width));
    const PackedLayers gradients(layers, launch.threads());
    const Tensor by_grid =
        launch.sum_grids(problem.shared_grids, [&](int64_t t, cpu::Share share, cpu::SampleSums sums) {
          cpu::curvature(problem, share, along, gradients.pointers<float>(t), sums);
        });
    return {gradients.total(), by_grid};
  }

  [[nodiscard]] Tensor normal_equations(const Layers& layers, const Points& points, const Tensor& grids,
                                        const Targets& targets, const GridSlope& slope) const override {
    // The kernel is fast on runs of points in one cell. A cell is known by its two opposite corners.
    const Tensor cells = points.nodes.select(2, 0) * grids.size(2) + points.nodes.select(2, -1);
    const Tensor order = cells.argsort(true, 1, false).unsqueeze(2);
    const auto sorted = [&](const Tensor& tensor) { return tensor.gather(1, order.expand(tensor.sizes())); };
    Launch launch(layers, {sorted(points.inputs), sorted(points.nodes), sorted(points.shares)}, grids,
                  {sorted(targets.values), sorted(targets.weights)});
    const cpu::FieldProblem& problem = launch.problem();

    const int64_t bases = slope.bases.size(1);
    const int64_t code_size = slope.map.size(1);
    cpu::Slope packed{whole_panels(bases), whole_panels(code_size + 1), nullptr, nullptr};
    packed.grids = launch.keep(padded(padded(slope.bases, problem.width).permute({0, 2, 3, 1}), packed.bases));
    packed.map = launch.keep(at::constant_pad_nd(slope.map.unflatten(0, {problem.layers, bases}),
                                                 {0, packed.columns - code_size, 0, packed.bases - bases}));
    const Tensor sums = launch.sum(1, packed.columns * packed.columns, false,
                                   [&](int64_t /*thread*/, cpu::Share share, cpu::SampleSums to) {
                                     cpu::normal_equations(problem, share, packed, to);
                                   });
    const Tensor used = at::arange(code_size + 1);
    used[code_size].fill_(packed.columns - 1);
    return sums[0].unflatten(1, {packed.columns, packed.columns}).index_select(1, used).index_select(2, used);
  }
};

}  // namespace

const FusedField& cpu_field() {
  static const CpuField field;
  return field;
}

}  // namespace fieldcast::ops
