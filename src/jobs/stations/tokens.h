#pragma once

#include "omnifield/network.h"

namespace fieldcast::stations {

/// Packs the sites that are `present` [B, S, V] into ragged tokens, thinned evenly to `most` of each variable.
/// `inputs` is [B, S, V, inputs] and `places` is [S, coordinates]. A scene with nothing present gets one token of
/// zeros.
omnifield::Tokens packed_tokens(const Tensor& inputs, const Tensor& places, const Tensor& present, int64_t most);

omnifield::Shape omnifield_shape(const Settings& settings, int64_t variables);
omnifield::Start omnifield_start(const Settings& settings);

}  // namespace fieldcast::stations
