// Finding the code that explains some readings.
#pragma once

#include "marble/field.h"

namespace fieldcast::marble {

/// Rescales the weights so that each sample's loss is its mean squared error.
ops::Targets averaged_by_sample(const ops::Targets& targets);

/// The published encoder: z ← z − α ∇L(z), from z = 0. Differentiable through every step.
Tensor encode_by_descent(const Field& field, const ops::Points& points, const ops::Targets& targets,
                         const Tensor& alpha, int64_t steps);

/// The meta-learning loss: the sum over samples of the mean squared error that `encode_by_descent` leaves.
Tensor meta_loss(const Field& field, const ops::Points& points, const Tensor& values, const Tensor& alpha,
                 int64_t steps);

/// What the training codes say about a new one.
struct CodePrior {
  Tensor anchors;    ///< [n, d] training codes to start from
  Tensor variances;  ///< [d], about 0
  double noise = 0;  ///< the variance of a reading about the field

  [[nodiscard]] CodePrior to(c10::Device device) const { return {anchors.to(device), variances.to(device), noise}; }
};

/// The most probable codes [B, d] for values [B, N, outputs] (NaN is missing) at shared points [N, axes], by
/// Levenberg-Marquardt steps from the anchor whose field is nearest.
Tensor encode_by_least_squares(const Field& field, const Tensor& points, const Tensor& values, const CodePrior& prior,
                               int64_t steps);

/// At most `count` of the codes, each as far as possible from those before it.
Tensor spread_anchors(const Tensor& codes, int64_t count);

}  // namespace fieldcast::marble
