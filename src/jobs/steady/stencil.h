#pragma once

#include "data/neighbours.h"

namespace fieldcast::steady {

/// Carries values from some sites to other places. Each case may need its own, so it is made to be cheap.
struct Stencil {
  Tensor indices;  ///< [Q, k] sites, the nearest first; undefined when the places are the sites
  Tensor weights;  ///< [Q, k]

  /// Local kriging that is exact for linear fields and at the sites. Both are float64, from `Space::places`.
  static Stencil between(const SearchTree& sites, const Tensor& queries);
  /// Takes the site `rows[q]` for the place q.
  static Stencil taking(const Tensor& rows) { return {rows.unsqueeze(1), at::ones({rows.size(0), 1}, at::kFloat)}; }

  /// [Q, ...] from values [N, ...]. A place is NaN where its nearest site is.
  [[nodiscard]] Tensor apply(const Tensor& values) const;
  /// The value of each place's nearest site.
  [[nodiscard]] Tensor nearest_of(const Tensor& values) const {
    return indices.defined() ? values.index_select(0, indices.select(1, 0)) : values;
  }
};

/// [Q]: how far from its nearest a spot among the `places` can lie, in the part of them that is nearest to each query.
Tensor spacing_at(const SearchTree& places, const Tensor& queries);

}  // namespace fieldcast::steady
