#include "baselines/kernel_steps.h"

#include <array>

#include "baselines/kernel_ridge.h"

namespace fieldcast {
namespace {

// From nearly a low polynomial to one that follows a curled-up surface.
constexpr std::array<std::array<double, 2>, 3> kKernels{{{0.6, 0.5}, {0.1, 15}, {10, 1e-2}}};
constexpr std::array kRidges{3e-8, 1e-5, 3e-3};

}  // namespace

Autoregression fit_kernel_steps(const CodeWindows& steps, const KernelShape& shape) {
  const Tensor inputs = steps.history.flatten(1).to(at::kDouble);
  const double usual = 2 * as_number(inputs.var(0, false).sum()) + 1e-30;
  const Tensor affine = at::constant_pad_nd(inputs / usual, {0, 1}, 1);
  const Tensor kernel = at::addmm(gaussian_kernel(inputs, inputs, shape.sharpness / usual), affine,
                                  at::constant_pad_nd(inputs, {0, 1}, 1).t(), shape.weight);
  kernel.diagonal().add_(shape.ridge);
  const Tensor dual =
      at::cholesky_solve(steps.future.select(1, 0).to(at::kDouble), std::get<0>(at::linalg_cholesky_ex(kernel)));
  return {.map = at::mm(affine.t(), dual).to(at::kFloat),
          .ridge = shape.ridge,
          .radius = safe_radius(steps.future),
          .bends = {inputs, dual * shape.weight, shape.sharpness / usual}};
}

std::pair<KernelShape, double> select_kernel_shape(const CodeWindows& steps, const CodeWindows& validation) {
  std::pair<KernelShape, double> best{{}, INFINITY};
  for (const auto& [sharpness, weight] : kKernels) {
    for (const double ridge : kRidges) {
      const KernelShape shape{sharpness, weight, ridge};
      const double error =
          validation.error_of(fit_kernel_steps(steps, shape).forecast(validation.history, validation.leads()));
      if (error < best.second) best = {shape, error};
    }
  }
  return best;
}

}  // namespace fieldcast
