#pragma once

#include <functional>

#include "base/random.h"

namespace fieldcast {

/// Principal components of rows of P entries about 0. A row is near `codes` · `modes`ᵀ.
struct Components {
  Tensor modes;      ///< [P, r], orthogonal, each with a mean square of 1
  Tensor variances;  ///< [r] of the codes, falling
  double rest = 0;   ///< the mean square that the modes leave

  /// Reads the rows a block at a time, in a few passes. NaN entries are filled from the modes as these take shape.
  static Components fit(int64_t blocks, const std::function<Tensor(int64_t)>& read, int64_t rank, const Random& random);

  [[nodiscard]] int64_t rank() const { return modes.size(1); }
  [[nodiscard]] Components leading(int64_t count) const;
  /// Codes [B, r] of rows [B, P]: the projection of a whole row, and the most probable code of one with NaN.
  [[nodiscard]] Tensor encode(const Tensor& rows) const;
  /// The most probable codes of rows [B, n] with NaN, given the modes at their entries [n, r] and more `noise`.
  [[nodiscard]] Tensor infer(const Tensor& rows, const Tensor& modes_there, double noise) const;
  /// The variances [B, r] that are left in those codes.
  [[nodiscard]] Tensor doubt(const Tensor& rows, const Tensor& modes_there, double noise) const;
};

}  // namespace fieldcast
