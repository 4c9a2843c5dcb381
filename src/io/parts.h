#pragma once

#include <functional>

#include "base/tensors.h"

namespace fieldcast::io {

/// Gets the index of a part's first entry, and fills the part, which is contiguous.
using PartReader = std::function<void(const std::vector<size_t>& starts, const Tensor& part)>;

/// An array of any size, in memory or in scratch. A part is made of whole chunks of the shape `chunk`, so that none is
/// decompressed twice; an array with no chunks has ones there. `source` is for messages.
Tensor read_in_parts(const std::vector<int64_t>& shape, std::vector<int64_t> chunk, at::ScalarType type,
                     const std::string& source, const PartReader& read);

}  // namespace fieldcast::io
