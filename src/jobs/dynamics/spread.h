#pragma once

#include <array>

#include "jobs/dynamics/classical.h"

namespace fieldcast::dynamics {

/// The interval whose coverage is reported runs from 1 − this level to this level.
constexpr double kUpperLevel = 0.95;

/// The size and the shape of a model's errors by lead. Errors are taken to be symmetric about 0.
struct ErrorCurve {
  /// The normal scores at which the shape is known. The third is that of `kUpperLevel`.
  static constexpr std::array kScores{0.5, 1., 1.6448536269514722, 2., 2.5};

  Tensor deviations;  ///< [1 + leads, V], from lead 0
  Tensor shapes;      ///< [scores, 1 + leads, V]: the error at each score, in deviations
  Tensor ceilings;    ///< [V]: the climatology's deviation, up to which errors grow beyond the last lead

  /// [leads, 1, V]
  [[nodiscard]] Tensor deviations_at(const std::vector<double>& leads) const;
  /// [leads, 1, V]: the error at a quantile's level, in deviations.
  [[nodiscard]] Tensor quantile(double level, const std::vector<double>& leads) const;
  /// The chance of an error above `errors` [B, leads, Q, V], which are in deviations.
  [[nodiscard]] Tensor chance_above(const Tensor& errors, const std::vector<double>& leads) const;
};

/// How far forecasts may be from the truth, in scaled units.
struct Spread {
  ErrorCurve curve;
  Tensor pattern;      ///< [sites, V]: a factor on the variance, for where the field is lively
  Tensor pace_powers;  ///< [V]: a start's pace, over `usual_pace`, to this power is another such factor
  double usual_pace = 1, least_pace = 1;
  Tensor usual_doubt;    ///< [V]: the starts' doubt, which the curve includes
  Tensor slopes, sills;  ///< [V]: values a distance d apart differ by slope · d² in the mean square, up to the sill

  /// [B, V]
  [[nodiscard]] Tensor pace_factors(const Tensor& paces) const;
  /// [B, leads, Q, V]
  [[nodiscard]] Tensor deviations(const Survey& survey, const Appraisal& start, const Given& given,
                                  const Query& query) const;
};

}  // namespace fieldcast::dynamics
