// Tables that come in parts.
#pragma once

#include "data/pieces.h"

namespace fieldcast::tables {

/// Some of a table's rows, with only their own texts.
Table rows_of(const Table& table, IndexRange rows);

/// [rows] int64: the times of a table of queries. They are read together, since one cell may settle how all are
/// written.
Tensor times_of_queries(const TableInParts& parts, const TableReading& reading, Observer& observer);

}  // namespace fieldcast::tables
