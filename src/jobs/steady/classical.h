// What engineers use today: the solution's modes, with their sizes interpolated between the cases.
#pragma once

#include "baselines/interpolant.h"
#include "jobs/steady/survey.h"

namespace fieldcast::steady {

struct Classical {
  Modes solutions;
  Examples known;  ///< the cases' codes, and their solutions' codes
  Tensor spline_tuning, process_tuning;
  std::optional<Interpolant> spline, process;  ///< from `solve`
  double remotest = 0;                         ///< likewise: the largest `remoteness` of a known code from the others

  /// Takes the tunings from `tuned` if there is one.
  static Classical fit(const Survey& survey, const std::vector<Problem>& problems, const Tensor& chosen,
                       const Classical* tuned, const Random& random);
  void solve();

  /// [3, R, targets] for a code [k]: by the nearest case, the spline and the Gaussian process.
  [[nodiscard]] Tensor answers(const Tensor& code) const;
  /// The mean squared distance from a code to the few nearest known ones.
  [[nodiscard]] double remoteness(const Tensor& code) const;
};

}  // namespace fieldcast::steady
