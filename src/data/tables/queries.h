// The steps of `to_queries`.
#pragma once

#include "data/tables/layout.h"

namespace fieldcast::tables {

/// Throws `InputError` unless the table has rows, and columns for the position, the time, the variable and the
/// covariates.
Layout layout_of_queries(const Table& table, const TableReading& reading, Tally& tally);

/// [rows] int64.
Tensor times_of_queries(const Layout& layout, const TableReading& reading, Tally& tally);

/// With no times yet.
Queries untimed_queries(const Layout& layout, const TableReading& reading, Tally& tally);

/// Puts the columns of a prediction after those of its queries. Throws `InputError` if a name is taken.
void add_answers(Table& queries, const std::vector<Column>& answers);

}  // namespace fieldcast::tables
