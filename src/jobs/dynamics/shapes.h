// The network's sizes: the user's where the settings give them, and otherwise from the data and the budget.
// Each choice is written back to the settings.
#pragma once

#include "jobs/dynamics/anomalies.h"
#include "jobs/dynamics/workload.h"
#include "marble/field.h"
#include "marble/latent_ode.h"

namespace fieldcast::dynamics {

/// Throws `InputError` for settings that cannot work together or with this data.
void check_settings(const Settings& settings, const Workload& work);

/// `field.code_size` must be settled already.
marble::FieldShape choose_field_shape(Settings& settings, const Workload& work, const Anomalies& anomalies,
                                      int64_t shifts, bool curved);
marble::OdeShape choose_ode_shape(Settings& settings, const Workload& work, int64_t code_size);

/// Throws `InputError` if a single step of the field would take much of the budget, since a step cannot be cut short.
void require_time_for_steps(const Settings& settings, const Workload& work, const marble::FieldShape& shape);

}  // namespace fieldcast::dynamics
