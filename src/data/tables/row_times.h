#pragma once

#include "data/tables/layout.h"

namespace fieldcast::tables {

/// The time of each row, on one UTC axis.
struct RowTimes {
  Groups groups;
  std::vector<std::optional<int64_t>> seconds;  ///< [groups]; nothing where the cell is blank
};

/// Throws `InputError` for a time that is unreadable or ambiguous.
RowTimes read_times(const Layout& layout, const TableReading& reading, Tally& tally);

}  // namespace fieldcast::tables
