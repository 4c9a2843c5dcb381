// A prediction's distribution is its quantiles at fixed levels, joined by lines against the levels' normal scores and
// then cut at the variable's bounds. What is cut off sits on the bound, as the dry days of rain do.
#pragma once

#include "base/tensors.h"

namespace fieldcast::stations {

constexpr int64_t kLevels = 11;
constexpr int64_t kMedian = 5;
/// Where the levels 0.05 and 0.95 stand.
constexpr int64_t kLow = 2, kHigh = 8;

/// [levels] float32.
Tensor levels();
Tensor normal_scores();

/// Quantiles [..., levels] with an independent normal error of deviation `doubt` [...] added.
Tensor widened(const Tensor& quantiles, const Tensor& doubt);

/// N predictions of one variable, scaled, as float32.
struct Distributions {
  Tensor means;      ///< [N], within the bounds
  Tensor quantiles;  ///< [N, levels], not yet cut
  Tensor least;      ///< [N]
  double most;

  [[nodiscard]] Distributions slice(int64_t first, int64_t stop) const;
  /// [N, P] at the levels [P].
  [[nodiscard]] Tensor at_levels(const std::vector<double>& wanted) const;
  /// [N] bool: whether each of `truth` [N] lies in the central interval that should hold this share.
  [[nodiscard]] Tensor cover(const Tensor& truth, double share) const;
  [[nodiscard]] Tensor deviations() const;
  [[nodiscard]] Tensor chances_above(double threshold) const;
  /// The continuous ranked probability score of each of `truth` [N].
  [[nodiscard]] Tensor scores(const Tensor& truth) const;
};

}  // namespace fieldcast::stations
