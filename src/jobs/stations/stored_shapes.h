#pragma once

#include "base/archive.h"

namespace fieldcast::stations {

/// Throws `InputError` unless the tensors of a model's archive have the types and shapes that its description implies.
void check_stored_shapes(const Path& path, const Archive& archive);

}  // namespace fieldcast::stations
