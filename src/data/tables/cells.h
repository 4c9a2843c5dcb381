// Work on a table's cells once for each distinct text, or each distinct combination of texts, and not once a row.
#pragma once

#include <map>
#include <string_view>

#include "base/tensors.h"
#include "fieldcast/observer.h"
#include "fieldcast/table.h"

namespace fieldcast::tables {

/// The column with its numbers, if it has any, turned to text. Times become ISO, and are dates if all are at a local
/// midnight.
Column as_text(const Column& column);

/// The trimmed cell of a column of text.
std::string_view cell(const Column& column, int64_t row);

/// The same for a name, which must be UTF-8.
std::string name_in(const Table& table, const Column& column, int64_t row);

/// Throws `InputError` unless `text` is UTF-8. `place` is for the message.
void require_utf8(std::string_view text, const std::string& place);

/// Whether a cell is empty, or says NA, NaN, null or the like.
bool is_blank(std::string_view text);

/// The rows that agree in some columns.
struct Groups {
  Tensor of_row;                    ///< [rows] int32, numbered in the order of their first rows
  std::vector<int64_t> first_rows;  ///< [groups]
};

/// Groups by columns of text. Null ones are skipped, and none gives one group.
Groups group_rows(int64_t rows, const std::vector<const Column*>& columns);

/// A few of the names, for a message.
std::string some_of(const std::vector<std::string>& names, size_t most = 5);

/// Sums what was dropped, merged or assumed over all tables, to give one note for each kind.
class Tally {
 public:
  /// Reads "dropped", 3, "row(s) with no time".
  void add(const std::string& before, int64_t count, const std::string& after);
  void say(const std::string& text);
  void report(Observer& observer) const;

 private:
  struct Entry {
    std::string before, after;
    int64_t count = 0;
  };
  Entry& entry(const std::string& before, const std::string& after);

  std::vector<Entry> entries_;
};

}  // namespace fieldcast::tables
