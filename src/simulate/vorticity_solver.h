#pragma once

#include "base/tensors.h"

namespace fieldcast {

/// ∂w/∂t + u·∇w = νΔw + f on the periodic unit square, with −Δψ = w and u = (∂ψ/∂y, −∂ψ/∂x).
/// Pseudo-spectral with the 2/3 rule; fourth-order Runge-Kutta in time, with diffusion integrated exactly.
/// Fields are [n, n] with x first, at nodes i/n, in the forcing's precision.
class VorticitySolver {
 public:
  VorticitySolver(const Tensor& forcing, double viscosity);

  /// Vorticities [B, n, n], `duration` later, after that many equal steps. Each may have its own of
  /// `viscosities` [B].
  [[nodiscard]] Tensor advanced(const Tensor& vorticity, double duration, int64_t steps,
                                const Tensor& viscosities = {}) const;
  /// For each of the vorticities, the longest step that is stable at its speeds.
  [[nodiscard]] Tensor stable_steps(const Tensor& vorticity) const;

 private:
  [[nodiscard]] Tensor velocities(const Tensor& spectrum) const;
  [[nodiscard]] Tensor tendency(const Tensor& spectrum) const;

  int64_t size_;
  double viscosity_;
  Tensor forcing_, laplacian_, to_velocity_, of_difference_, of_product_;
};

}  // namespace fieldcast
