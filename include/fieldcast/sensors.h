#pragma once

#include "fieldcast/runs.h"
#include "fieldcast/table.h"

namespace fieldcast {

/// One dated run as a long table of readings, for `to_readings`: station series, or sensors drawn from a field.
/// Below 1, `share` gives each variable that share of the points, always the same ones. A quarter of a variable's
/// sensors then carry all the variables, and some others two.
Table to_table(const Runs& runs, double share, Observer& observer);

}  // namespace fieldcast
