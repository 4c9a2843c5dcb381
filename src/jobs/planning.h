// What every job does with a `FitPlan`.
#pragma once

#include "fieldcast/fit_plan.h"
#include "train/trainer.h"

namespace fieldcast {

/// The seconds that the whole fit may take; infinite when steps set the length. `own_length` describes a length that
/// the settings give, such as "30 epochs", or is empty.
double time_budget(const FitPlan& plan, const std::string& own_length, Observer& observer);

/// When training and scoring must be over, for a budget of `seconds`.
std::optional<Moment> deadline_of(const FitPlan& plan, double seconds);

/// Takes the thread count of the checkpoint, if there is one. The usual count changes with the ranks on a machine, and
/// the preparation of a fit must round as it did.
void resume_threads(const FitPlan& plan, Observer& observer);

/// `data` is from `identity_of`.
Checkpoint open_checkpoint(const FitPlan& plan, const Settings& settings, const Json& data);

}  // namespace fieldcast
