#pragma once

#include "base/tensors.h"
#include "fieldcast/table.h"

namespace fieldcast::tables {

/// Whether any cell is not blank, and whether any is a number.
bool is_filled(const Column& column);
bool has_numbers(const Column& column);

/// [rows] float64 from a column in a table that takes no reading flags, as of points, parameters or forcing.
/// Throws `InputError` for a cell that is no finite number, unless it is blank and `blanks` allows that.
Tensor plain_numbers(const Table& table, const Column& column, bool blanks = false);

}  // namespace fieldcast::tables
