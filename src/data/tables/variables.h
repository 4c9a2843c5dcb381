#pragma once

#include "data/tables/harvest.h"

namespace fieldcast::tables {

/// Drops undeclared missing codes, converts units, and points the records at the sorted variables that it returns.
/// Throws `InputError` if a variable is left with two units.
std::vector<Variable> join_variables(Harvest& harvest, const TableReading& reading, Tally& tally);

}  // namespace fieldcast::tables
