#pragma once

#include <ATen/core/Tensor.h>

#include <string>
#include <vector>

namespace fieldcast {

/// A column of numbers, or of text stored as a dictionary. Exactly one of `numbers` and `codes` is defined.
struct Column {
  std::string name;
  at::Tensor numbers;              ///< [rows] float64; NaN is missing
  at::Tensor codes;                ///< [rows] int32, into `texts`
  std::vector<std::string> texts;  ///< the distinct cells
};

/// Columns of one length, as in a CSV file or a pandas frame.
struct Table {
  std::string source;  ///< for messages: usually the file's name
  std::vector<Column> columns;
};

}  // namespace fieldcast
