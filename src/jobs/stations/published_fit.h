#pragma once

#include "jobs/stations/published.h"
#include "jobs/stations/targets.h"
#include "train/trainer.h"

namespace fieldcast::stations {

/// Trains on the times up to the survey's last, and keeps the weights that do best on the record's later times.
/// `targets` may be null.
Outcome train_published(const Published& published, const Survey& survey, const Record& record, const Targets* targets,
                        const Settings& settings, Budget budget, Trainer& trainer);

}  // namespace fieldcast::stations
