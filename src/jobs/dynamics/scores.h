#pragma once

#include "jobs/dynamics/parts.h"
#include "train/trainer.h"

namespace fieldcast::dynamics {

/// Mean squared errors in scaled units. Each pools all the readings at its lead, and is NaN if there are none.
struct Scores {
  std::vector<double> leads;
  int64_t forecasts = 0;
  Tensor by_method;  ///< [methods, leads, V] float64
};

/// Forecasts from `starts` with every method, at leads `first_lead` to `horizon`, and compares with the frames there.
/// It leaves out the starts that would pass the deadline, but for one.
Scores score(const DynamicsParts& parts, const Frames& frames, const Sites& sites, const Tensor& starts,
             int64_t first_lead, int64_t horizon, std::optional<Moment> deadline, Observer& observer);

/// [leads, V]: the method with the lowest error. The network must win by a margin, since it is the likeliest to have
/// fitted the validation frames by luck.
Tensor best_methods(const Scores& scores);

/// `leads`, `forecasts`, `step`, `units`, `scores` (variable → method or "model" → `mse` and `rmse` by lead, in the
/// user's units), `method` (variable → the one that answers most leads) and `method_by_lead`.
Json report(const DynamicsParts& parts, const Scores& scores);

}  // namespace fieldcast::dynamics
