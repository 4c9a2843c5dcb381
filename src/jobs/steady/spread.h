// How far off an answer may be, as learned from the validation cases.
#pragma once

#include "jobs/steady/stencil.h"

namespace fieldcast::steady {

/// What is known about an answer's error without the truth.
struct Doubts {
  Stencil to_points;      ///< from the sites
  Tensor disagreement;    ///< [Q, targets]: the answer less a rival method's
  Tensor untried;         ///< the same shape: the likely error from causes that validation did not meet
  double remoteness = 0;  ///< of the case from the known ones
};

/// One validation case.
struct Trial {
  Doubts doubts;
  Stencil to_sites;
  Tensor errors;  ///< [Q, targets]: the truth less the answer. NaN is missing.
};

/// The variance is the usual one at that site, more so for a remote case, plus a multiple of the squared disagreement.
struct Spread {
  Tensor pattern;            ///< [R, targets]: the mean squared error at each site
  Tensor weights;            ///< [3, targets] of the three terms
  Tensor quantiles;          ///< [levels, targets] of the error in deviations, at evenly spaced normal scores
  Tensor widest;             ///< [targets]: the largest mean squared disagreement of a case that was tried
  double interpolation = 0;  ///< from `interpolation_share`, for a shared mesh
  double farthest = 1;       ///< the largest remoteness that was tried

  static Spread fit(const std::vector<Trial>& trials);

  /// [Q, targets], scaled. For a part of the places, `overall` [targets] is the mean squared disagreement at them all.
  [[nodiscard]] Tensor deviations(const Doubts& doubts, const Tensor& overall = {}) const;
  /// [targets]: the deviations from the answer to a quantile.
  [[nodiscard]] Tensor reach(double level) const;
};

/// The error of interpolating values [R, columns] between sites [R, e], over their change since the nearest site.
double interpolation_share(const Tensor& sites, const Tensor& values);

}  // namespace fieldcast::steady
