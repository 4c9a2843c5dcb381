#include "baselines/kernel_ridge.h"

#include <array>

#include "base/gradients.h"

namespace fieldcast {
namespace {

// Clamped, because the far tail would be denormal numbers, which are slow.
Tensor gaussian(const Tensor& squares, double sharpness) { return (squares * -sharpness).clamp_min_(-40).exp_(); }

}  // namespace

Tensor squared_distances(const Tensor& a, const Tensor& b) {
  Tensor squares = at::addmm(a.square().sum(1, true) + b.square().sum(1), a, b.t(), 1, -2);
  // Rounding takes the square of no distance below 0, where a plain bound would drop its second derivatives.
  return needs_gradient({squares}) ? with_slopes_of(squares.clamp_min(1e-30), squares) : squares.clamp_min_(0);
}

Tensor gaussian_kernel(const Tensor& a, const Tensor& b, double sharpness) {
  return gaussian(squared_distances(a, b), sharpness);
}

KernelRidge::KernelRidge(const Examples& training, const Examples& validation)
    : inputs_(training.inputs.to(at::kDouble)), coefficients_(at::zeros_like(training.outputs, at::kDouble)) {
  const Tensor squares = squared_distances(inputs_, inputs_);
  const double usual = as_number(squares.mean()) + 1e-30;
  double lowest = error_on(validation);
  // Wide kernels are nearly low polynomials; narrow ones follow a curled-up manifold.
  for (const auto [sharpness, ridge] :
       std::array<std::array<double, 2>, 4>{{{0.1, 1e-6}, {0.7, 1e-3}, {6, 1e-5}, {50, 1e-4}}}) {
    KernelRidge candidate = *this;
    candidate.sharpness_ = sharpness / usual;
    const Tensor kernel = gaussian(squares, candidate.sharpness_);
    kernel.diagonal().add_(ridge);
    candidate.coefficients_ =
        at::cholesky_solve(training.outputs.to(at::kDouble), std::get<0>(at::linalg_cholesky_ex(kernel)));
    if (const double error = candidate.error_on(validation); error < lowest) {
      lowest = error;
      *this = candidate;
    }
  }
}

double KernelRidge::error_on(const Examples& examples) const {
  const Tensor kernel = gaussian_kernel(examples.inputs.to(at::kDouble), inputs_, sharpness_);
  return as_number((at::mm(kernel, coefficients_) - examples.outputs).square().sum(1).mean());
}

}  // namespace fieldcast
