#include "simulate/vorticity_solver.h"

#include <numbers>

namespace fieldcast {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

// A real factor for each mode, laid out to multiply a spectrum's real and imaginary parts alike.
Tensor for_both_parts(const Tensor& factor) { return at::stack({factor, factor}, -1); }

Tensor spectrum_of(const Tensor& field) { return at::view_as_real(at::fft_rfft2(field)); }

}  // namespace

VorticitySolver::VorticitySolver(const Tensor& forcing, double viscosity)
    : size_(forcing.size(0)), viscosity_(viscosity), forcing_(spectrum_of(forcing)) {
  const auto n = static_cast<double>(size_);
  const Tensor kx = at::fft_fftfreq(size_, 1 / n, forcing.options()).round().unsqueeze(1) * kTurn;
  const Tensor ky = at::fft_rfftfreq(size_, 1 / n, forcing.options()).round().unsqueeze(0) * kTurn;
  const Tensor kept = (kx.abs() < kTurn * n / 3) & (ky < kTurn * n / 3);
  const Tensor squares = kx.square() + ky.square();
  const Tensor to_stream = at::where(squares > 0, kept / squares, 0);
  laplacian_ = for_both_parts(-squares);
  const Tensor slopes = at::stack({ky * to_stream, -kx * to_stream}).unsqueeze(1);
  to_velocity_ = at::complex(at::zeros_like(slopes), slopes);
  // u·∇w = ∂x∂y (v² − u²) + (∂x² − ∂y²)(u v), which takes four transforms in place of five.
  of_difference_ = for_both_parts(kx * ky * kept);
  of_product_ = for_both_parts((kx.square() - ky.square()) * kept);
}

Tensor VorticitySolver::velocities(const Tensor& spectrum) const {
  return at::fft_irfft2(to_velocity_ * at::view_as_complex(spectrum), {{size_, size_}});
}

Tensor VorticitySolver::tendency(const Tensor& spectrum) const {
  const Tensor both = velocities(spectrum);
  const Tensor u = both[0];
  const Tensor v = both[1];
  return at::addcmul(forcing_, of_difference_, spectrum_of((v * v).addcmul_(u, u, -1)))
      .addcmul_(of_product_, spectrum_of(u * v));
}

Tensor VorticitySolver::advanced(const Tensor& vorticity, double duration, int64_t steps,
                                 const Tensor& viscosities) const {
  const double dt = duration / static_cast<double>(steps);
  const Tensor damping = viscosities.defined() ? laplacian_ * viscosities.to(laplacian_.dtype()).view({-1, 1, 1, 1})
                                               : laplacian_ * viscosity_;
  const Tensor half = (damping * (dt / 2)).exp();
  Tensor w = spectrum_of(vorticity);
  for (int64_t step = 0; step < steps; ++step) {
    const Tensor k1 = tendency(w).mul_(half);
    w.mul_(half);
    const Tensor k2 = tendency(w.add(k1, dt / 2));
    const Tensor k3 = tendency(w.add(k2, dt / 2));
    const Tensor k4 = tendency(w.add(k3, dt).mul_(half));
    w.add_(k1, dt / 6).add_(k2.add_(k3), dt / 3).mul_(half).add_(k4, dt / 6);
  }
  return at::fft_irfft2(at::view_as_complex(w), {{size_, size_}});
}

Tensor VorticitySolver::stable_steps(const Tensor& vorticity) const {
  constexpr double kImaginaryLimit = 2.8;  // of RK4's stability region
  const Tensor speeds = velocities(spectrum_of(vorticity)).abs().sum(0).amax({1, 2});
  return kImaginaryLimit / (speeds * (kTurn * static_cast<double>(size_) / 3));
}

}  // namespace fieldcast
