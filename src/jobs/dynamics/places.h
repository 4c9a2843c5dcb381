#pragma once

#include "jobs/dynamics/survey.h"

namespace fieldcast::dynamics {

/// Throws `InputError` unless a placed domain has the model's axes, and notes points outside the training domain.
void check_places(const Survey& survey, const Domain& domain, const std::string& source, Observer& observer);

}  // namespace fieldcast::dynamics
