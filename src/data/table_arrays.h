// Tables of places and of forcing as labelled arrays.
#pragma once

#include "fieldcast/dataset.h"
#include "fieldcast/table.h"

namespace fieldcast {

/// The axis that a column's heading names, if any. Units may follow, as in "x (m)".
std::string axis_of_heading(std::string_view heading);

/// The coordinate columns, over the dimension "point".
Dataset places_table(const Table& table);

/// Series over (time), or (run, time). Dates are in `calendar`.
Dataset forcing_table(const Table& table, const std::string& calendar);

}  // namespace fieldcast
