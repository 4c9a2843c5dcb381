// From flags to what the library takes. Each throws `InputError` for a malformed flag.
#pragma once

#include <functional>

#include "fieldcast/readings.h"
#include "fieldcast/simulate.h"
#include "frontend/flags.h"

namespace fieldcast {

class StationsModel;

Reading reading_of(const ReadingFlags& flags);
TableReading table_reading_of(const ReadingFlags& flags);
/// For what a model is given. The model says which variables and covariates to read.
TableReading reading_for(const StationsModel& model, const ReadingFlags& flags);

/// Readings from station series, or from sensors drawn from fields. `read` reads those, and `fields` keeps them.
Readings readings_in_fields(const ReadingFlags& flags, const TableReading& reading,
                            const std::function<Runs(const Reading&)>& read, std::optional<Runs>& fields,
                            Observer& observer);
/// The published network learns the whole of the fields that its sensors were drawn from.
bool learns_whole_fields(const ReadingFlags& flags, const Settings& settings);

/// The entries of a flag that takes NAME=VALUE. `blank` allows an empty value.
std::map<std::string, std::string> pairs_of(const std::vector<std::string>& entries, const std::string& flag,
                                            bool blank = false);

/// For the kind `sensors`.
SensorNetwork sensor_network(const SimulationFlags& flags, uint64_t seed);
/// Simulates any other kind.
Dataset simulated_fields(const SimulationFlags& flags, uint64_t seed, Observer& observer);

}  // namespace fieldcast
