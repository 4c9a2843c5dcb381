#pragma once

#include "base/tensors.h"

namespace fieldcast {

/// Pairs of rows: inputs [n, a] and outputs [n, b].
struct Examples {
  Tensor inputs, outputs;
};

/// [n, m] between rows [n, a] and [m, a].
Tensor squared_distances(const Tensor& a, const Tensor& b);

/// exp(−sharpness · |a − b|²) [n, m], for rows [n, e] and [m, e].
Tensor gaussian_kernel(const Tensor& a, const Tensor& b, double sharpness);

/// Regression with a Gaussian kernel, for quick questions about what a nonlinear model could learn.
class KernelRidge {
 public:
  /// Takes the width and the ridge that predict `validation` best. Its time is cubic in the training rows.
  KernelRidge(const Examples& training, const Examples& validation);

  /// The mean over rows of the summed squared error.
  [[nodiscard]] double error_on(const Examples& examples) const;

 private:
  Tensor inputs_, coefficients_;
  double sharpness_ = 0;
};

}  // namespace fieldcast
