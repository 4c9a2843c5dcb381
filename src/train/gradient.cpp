#include "train/gradient.h"

#include <ATen/Parallel.h>
#include <torch/csrc/autograd/autograd.h>

#include <algorithm>

namespace fieldcast {
namespace {

constexpr int64_t kFewestSamplesInSlice = 16;
constexpr int64_t kAlignment = 64;  // elements; vector loads and matrix libraries are faster on aligned data

// What one slice of a batch gives.
struct Part {
  Loss loss;
  std::vector<Tensor> gradients;
};

std::vector<Part> score(const Batch& batch, const std::vector<Tensor>& parameters, int64_t threads) {
  const int64_t count = std::clamp<int64_t>(batch.samples / kFewestSamplesInSlice, 1, threads);
  std::vector<Part> parts(count);
  const auto score_slices = [&](int64_t begin, int64_t end) {
    const at::AutoGradMode recording(true);
    for (int64_t p = begin; p < end; ++p) {
      parts[p].loss = batch.loss(batch.samples * p / count, batch.samples * (p + 1) / count);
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
  if (stage_.batch) return of(stage_.batch(step));
  return replay_.run(stage_.draw(step), {}, [this](const Tensors& draws) { return of(stage_.assemble(draws)); });
}

Tensor Gradient::of(const Batch& batch) {
  const std::vector<Part> parts =
      score(batch, parameters_, stage_.slice_by_thread && all_.is_cpu() ? at::get_num_threads() : 1);
  const auto [sum, count, points] = totals(parts, all_.device());
  const Tensor divisor = stage_.log_loss ? sum : count;
  const Tensor factor = divisor.reciprocal().masked_fill_(divisor == 0, 0).to(all_.dtype());
  for (size_t index = 0; auto& [name, value] : values_) {
    at::mul_out(value, parts[0].gradients[index], factor);
    for (size_t p = 1; p < parts.size(); ++p) value.add_(parts[p].gradients[index], as_number(factor));
    ++index;
  }
  const Tensor norm = at::dot(all_, all_).sqrt_();
  if (stage_.clip_norm > 0) all_.mul_(stage_.clip_norm / norm.clamp_min(stage_.clip_norm));
  return at::stack({sum, count, points, norm.to(at::kDouble)});
}

}  // namespace fieldcast
