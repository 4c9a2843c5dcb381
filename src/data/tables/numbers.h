#pragma once

#include <optional>

#include "data/tables/cells.h"
#include "fieldcast/readings.h"

namespace fieldcast::tables {

/// What a cell among numbers holds.
struct Number {
  enum class Kind : uint8_t { kPlain, kCensored, kBlank, kCoded, kCalm, kText };

  double value = NAN;  ///< NaN unless there is a value to use
  Kind kind = Kind::kText;
};

/// Reads the numbers of one column, with the decimal mark that the column, or else its table, shows.
class NumberReader {
 public:
  /// `column` holds text.
  NumberReader(const Table& table, const Column& column, const TableReading& reading);

  [[nodiscard]] Number read(std::string_view text) const;
  /// The number in a row, or NaN if it is missing. Throws `InputError` for text.
  [[nodiscard]] double at(int64_t row) const;
  /// Throws the `InputError` that explains why a row's cell is no number.
  [[noreturn]] void reject_cell(int64_t row) const;

 private:
  [[nodiscard]] std::optional<double> plain(std::string_view text) const;

  const Table& table_;
  const Column& column_;
  const TableReading& reading_;
  std::vector<double> codes_;
  char mark_;  ///< 0 if nothing settles it
};

/// The numbers among the codes that are declared missing.
std::vector<double> missing_numbers(const TableReading& reading);

/// Whether text is a number with either decimal mark.
bool looks_numeric(std::string_view text);

}  // namespace fieldcast::tables
