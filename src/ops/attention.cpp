#include "ops/attention.h"

namespace fieldcast::ops {

Tensor plain::summed_attention(const Tensor& queries, const Rows& rows) {
  const auto shares = [&](const Tensor& scores) {
    return (rows.biases.defined() ? scores + rows.biases.unsqueeze(1).unsqueeze(1) : scores).softmax(3);
  };
  if (queries.size(2) > 1)
    return at::matmul(shares(at::matmul(queries.transpose(1, 2), rows.keys)), rows.values).sum(1);
  const Tensor scores = at::bmm(queries.squeeze(2), rows.keys.transpose(1, 2).flatten(2));
  return at::bmm(shares(scores.unflatten(2, {rows.keys.size(1), -1})).flatten(2), rows.values.flatten(1, 2));
}

Tensor summed_attention(const Tensor& queries, const Rows& rows) {
  TORCH_CHECK(
      queries.dim() == 4 && rows.keys.dim() == 4 && rows.values.dim() == 4 && queries.size(0) == rows.keys.size(0) &&
          (queries.size(2) == 1 || queries.size(2) == rows.keys.size(1)) && queries.size(3) == rows.keys.size(2) &&
          rows.values.sizes().slice(0, 2) == rows.keys.sizes().slice(0, 2) && rows.values.size(2) == rows.keys.size(3),
      "summed_attention: needs [G, Q, 1 or H, E], [G, H, E, R] and [G, H, R, O], got ", queries.sizes(), ", ",
      rows.keys.sizes(), " and ", rows.values.sizes());
#ifdef FIELDCAST_SIMD
  if (queries.is_cpu() && queries.scalar_type() == at::kFloat) return fused_summed_attention(queries, rows);
#endif
  return plain::summed_attention(queries, rows);
}

}  // namespace fieldcast::ops
