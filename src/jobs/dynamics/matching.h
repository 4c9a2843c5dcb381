#pragma once

#include "jobs/dynamics/survey.h"

namespace fieldcast::dynamics {

/// New runs in a model's terms.
struct Matched {
  Frames frames;
  Sites sites;
  Tensor present;                   ///< [runs, T] bool
  std::vector<Variable> variables;  ///< in the model's order
};

/// Throws `InputError` unless the runs have the model's variables, units, axes and kind of time, and also its time step
/// if `same_step`.
Matched match(const Survey& survey, const Runs& runs, bool dates_needed, bool same_step, Observer& observer);

/// A domain's points in a model's terms, with a note if some lie outside the training points.
Sites match(const Survey& survey, const Domain& domain, const std::string& source, Observer& observer);

}  // namespace fieldcast::dynamics
