#pragma once

#include "data/census.h"

namespace fieldcast {

/// Between the user's values and float32 values of order 1, variable by variable.
struct Scaling {
  Tensor offset;  ///< [V] float64
  Tensor spread;  ///< [V] float64; 0 for a constant, which then comes back exactly

  /// `anomaly` divides by the deviation from each point's own mean, and `standard` by the overall deviation.
  /// `if-needed` is `standard`, but leaves values alone that are of order 1 already.
  static Scaling fit(const Census& census, const std::string& rule);

  [[nodiscard]] Tensor scaled(const Tensor& values) const;
  /// float64.
  [[nodiscard]] Tensor restored(const Tensor& scaled) const {
    return at::addcmul(offset, scaled.to(at::kDouble), spread);
  }
};

}  // namespace fieldcast
