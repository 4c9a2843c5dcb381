#pragma once

#include "baselines/kernel_ridge.h"

namespace fieldcast {

/// A function through examples, by a kernel. Its time is cubic in their number. All is float64.
class Interpolant {
 public:
  /// The radial spline r³ with a linear trend, smoothed as far as leaving out each example in turn finds best.
  static Tensor tune_spline(const Examples& examples);
  static Interpolant spline(const Examples& examples, const Tensor& tuning);

  /// A Gaussian process with a rational quadratic kernel and a linear trend, tuned the same way. The logarithms of the
  /// inputs' inverse lengths are combinations of the columns of `styles` [inputs, styles].
  static Tensor tune_process(const Examples& examples, const Tensor& styles);
  static Interpolant process(const Examples& examples, const Tensor& tuning);

  /// [Q, outputs] for inputs [Q, inputs].
  [[nodiscard]] Tensor operator()(const Tensor& inputs) const;

  /// Of inputs [a, inputs] and [b, inputs], for some tuning whose first entry is the logarithm of the ridge.
  using Kernel = Tensor (*)(const Tensor& a, const Tensor& b, const Tensor& tuning);

 private:
  Interpolant(Kernel kernel, const Examples& examples, const Tensor& tuning);

  Kernel kernel_;
  Tensor tuning_, inputs_, coefficients_;
};

}  // namespace fieldcast
