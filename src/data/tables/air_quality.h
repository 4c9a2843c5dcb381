// The exports of the US EPA's Air Quality System, which are known by their headings.
#pragma once

#include "data/tables/layout.h"

namespace fieldcast::tables {

/// `reading`, with the columns of an export named wherever the user has not named them.
TableReading with_air_quality_columns(const Table& table, TableReading reading);

/// Gives an export whole site numbers and short names of pollutants, and skips the rows that restate others.
void apply_air_quality_rules(Layout& layout, const TableReading& reading, Tally& tally);

}  // namespace fieldcast::tables
