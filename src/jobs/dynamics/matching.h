#pragma once

#include "data/timeline.h"
#include "jobs/dynamics/conditions.h"
#include "jobs/dynamics/survey.h"

namespace fieldcast::dynamics {

/// Runs in a model's terms, at their own times.
struct Matched {
  Frames frames;
  Sites sites;
  Tensor present;                   ///< [runs, T] bool
  std::vector<Variable> variables;  ///< in the model's order
  Tensor weights;                   ///< [N] from `point_weights`; undefined if the points count alike
  Tensor times;                     ///< [runs, T]
  Timeline timeline;
  Conditions conditions;

  /// For forecasts of up to `steps` from the frames `starts`, each of which the timeline `can_start`.
  [[nodiscard]] Given given(const Tensor& starts, int64_t history, int64_t steps) const;
};

/// The clock in whose units the times of `runs` are; the model's own if they name none.
Clock clock_of(const Survey& survey, const Runs& runs);

/// Undefined where they would all be the same.
Tensor unequal_weights(const Domain& domain);

/// Throws `InputError` unless the runs have the model's variables, units, axes and kind of time, and also its time step
/// if `same_step` and both keep to one. Their conditions are not checked yet.
Matched match(const Survey& survey, const Runs& runs, bool dates_needed, bool same_step, Observer& observer);

/// A domain's points in a model's terms, with a note if some lie outside the training points.
Sites match(const Survey& survey, const Domain& domain, const std::string& source, Observer& observer);

}  // namespace fieldcast::dynamics
