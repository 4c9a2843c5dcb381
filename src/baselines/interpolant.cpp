#include "baselines/interpolant.h"

#include <torch/csrc/autograd/autograd.h>

namespace fieldcast {
namespace {

constexpr int64_t kExamplesToTune = 320;
constexpr int64_t kOutputsToTune = 64;
constexpr int kTuningSteps = 50;
constexpr double kLeastRidge = 1e-10;

Tensor trend(const Tensor& a, const Tensor& b) { return at::mm(a, b.t()) + 1; }

Tensor spline_kernel(const Tensor& a, const Tensor& b, const Tensor& /*tuning*/) {
  // So strong a trend is as good as free.
  return squared_distances(a, b).pow(1.5) + 1e4 * trend(a, b);
}

// The tuning holds the logarithms of: the ridge, the power, the trend's strength, and each input's inverse length.
Tensor process_kernel(const Tensor& a, const Tensor& b, const Tensor& tuning) {
  const Tensor factors = tuning.exp();
  const Tensor scales = factors.slice(0, 3);
  const Tensor squares = squared_distances(a * scales, b * scales);
  return ((squares / factors[1] + 1).log() * -factors[1]).clamp_min(-60).exp() + factors[2] * trend(a, b);
}

Tensor gram_of(Interpolant::Kernel kernel, const Tensor& inputs, const Tensor& tuning) {
  return kernel(inputs, inputs, tuning) + at::eye(inputs.size(0), inputs.options()) * (tuning[0].exp() + kLeastRidge);
}

// The mean squared error at each example when it is left out (Rippa 1999).
Tensor left_out_error(Interpolant::Kernel kernel, const Examples& examples, const Tensor& tuning) {
  const Tensor inverse = std::get<0>(at::linalg_inv_ex(gram_of(kernel, examples.inputs, tuning)));
  return (at::mm(inverse, examples.outputs) / inverse.diagonal().unsqueeze(1)).square().mean();
}

Examples some_of(const Examples& examples) {
  return {thinned(examples.inputs, kExamplesToTune).to(at::kDouble),
          thinned(examples.outputs, kExamplesToTune).slice(1, 0, kOutputsToTune).to(at::kDouble)};
}

}  // namespace

Interpolant::Interpolant(Kernel kernel, const Examples& examples, const Tensor& tuning)
    : kernel_(kernel),
      tuning_(tuning),
      inputs_(examples.inputs.to(at::kDouble)),
      coefficients_(
          std::get<0>(at::linalg_solve_ex(gram_of(kernel, inputs_, tuning), examples.outputs.to(at::kDouble)))) {}

Interpolant Interpolant::spline(const Examples& examples, const Tensor& tuning) {
  return {spline_kernel, examples, tuning};
}
Interpolant Interpolant::process(const Examples& examples, const Tensor& tuning) {
  return {process_kernel, examples, tuning};
}

Tensor Interpolant::tune_spline(const Examples& examples) {
  const Examples some = some_of(examples);
  const Tensor ridges = at::tensor({1e-7, 1e-4, 1e-2, 0.1, 1., 10., 100., 1e3}, at::kDouble).log().unsqueeze(1);
  std::vector<Tensor> errors;
  for (const Tensor& ridge : ridges.unbind()) errors.push_back(left_out_error(spline_kernel, some, ridge));
  return ridges[at::stack(errors).nan_to_num(INFINITY).argmin().item<int64_t>()].clone();
}

Tensor Interpolant::tune_process(const Examples& examples, const Tensor& styles) {
  const Examples some = some_of(examples);
  const double usual = std::log(as_number(squared_distances(some.inputs, some.inputs).mean()) + 1e-30) / -2;
  const Tensor free = at::cat({at::tensor({-8., 0.5, -2.}, at::kDouble), at::zeros({styles.size(1)}, at::kDouble)});
  const auto tuning_of = [&](const Tensor& numbers) {
    // The ridge has many decades to cross.
    return at::cat({numbers.slice(0, 0, 1) * 2 + 8, numbers.slice(0, 1, 3).clamp(-8, 4),
                    at::mv(styles, numbers.slice(0, 3)) + usual - 0.5});
  };
  // Rprop, which uses only the slopes' signs, follows the long flat valleys of this error.
  Tensor moves = at::zeros_like(free);
  Tensor sizes = at::full_like(free, 0.2);
  Tensor best = tuning_of(free);
  double lowest = INFINITY;
  for (int step = 0; step < kTuningSteps; ++step) {
    const at::AutoGradMode recording(true);
    const Tensor numbers = free.clone().requires_grad_();
    const Tensor error = left_out_error(process_kernel, some, tuning_of(numbers)).log();
    const Tensor slope = torch::autograd::grad({error}, {numbers})[0];
    if (as_number(error) < lowest) {
      lowest = as_number(error);
      best = tuning_of(free);
    }
    if (count_true(~slope.isfinite()) > 0) break;
    const Tensor turned = slope * moves > 0;
    sizes = (sizes * at::where(turned, 0.5, at::where(moves != 0, 1.25, 1.))).clamp_max(0.6);
    moves = (-slope.sign() * sizes).masked_fill(turned, 0);
    free.add_(moves).clamp_(-14, 6);
  }
  return best;
}

Tensor Interpolant::operator()(const Tensor& inputs) const {
  return at::mm(kernel_(inputs.to(at::kDouble), inputs_, tuning_), coefficients_);
}

}  // namespace fieldcast
