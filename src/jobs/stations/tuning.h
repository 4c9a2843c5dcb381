// The parts of a fit that differ when it goes on from a model.
#pragma once

#include "jobs/stations/parts.h"

namespace fieldcast::stations {

/// The readings in the model's terms. Throws `InputError` unless they have all its variables and covariates, in its
/// units and at its step.
Readings matched_for_tuning(const Survey& survey, const Readings& readings, Observer& observer);

/// The survey as if it had never seen the `hidden` [S] among the readings' sites, so that validation is fair there.
Survey blind_to(Survey survey, const Readings& readings, const Tensor& hidden);

/// Whether the readings span the survey's cycles. If not, a climate from them would know only part of the year.
bool spans_cycles(const Survey& survey, const Readings& readings);

/// As `survey_readings`, with the scaling of `start`. Without `refit`, all its climate stays too.
Survey survey_again(const Survey& start, const Readings& readings, const Settings& settings, int64_t cases, bool refit);

/// With weights of its own, for training to change.
Published copy_of(const Published& published, at::Device device);

/// A variable's RMSE by the methods that answer, as the geometric mean over the exams.
Json errors_in(const Json& summary);

}  // namespace fieldcast::stations
