// Kriging between stations, whose neighbours change with every gap. Sizes: Q queries, K sites near each, T values.
#pragma once

#include "data/neighbours.h"
#include "data/stations/places.h"

namespace fieldcast {

/// Each query's nearest usable sites.
struct Stencils {
  Tensor sites;  ///< [Q, K] int64, nearest first; -1 pads
  Tensor
      offsets;  ///< [Q, K, 3 + C] float64: east, north and up as seen from the query, then the covariates' differences

  /// `usable` is [B, S] bool, `rows` [Q] picks each query's row of it, and `except` [Q] is a site to leave out, or -1.
  static Stencils find(const PointIndex& index, const Places& sites, const Places& queries, const Tensor& usable,
                       const Tensor& rows, const Tensor& except, int64_t count);

  [[nodiscard]] Stencils select(const Tensor& rows) const { return {rows_at(sites, rows), rows_at(offsets, rows)}; }
  /// The entries [Q, K, ...] of a table [S, ...]; `fill` where the stencil is padded.
  [[nodiscard]] Tensor gather(const Tensor& table, double fill = 0) const;
  /// [Q, K] float64, by the inverse square of the distance.
  [[nodiscard]] Tensor inverse_distance_weights() const;
};

struct KrigingWeights {
  Tensor weights;   ///< [Q, K] float64; 0 for a query with no site
  Tensor variance;  ///< [Q] float64, as a multiple of that at the sites it was fitted on
};

/// A Matérn-like covariance of variance 1, with a random linear drift in position and covariates.
struct Covariance {
  double range = 0.2;  ///< in extents
  double smoothness = 0.7;
  double nugget = 0.03;
  double stretch = 0, shear = 0;  ///< of the distances east and north
  double drift = 1, covariate_drift = 1;
  double covariate_distance = 0.05;  ///< ranges for each deviation of a covariate
  double noise_power = 0;            ///< a site's nugget grows with this power of its noise
  double usual_variance = 1;
  double share = 1;  ///< among several whose weights are averaged

  /// `noise` [Q, K] is each site's, 1 being usual; undefined for 1 throughout.
  [[nodiscard]] KrigingWeights solve(const Stencils& stencils, const Tensor& noise = {}) const;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Covariance, range, smoothness, nugget, stretch, shear, drift, covariate_drift,
                                   covariate_distance, noise_power, usual_variance, share)

/// Values that were left out, and what their neighbours held.
struct LeftOut {
  Stencils stencils;
  Tensor around;  ///< [Q, K, T] float64
  Tensor truth;   ///< [Q, T] float64
  Tensor noise;   ///< as for `Covariance::solve`

  [[nodiscard]] LeftOut thinned_to(int64_t most) const;
  /// [Q, T].
  [[nodiscard]] Tensor errors(const Tensor& weights) const { return (weights.unsqueeze(2) * around).sum(1) - truth; }
};

/// The covariance that best predicts many left-out readings of `stations` stations. Without `directions`, it is the
/// same along all bearings.
Covariance best_covariance(const LeftOut& cases, int64_t stations, bool directions);

/// For one field, known once at each site. So few cases cannot single out a covariance, and the mean of the weights of
/// several plausible ones predicts better than the best.
std::vector<Covariance> plausible_covariances(const LeftOut& cases);
KrigingWeights solve_all(const std::vector<Covariance>& covariances, const Stencils& stencils);

}  // namespace fieldcast
