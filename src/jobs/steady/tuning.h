// The parts of a fit that differ when it goes on from a model.
#pragma once

#include "jobs/steady/parts.h"

namespace fieldcast::steady {

/// The model's survey, with its ranges widened to those of the cases. Throws `InputError` unless they have its
/// variables and units, or if an input varies that it cannot respond to.
Survey widened_survey(const SteadyParts& start, const Cases& cases, Observer& observer);

/// With weights of its own, for training to change. It may move the solution wherever the workload's does.
Network copy_of(const Network& network, const Workload& work);
Published copy_of(const Published& published);

/// The relative L2 error of the method that answers for each target, or its RMSE if that has none.
Json errors_in(const Json& summary);

}  // namespace fieldcast::steady
