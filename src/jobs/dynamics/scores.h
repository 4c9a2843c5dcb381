#pragma once

#include "jobs/dynamics/parts.h"
#include "jobs/dynamics/trials.h"

namespace fieldcast::dynamics {

/// Mean squared errors in scaled units. Each pools all the readings at its lead, and is NaN if there are none.
struct Scores {
  std::vector<double> leads;
  int64_t forecasts = 0;
  Tensor by_method;  ///< [methods, leads, V] float64
  Tensor weighted;   ///< the same with each point weighted by its cell's size; undefined if the points count alike
  Tensor coverage;   ///< [leads, V]: the share of readings inside the 90% interval; undefined with no spread
};

/// One trial's errors in scaled units, before they are pooled.
struct Marks {
  const Trial& trial;
  Tensor present;             ///< [B, leads, N, V] bool: there is a reading
  Tensor squares;             ///< [methods, B, leads, V], summed over the points
  Tensor misses, deviations;  ///< [B, leads, N, V]: the size of the model's error, and its spread, if it has one

  /// [B, leads, N, V] bool: the readings in the central interval that should hold this share of them.
  [[nodiscard]] Tensor inside(const ErrorCurve& curve, double share) const {
    return (misses <= deviations * curve.quantile((1 + share) / 2, trial.leads)) & present;
  }
};

/// [V] float64: what scaled errors are multiplied by to be in the user's units.
Tensor error_scales(const Scaling& scaling);

/// Forecasts with every method, and compares with the frames there. A frame between steps counts for the nearest lead.
Scores score(const DynamicsParts& parts, const Matched& runs, const Exam& exam, Observer& observer,
             const std::function<void(const Marks&)>& watch = {});

/// [leads, V]: the method with the lowest error. The network must win by a margin, since it is the likeliest to have
/// fitted the validation frames by luck.
Tensor best_methods(const Scores& scores);

/// `leads`, `forecasts`, `step`, `units`, `scores` (variable → method or "model" → `mse`, `rmse` and their
/// `weighted_` forms by lead, in the user's units, and the model's `coverage`), `method` (variable → the one that
/// answers most leads) and `method_by_lead`.
Json report(const DynamicsParts& parts, const Scores& scores);

}  // namespace fieldcast::dynamics
