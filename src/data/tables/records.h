// Readings as one array, to be put in order and merged.
#pragma once

#include <cstdint>
#include <vector>

#include "fieldcast/runs.h"

namespace fieldcast::tables {

/// The indices are into lists that the holder keeps.
struct Record {
  int32_t time, site, variable;
  double value;
};

/// Sorts by time, site, variable and value. Times are below `times`.
void sort_records(std::vector<Record>& records, size_t times);

struct Repeats {
  int64_t copies = 0;     ///< records that were dropped
  int64_t averaged = 0;   ///< records that were made from several
  Record example{};       ///< the first of those
  int64_t cancelled = 0;  ///< those of them that were dropped, as directions with no mean
};

/// Leaves one of the sorted records for each time, site and variable: their mean, with or without exact copies.
Repeats merge_records(std::vector<Record>& records, const std::vector<Variable>& variables, bool drop_copies);

}  // namespace fieldcast::tables
