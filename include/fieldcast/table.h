#pragma once

#include <ATen/core/Tensor.h>

#include <string>
#include <vector>

namespace fieldcast {

/// Whether a column's numbers are times, in seconds since 1970-01-01.
enum class Times : uint8_t {
  kNone,
  kLocal,  ///< as a clock showed them, in a zone that the column does not give
  kUtc,
  kDates,  ///< whole days, which no zone shifts
};

/// A column of numbers, or of text stored as a dictionary. Exactly one of `numbers` and `codes` is defined.
struct Column {
  std::string name;
  at::Tensor numbers;              ///< [rows] float64, float32 or int64; NaN is missing
  at::Tensor codes;                ///< [rows] int32, into `texts`
  std::vector<std::string> texts;  ///< the distinct cells
  Times times = Times::kNone;
};

/// Columns of one length, as in a CSV file or a pandas frame.
struct Table {
  std::string source;  ///< for messages: usually the file's name
  std::vector<Column> columns;
  char separator = ',';    ///< of the file; `;` hints at decimal commas
  int64_t first_line = 0;  ///< the file's line of the first row; 0 if there is no file
  at::Tensor lines;        ///< [rows] int64; defined only where rows are not on consecutive lines

  [[nodiscard]] int64_t rows() const;
  /// For messages: "a.csv, line 7".
  [[nodiscard]] std::string place(int64_t row) const;
};

}  // namespace fieldcast
