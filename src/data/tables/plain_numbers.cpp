#include "data/tables/plain_numbers.h"

#include <algorithm>

#include "base/check.h"
#include "data/tables/numbers.h"

namespace fieldcast::tables {

bool is_filled(const Column& column) {
  return column.numbers.defined() ? count_true(~column.numbers.isnan()) > 0
                                  : !std::ranges::all_of(column.texts, is_blank);
}

bool has_numbers(const Column& column) {
  if (column.times != Times::kNone) return false;
  return column.numbers.defined() ? is_filled(column) : std::ranges::any_of(column.texts, looks_numeric);
}

Tensor plain_numbers(const Table& table, const Column& column, bool blanks) {
  if (column.numbers.defined()) {
    const bool fine =
        has_numbers(column) && count_true(blanks ? column.numbers.isinf() : ~column.numbers.isfinite()) == 0;
    return fine ? column.numbers.to(at::kDouble, false, true) : plain_numbers(table, as_text(column), blanks);
  }
  const TableReading plain;
  const NumberReader numbers(table, column, plain);
  std::vector<double> values;
  for (int64_t row = 0; row < table.rows(); ++row) {
    const std::string_view text = cell(column, row);
    if (!std::isfinite(values.emplace_back(numbers.read(text).value)) && !(blanks && is_blank(text)))
      reject("{}: '{}' in column {} is not a number; write it like -1234.5", table.place(row), text, column.name);
  }
  return at::tensor(values, at::kDouble);
}

}  // namespace fieldcast::tables
