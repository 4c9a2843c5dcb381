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

/// Forecasts with every method, and compares with the frames there. A frame between steps counts for the nearest lead.
Scores score(const DynamicsParts& parts, const Matched& runs, const Exam& exam, Observer& observer);

/// [leads, V]: the method with the lowest error. The network must win by a margin, since it is the likeliest to have
/// fitted the validation frames by luck.
Tensor best_methods(const Scores& scores);

/// `leads`, `forecasts`, `step`, `units`, `scores` (variable → method or "model" → `mse`, `rmse` and their
/// `weighted_` forms by lead, in the user's units, and the model's `coverage`), `method` (variable → the one that
/// answers most leads) and `method_by_lead`.
Json report(const DynamicsParts& parts, const Scores& scores);

}  // namespace fieldcast::dynamics
