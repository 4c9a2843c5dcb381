#include "ops/kriging.h"

#include <ATen/Parallel.h>

#include "base/gradients.h"
#include "ops/cpu/kriging_kernels.h"

namespace fieldcast::ops {
namespace {

// [Q, K, K] among points [Q, K, E]. Unlike `at::cdist`, it has second derivatives.
Tensor distances_among(const Tensor& points) {
  const Tensor products = at::bmm(points, points.mT());
  const Tensor own = products.diagonal(0, 1, 2);
  const Tensor squares = own.unsqueeze(1) + own.unsqueeze(2) - 2 * products;
  // Only the diagonal may be exactly 0, since nothing moves there.
  return smooth_root(with_slopes_of(squares.clamp_min(0), squares)) * (1 - at::eye(points.size(1), points.options()));
}

}  // namespace

// With a = C⁻¹ c and b = C⁻¹ 1, the weights are a + λ b, where λ makes them sum to 1.
Tensor plain::kriging_weights(const KrigingSystems& systems) {
  const auto covariance = [&](const Tensor& h) {
    if (systems.multiquadric) return (1 + h.square()).rsqrt();
    return (1 + (systems.smoothness + systems.curvature * h) * h) * (-h).exp();
  };
  const Tensor between = covariance(distances_among(systems.offsets)) + at::bmm(systems.drifts, systems.drifts.mT()) +
                         at::diag_embed(systems.nuggets);
  const Tensor to_query = covariance(smooth_root(systems.offsets.square().sum(2)));
  const Tensor solved =
      at::cholesky_solve(at::stack({to_query, at::ones_like(to_query)}, 2), at::linalg_cholesky(between));
  const Tensor simple = solved.select(2, 0);
  const Tensor flat = solved.select(2, 1);
  const Tensor multiplier = (1 - simple.sum(1, true)) / flat.sum(1, true);
  const Tensor weights = simple + multiplier * flat;
  return at::cat({weights, 1 - (weights * to_query).sum(1, true) + multiplier}, 1);
}

Tensor kriging_weights(const KrigingSystems& systems) {
  TORCH_CHECK(systems.offsets.dim() == 3 && systems.drifts.dim() == 3 &&
                  systems.offsets.sizes().slice(0, 2) == systems.nuggets.sizes() &&
                  systems.drifts.sizes().slice(0, 2) == systems.nuggets.sizes(),
              "kriging_weights: needs [Q, K, ...] throughout, got offsets ", systems.offsets.sizes(), ", drifts ",
              systems.drifts.sizes(), " and nuggets ", systems.nuggets.sizes());
#ifdef FIELDCAST_SIMD
  if (systems.offsets.is_cpu() && !needs_gradient({systems.offsets, systems.drifts, systems.nuggets})) {
    const Tensor offsets = systems.offsets.contiguous();
    const Tensor drifts = systems.drifts.contiguous();
    const Tensor nuggets = systems.nuggets.contiguous();
    Tensor result = at::empty({nuggets.size(0), nuggets.size(1) + 1}, at::kDouble);
    const cpu::KrigingProblem problem{nuggets.size(1),
                                      offsets.size(2),
                                      drifts.size(2),
                                      systems.smoothness,
                                      systems.curvature,
                                      systems.multiquadric,
                                      offsets.const_data_ptr<double>(),
                                      drifts.const_data_ptr<double>(),
                                      nuggets.const_data_ptr<double>(),
                                      result.data_ptr<double>()};
    at::parallel_for(0, nuggets.size(0), 64, [&](int64_t begin, int64_t end) { cpu::krige(problem, begin, end); });
    return result;
  }
#endif
  return plain::kriging_weights(systems);
}

Tensor weighted_rows(const Tensor& table, const Tensor& indices, const Tensor& weights) {
  if (needs_gradient({table, weights})) return at::bmm(weights.unsqueeze(1), rows_at(table, indices)).squeeze(1);
  const Tensor starts = at::arange(indices.size(0)) * indices.size(1);
  return std::get<0>(
      at::embedding_bag(table.contiguous(), indices.flatten(), starts, false, 0, false, weights.flatten(), false));
}

}  // namespace fieldcast::ops
