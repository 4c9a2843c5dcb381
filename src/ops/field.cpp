#include "ops/field.h"

#include <torch/csrc/autograd/autograd.h>
#include <torch/csrc/autograd/custom_function.h>

#include <algorithm>

#include "base/gradients.h"
#include "base/switches.h"
#include "ops/field_fused.h"
#include "ops/field_plain.h"

namespace fieldcast::ops {
namespace {

using torch::autograd::AutogradContext;
using torch::autograd::variable_list;

void check_shapes(const char* name, const Layers& layers, const Points& points, const Tensor& grids, int64_t samples) {
  const auto fits = [&](int64_t size) { return size == 1 || size == samples; };
  TORCH_CHECK(grids.dim() == 4 && grids.size(0) + 1 == std::ssize(layers.weights) && fits(grids.size(1)) &&
                  grids.size(3) == layers.weights[0].size(0),
              name, ": needs grids [S, B, G, C] that match the layers, got ", grids.sizes());
  TORCH_CHECK(points.inputs.dim() == 3 && fits(points.inputs.size(0)) &&
                  points.inputs.size(2) == layers.weights[0].size(1) && points.nodes.sizes() == points.shares.sizes() &&
                  points.nodes.sizes().slice(0, 2) == points.inputs.sizes().slice(0, 2),
              name, ": needs points [1 or ", samples, ", N, ...], got inputs ", points.inputs.sizes(), ", nodes ",
              points.nodes.sizes(), " and shares ", points.shares.sizes());
}

void check_shapes(const char* name, const Layers& layers, const Points& points, const Tensor& grids,
                  const Targets& targets, int64_t samples) {
  check_shapes(name, layers, points, grids, samples);
  const std::vector<int64_t> needed{samples, points.inputs.size(1), layers.weights.back().size(0)};
  TORCH_CHECK(targets.values.sizes() == needed && targets.weights.sizes() == needed, name, ": needs targets ", needed,
              ", got ", targets.values.sizes(), " with weights ", targets.weights.sizes());
}

// The kernels for tensors like this one, or null. They give no gradients with respect to `constants`.
const FusedField* kernels_for(const Tensor& like, at::TensorList constants) {
  // The CUDA kernels have not yet run on a card.
  if (!switched_on("FIELDCAST_KERNELS", like.is_cpu())) return nullptr;
  if (like.scalar_type() != at::kFloat || needs_gradient(constants)) return nullptr;
#ifdef FIELDCAST_SIMD
  if (like.is_cpu()) return &cpu_field();
#endif
#ifdef FIELDCAST_CUDA
  if (like.is_cuda()) return &cuda_field();
#endif
  return nullptr;
}

const FusedField* fused_for(const Layers& layers, const Points& points, const Tensor& grids,
                            const Targets& targets = {}) {
  const FusedField* const fused = kernels_for(grids, {points.inputs, points.shares, targets.values, targets.weights});
  return fused != nullptr && fused->covers(layers, points, grids) ? fused : nullptr;
}

// The differentiable arguments as one list: weights, biases, grids.
variable_list flattened(const Layers& layers, const Tensor& grids) {
  variable_list list = layers.weights;
  list.insert(list.end(), layers.biases.begin(), layers.biases.end());
  list.push_back(grids);
  return list;
}

struct Call {
  Layers layers;
  Points points;
  Tensor grids;
  Targets targets;
  const FusedField* fused;

  void save(AutogradContext* context) const {
    context->save_for_backward(flattened(layers, grids));
    context->saved_data["constants"] =
        variable_list{points.inputs, points.nodes, points.shares, targets.values, targets.weights};
    context->saved_data["omega"] = layers.omega;
  }

  static Call restore(AutogradContext* context) {
    const variable_list saved = context->get_saved_variables();
    const variable_list constants = context->saved_data["constants"].toTensorVector();
    const auto middle = saved.begin() + std::ssize(saved) / 2;
    return {{{saved.begin(), middle}, {middle, saved.end() - 1}, context->saved_data["omega"].toDouble()},
            {constants[0], constants[1], constants[2]},
            saved.back(),
            {constants[3], constants[4]},
            kernels_for(saved.back(), {})};
  }
};

// A backward pass that is itself being recorded goes through the plain form, which has derivatives of every order.
template <class Plain>
variable_list recorded_backward(const Call& call, const Plain& plain, const Tensor& cotangent) {
  // Aliases keep the partial derivatives apart when one argument was computed from another.
  Call alias = call;
  const auto separate = [](Tensor& tensor) {
    tensor = tensor.requires_grad() ? tensor.alias() : tensor.detach().requires_grad_();
  };
  std::ranges::for_each(alias.layers.weights, separate);
  std::ranges::for_each(alias.layers.biases, separate);
  separate(alias.grids);
  return torch::autograd::grad({plain(alias.layers, alias.points, alias.grids, alias.targets)},
                               flattened(alias.layers, alias.grids), {cotangent}, true, true);
}

variable_list with_slot_for_call(variable_list gradients) {
  gradients.emplace_back();
  return gradients;
}

struct SquaredError : torch::autograd::Function<SquaredError> {
  static Tensor forward(AutogradContext* context, at::TensorList /*flattened*/, const Call& call) {
    const auto [loss, gradients] = call.fused->step(call.layers, call.points, call.grids, call.targets);
    call.save(context);
    context->saved_data["gradients"] = flattened(gradients.layers, gradients.grids);
    return loss;
  }

