// From flags to what the library takes. Each throws `InputError` for a malformed flag.
#pragma once

#include "fieldcast/readings.h"
#include "fieldcast/simulate.h"
#include "frontend/flags.h"

namespace fieldcast {

class StationsModel;

Reading reading_of(const ReadingFlags& flags);
TableReading table_reading_of(const ReadingFlags& flags);
/// For what a model is given. The model says which variables and covariates to read.
TableReading reading_for(const StationsModel& model, const ReadingFlags& flags);

/// The entries of a flag that takes NAME=VALUE. `blank` allows an empty value.
std::map<std::string, std::string> pairs_of(const std::vector<std::string>& entries, const std::string& flag,
                                            bool blank = false);

/// For the kind `sensors`.
SensorNetwork sensor_network(const SimulationFlags& flags, uint64_t seed);
/// Simulates any other kind.
Dataset simulated_fields(const SimulationFlags& flags, uint64_t seed, Observer& observer);

}  // namespace fieldcast
