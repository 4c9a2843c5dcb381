#pragma once

#include <ATen/core/Tensor.h>

#include <string>
#include <vector>

#include "fieldcast/settings.h"

namespace fieldcast {

/// A named array. NaN is missing.
struct Array {
  std::string name;
  std::vector<std::string> dimensions;  ///< one name per axis, or none where the file has no names
  at::Tensor values;                    ///< float32, float64, or int64 for labels
  Json attributes = Json::object();

  /// A text attribute, or "".
  [[nodiscard]] std::string text(const std::string& attribute) const;
  [[nodiscard]] bool spans(const std::string& dimension) const;
};

/// Labelled arrays, as in a NetCDF file or an xarray data set.
struct Dataset {
  std::string source;  ///< for messages: usually the file's name
  std::vector<Array> arrays;
  Json attributes = Json::object();

  /// Null when absent.
  [[nodiscard]] const Array* find(const std::string& name) const;
  /// Each array's name and shape, for messages.
  [[nodiscard]] std::string listing() const;
};

}  // namespace fieldcast
