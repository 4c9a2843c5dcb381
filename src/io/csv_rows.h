// The rows of delimited text as columns. Arrow parses; threads share the pieces of text, and then the columns.
#pragma once

#include <arrow/csv/options.h>

#include <functional>

#include "fieldcast/table.h"
#include "io/text_stream.h"

namespace fieldcast::io {

arrow::csv::ParseOptions parsing_with(char separator);

/// Rows count from 0, and include the skipped ones.
struct CsvRows {
  std::vector<Column> columns;   ///< with no names
  std::vector<int64_t> skipped;  ///< the blank rows that have another number of fields
  int64_t faulty_row = -1;       ///< where reading stopped, if it did
  std::string fault;             ///< what is wrong with that row
};

/// The rows from byte `start` on: all at once, or with `in_parts` a few megabytes at a time.
/// A column that `may_be_numbers` becomes numbers if it has very many distinct ones.
void read_rows(const TextFile& file, int64_t start, char separator, const std::vector<bool>& may_be_numbers,
               bool in_parts, const std::function<void(CsvRows)>& use);

}  // namespace fieldcast::io