  static variable_list backward(AutogradContext* context, const variable_list& cotangents) {
    if (at::GradMode::is_enabled()) {
      return with_slot_for_call(recorded_backward(Call::restore(context), plain::squared_error, cotangents[0]));
    }
    variable_list gradients = context->saved_data["gradients"].toTensorVector();
    // Only on the CPU is a look at the value cheaper than the products.
    if (!cotangents[0].is_cpu() || as_number(cotangents[0]) != 1)
      gradients = at::_foreach_mul(gradients, cotangents[0]);
    return with_slot_for_call(gradients);
  }
};

struct GridGradient : torch::autograd::Function<GridGradient> {
  static Tensor forward(AutogradContext* context, at::TensorList /*flattened*/, const Call& call) {
    call.save(context);
    return call.fused->grid_gradient(call.layers, call.points, call.grids, call.targets);
  }

  static variable_list backward(AutogradContext* context, const variable_list& cotangents) {
    const Call call = Call::restore(context);
    if (at::GradMode::is_enabled()) {
      return with_slot_for_call(recorded_backward(call, plain::grid_gradient, cotangents[0]));
    }
    const Gradients gradients =
        call.fused->curvature(call.layers, call.points, call.grids, call.targets, cotangents[0]);
    return with_slot_for_call(flattened(gradients.layers, gradients.grids));
  }
};

template <class Function>
Tensor apply_fused(const Call& call) {
  const variable_list arguments = flattened(call.layers, call.grids);
  return Function::apply(at::TensorList(arguments), call);
}

}  // namespace

Points locate(const Tensor& unit, const std::vector<Axis>& axes) {
  TORCH_CHECK(unit.dim() == 3 && unit.size(2) == std::ssize(axes), "locate: needs points [1 or B, N, ", axes.size(),
              "], got ", unit.sizes());
  const FusedField* const fused = kernels_for(unit, {unit});
  return fused == nullptr ? plain::locate(unit, axes) : fused->locate(unit, axes);
}

Tensor decode(const Layers& layers, const Points& points, const Tensor& grids) {
  check_shapes("decode", layers, points, grids, grids.size(1));
  const FusedField* const fused = fused_for(layers, points, grids);
  if (fused == nullptr || needs_gradient(flattened(layers, grids))) return plain::decode(layers, points, grids);
  const at::NoGradGuard no_grad;
  return fused->decode(layers, points, grids);
}

Tensor squared_error(const Layers& layers, const Points& points, const Tensor& grids, const Targets& targets) {
  check_shapes("squared_error", layers, points, grids, targets, grids.size(1));
  const FusedField* const fused = fused_for(layers, points, grids, targets);
  if (fused == nullptr) return plain::squared_error(layers, points, grids, targets);
  if (needs_gradient(flattened(layers, grids)))
    return apply_fused<SquaredError>({layers, points, grids, targets, fused});
  return ((decode(layers, points, grids) - targets.values).square() * targets.weights).sum();
}

Tensor grid_gradient(const Layers& layers, const Points& points, const Tensor& grids, const Targets& targets) {
  const int64_t samples = targets.values.size(0);
  check_shapes("grid_gradient", layers, points, grids, targets, samples);
  const FusedField* const fused = fused_for(layers, points, grids, targets);
  if (fused == nullptr) return plain::grid_gradient(layers, points, grids, targets);
  // Samples share work only when they share both the grids and the points.
  const Tensor own = points.inputs.size(0) == 1 ? grids : grids.expand({-1, samples, -1, -1});
  return apply_fused<GridGradient>({layers, points, own, targets, fused});
}

Tensor normal_equations(const Layers& layers, const Points& points, const Tensor& grids, const Targets& targets,
                        const GridSlope& slope) {
  check_shapes("normal_equations", layers, points, grids, targets, grids.size(1));
  TORCH_CHECK(slope.bases.size(0) == grids.size(0) && slope.bases.sizes().slice(2) == grids.sizes().slice(2) &&
                  slope.map.size(0) == slope.bases.size(0) * slope.bases.size(1),
              "normal_equations: needs bases [S, M, G, C] and a map [S M, d], got ", slope.bases.sizes(), " and ",
              slope.map.sizes());
  const at::NoGradGuard no_grad;
  const FusedField* const fused = fused_for(layers, points, grids);
  if (fused == nullptr) return plain::normal_equations(layers, points, grids, targets, slope);
  return fused->normal_equations(layers, points, grids, targets, slope);
}

}  // namespace fieldcast::ops
