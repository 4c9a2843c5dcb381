#pragma once

#include "base/tensors.h"

namespace fieldcast {

/// As `ranks::sum`, from card to card on the current stream, without waiting. Only builds with NCCL define it.
void sum_by_nccl(const Tensor& values);

}  // namespace fieldcast
