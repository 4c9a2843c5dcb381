// The layouts of public benchmark files, turned to labelled arrays. docs/benchmark-files.md lists them.
#pragma once

#include "fieldcast/runs.h"

namespace fieldcast {

/// Joins the bare arrays of Geo-FNO's sets into one data set with named axes. Others stay as they are.
void join_geo_fno(std::vector<Dataset>& datasets, const Reading& reading, Observer& observer);

/// Gives ClimSim's files, each of one step, their time and the places of its grid file, which it removes.
void join_climsim(std::vector<Dataset>& datasets, Observer& observer);

}  // namespace fieldcast
