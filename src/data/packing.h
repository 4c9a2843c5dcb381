// CF's attributes for fill values, valid ranges and packed numbers.
#pragma once

#include <optional>

#include "fieldcast/dataset.h"

namespace fieldcast {

/// The type that some values had before they were turned to floats.
struct Storage {
  bool whole = false;
  double wrap = 0;             ///< of a signed integer: what `_Unsigned` adds to one below 0
  std::optional<double> fill;  ///< where the attributes name none
};

/// Applies the attributes in CF's order: mask by the stored values, then unpack.
void unpack_in_place(const Array& array, const Storage& storage);

/// Removes those attributes.
void forget_packing(Array& array);

}  // namespace fieldcast
