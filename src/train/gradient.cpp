#include "train/gradient.h"

#include <ATen/Parallel.h>
#include <torch/csrc/autograd/autograd.h>

#include <algorithm>

#include "base/ranks.h"
#include "base/switches.h"
#include "train/nccl.h"

namespace fieldcast {
namespace {

constexpr int64_t kFewestSamplesInSlice = 16;
constexpr int64_t kAlignment = 64;  // elements; vector loads and matrix libraries are faster on aligned data

// What one slice of a batch gives.
struct Part {
  Loss loss;
  std::vector<Tensor> gradients;
};

// This rank's slice, in parts for its threads. There are none if the batch has no sample for it.
std::vector<Part> score(const Batch& batch, const std::vector<Tensor>& parameters, int64_t threads) {
  const ranks::Span own = ranks::share_of(batch.samples);
  const int64_t samples = own.stop - own.first;
  if (samples == 0) return {};
  const int64_t count = std::clamp<int64_t>(samples / kFewestSamplesInSlice, 1, threads);
  std::vector<Part> parts(count);
  const auto score_slices = [&](int64_t begin, int64_t end) {
    const at::AutoGradMode recording(true);
    for (int64_t p = begin; p < end; ++p) {
      parts[p].loss = batch.loss(own.first + samples * p / count, own.first + samples * (p + 1) / count);
      parts[p].gradients = torch::autograd::grad({parts[p].loss.sum}, parameters);
    }
  };
  if (count == 1) {
    score_slices(0, 1);  // outside any parallel region, so that its operations may use the threads
  } else {
    at::parallel_for(0, count, 1, score_slices);
  }
  return parts;
}

// The sum, count and points of all the parts, in float64.
std::array<Tensor, 3> totals(const std::vector<Part>& parts, c10::Device device) {
  const auto number = [&](double value) { return at::full({}, value, at::dtype(at::kDouble).device(device)); };
  double count = 0;
  double points = 0;
  for (const Part& part : parts) {
    count += part.loss.count;
    points += static_cast<double>(part.loss.points);
  }
  std::array all{number(0), number(count), number(points)};
  for (const Part& part : parts) {
    all[0].add_(part.loss.sum.detach().reshape({}));
    if (part.loss.counted.defined()) all[1].add_(part.loss.counted.detach().reshape({}));
  }
  return all;
}

void sum_over_ranks(const Tensor& values) {
  // NCCL has not yet run on a card.
  if (values.is_cpu() || !switched_on("FIELDCAST_NCCL", false)) return ranks::sum(values);
#ifdef FIELDCAST_WITH_NCCL
  sum_by_nccl(values);
#else
  reject("FIELDCAST_NCCL is 1, but this build found no NCCL; unset it, and gradients go through the host");
#endif
}

}  // namespace

Measures Measures::read(const Tensor& measures) {
  const std::vector<double> all = to_vector<double>(measures);
  return {all[0], all[1], all[2], all[3]};
}

Gradient::Gradient(const Stage& stage, const Tensors& parameters) : stage_(stage), replay_(device_of(parameters)) {
  if (parameters.empty()) return;
  std::vector<int64_t> starts{0};
  for (const auto& [name, parameter] : parameters) {
    parameters_.push_back(parameter.requires_grad_(true));
    starts.push_back(starts.back() + (parameter.numel() + kAlignment - 1) / kAlignment * kAlignment);
  }
  all_ = at::zeros({starts.back()}, parameters_[0].options());
  for (const auto& [name, parameter] : parameters) {
    values_.emplace(name, all_.narrow(0, starts[values_.size()], parameter.numel()).view(parameter.sizes()));
  }
}

Gradient::~Gradient() {
  for (const Tensor& parameter : parameters_) parameter.set_requires_grad(false);
}

Tensor Gradient::find(const Step& step) {
  const bool alone = ranks::count() == 1;
  // Ranks confer outside of what a GPU replays.
  const auto work = [&](const Batch& batch) { return alone ? normalised(summed(batch)) : summed(batch); };
  Tensor result = stage_.batch ? work(stage_.batch(step))
                               : replay_.run(stage_.draw(step), {},
                                             [&](const Tensors& draws) { return work(stage_.assemble(draws)); });
  if (alone) return result;
  sum_over_ranks(all_);
  sum_over_ranks(result);
  return normalised(result);
}

Tensor Gradient::summed(const Batch& batch) {
  const std::vector<Part> parts =
      score(batch, parameters_, stage_.slice_by_thread && all_.is_cpu() ? at::get_num_threads() : 1);
  if (parts.empty()) all_.zero_();
  for (size_t p = 0; p < parts.size(); ++p) {
    for (size_t index = 0; auto& [name, value] : values_) {
      const Tensor& gradient = parts[p].gradients[index++];
      p == 0 ? value.copy_(gradient) : value.add_(gradient);
    }
  }
  return at::stack(totals(parts, all_.device()));
}

Tensor Gradient::normalised(const Tensor& totals) {
  const Tensor divisor = totals[stage_.log_loss ? 0 : 1];
  all_.mul_(divisor.reciprocal().masked_fill_(divisor == 0, 0).to(all_.dtype()));
  const Tensor norm = at::dot(all_, all_).sqrt_();
  if (stage_.clip_norm > 0) all_.mul_(stage_.clip_norm / norm.clamp_min(stage_.clip_norm));
  return at::cat({totals, norm.to(at::kDouble).view({1})});
}

}  // namespace fieldcast
