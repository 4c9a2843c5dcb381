#pragma once

#include <functional>

#include "base/tensors.h"

namespace fieldcast::ops {

using TileWork = std::function<Tensor(const Tensor& rows, const std::vector<Tensor>& with)>;

/// `work(rows, with)`, for work that treats each row of `rows` [G, R, ...] apart and gives [G, R, ...]. Each of `with`
/// is [G, ...] or undefined. On a CPU it is done in tiles whose intermediates, `row_size` floats a row, stay in the
/// cache. Differentiable if `work` is.
Tensor in_tiles(const Tensor& rows, const std::vector<Tensor>& with, int64_t row_size, const TileWork& work);

}  // namespace fieldcast::ops
