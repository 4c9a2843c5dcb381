#pragma once

#include "data/frames.h"

namespace fieldcast {

/// The usual value at each point: its mean, plus harmonics of the year and the day where the dates support them.
struct Climatology {
  Tensor periods;       ///< [H] float64, in days
  Tensor coefficients;  ///< [1 + 2 H, N, V]; NaN where a variable was never observed

  /// The harmonics that frames on these `days`, `step` days apart, can determine.
  static Tensor periods_for(const Tensor& days, double step, double year_length);
  static Climatology fit(const Frames& frames, const Tensor& chosen, const Tensor& periods);

  /// [..., N, V] on days [...].
  [[nodiscard]] Tensor on(const Tensor& days) const;
  /// [B, n, V] on days [B], at points [1 or B, n].
  [[nodiscard]] Tensor on(const Tensor& days, const Tensor& points) const;
};

}  // namespace fieldcast
