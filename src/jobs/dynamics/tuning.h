// The parts of a fit that differ when it goes on from a model.
#pragma once

#include "jobs/dynamics/code_table.h"
#include "jobs/dynamics/parts.h"

namespace fieldcast::dynamics {

/// The runs with the model's variables, at its sites, where its codes are defined. Throws `InputError` as `match` does.
Runs at_sites_of(const DynamicsParts& start, const Runs& runs, Observer& observer);

/// The model's survey, with the ranges of its drivers widened to those of the runs.
Survey widened_survey(const DynamicsParts& start, const Runs& runs);

/// With weights of its own, for training to change.
Network copy_of(const Network& network);

/// The workload's symmetry, unless the climatology of a `start` lacks it. `start` may be null.
Symmetry symmetry_for(const Workload& work, const Network* start, Observer& observer);

/// A variable's RMSE, as the geometric mean over the leads.
Json errors_in(const Json& summary);

}  // namespace fieldcast::dynamics
