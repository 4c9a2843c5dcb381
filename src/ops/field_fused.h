// What a device supplies to run field.h's operators fused. None of it is differentiable; field.cpp ties it to autograd.
#pragma once

#include "ops/field.h"

namespace fieldcast::ops {

struct Gradients {
  Layers layers;
  Tensor grids;
};

class FusedField {
 public:
  virtual ~FusedField() = default;

  /// Whether the kernels take these sizes. Others go to the plain forms.
  [[nodiscard]] virtual bool covers(const Layers& layers, const Points& points, const Tensor& grids) const = 0;

  [[nodiscard]] virtual Points locate(const Tensor& unit, const std::vector<Axis>& axes) const = 0;
  [[nodiscard]] virtual Tensor decode(const Layers& layers, const Points& points, const Tensor& grids) const = 0;
  /// The loss and all its gradients.
  [[nodiscard]] virtual std::pair<Tensor, Gradients> step(const Layers& layers, const Points& points,
                                                          const Tensor& grids, const Targets& targets) const = 0;
  [[nodiscard]] virtual Tensor grid_gradient(const Layers& layers, const Points& points, const Tensor& grids,
                                             const Targets& targets) const = 0;
  /// The gradients of Σ direction · grid_gradient: a Hessian-vector product.
  [[nodiscard]] virtual Gradients curvature(const Layers& layers, const Points& points, const Tensor& grids,
                                            const Targets& targets, const Tensor& direction) const = 0;
  [[nodiscard]] virtual Tensor normal_equations(const Layers& layers, const Points& points, const Tensor& grids,
                                                const Targets& targets, const GridSlope& slope) const = 0;
};

/// The float32 CPU kernels. Defined only in builds with FIELDCAST_SIMD.
const FusedField& cpu_field();
/// The tensor-core kernels. Defined only in builds with FIELDCAST_CUDA.
const FusedField& cuda_field();

}  // namespace fieldcast::ops
