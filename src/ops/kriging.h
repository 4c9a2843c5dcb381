// Ordinary kriging of many queries, each from its own K sites. All is float64.
#pragma once

#include "base/tensors.h"

namespace fieldcast::ops {

/// Between points at a distance h: (1 + smoothness · h + curvature · h²) e^(-h), or else 1 / √(1 + h²); plus the dot
/// product of their drifts.
struct KrigingSystems {
  Tensor offsets;  ///< [Q, K, E], each site less its query, in units of the range
  Tensor drifts;   ///< [Q, K, D], likewise 0 at the query
  Tensor nuggets;  ///< [Q, K], above 0; `kAbsentNugget` for padding
  double smoothness = 0, curvature = 0;
  bool multiquadric = false;  ///< takes the second form
};

constexpr double kAbsentNugget = 1e30;

/// [Q, K + 1]: each site's weight, and then the variance of the error, less the query's own nugget.
Tensor kriging_weights(const KrigingSystems& systems);

/// [Q, C]: the sums of the rows of `table` [N, C] at `indices` [Q, K], times `weights` [Q, K] of the table's type.
Tensor weighted_rows(const Tensor& table, const Tensor& indices, const Tensor& weights);

namespace plain {
Tensor kriging_weights(const KrigingSystems& systems);
}

}  // namespace fieldcast::ops
