// Attention of many queries to few rows, with the heads' results summed: each head's output map is inside its values.
//
// Sizes: G groups, Q queries, H heads, E entries of a key, R rows, O outputs.
#pragma once

#include "base/tensors.h"

namespace fieldcast::ops {

struct Rows {
  Tensor keys;    ///< [G, H, E, R]
  Tensor values;  ///< [G, H, R, O]
  Tensor biases;  ///< [G, R], added to the scores: 0, or -∞ for an absent row. Undefined for none.
};

/// Σ_h softmax(q_h keys_h + biases) values_h as [G, Q, O]. `queries` are [G, Q, H, E], or [G, Q, 1, E] for all heads.
/// The fused form keeps no scores, and has first derivatives only.
Tensor summed_attention(const Tensor& queries, const Rows& rows);

namespace plain {
Tensor summed_attention(const Tensor& queries, const Rows& rows);
}

/// Float32 on the CPU, in builds with FIELDCAST_SIMD.
Tensor fused_summed_attention(const Tensor& queries, const Rows& rows);

}  // namespace fieldcast::ops
