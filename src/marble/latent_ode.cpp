#include "marble/latent_ode.h"

#include "data/roll_out.h"
#include "marble/weights.h"

namespace fieldcast::marble {
namespace {

constexpr int64_t kHiddenLayers = 3;

// A real matrix whose exponential is near `matrix`, with no eigenvalue that one RK4 step cannot follow.
Tensor tame_logarithm(const Tensor& matrix) {
  const auto [values, vectors] = at::linalg_eig(matrix.to(at::kDouble));
  const Tensor logarithms = at::complex(values.abs().clamp(0.4, 2).log(), values.angle().clamp(-2, 2));
  const Tensor result = at::real(std::get<0>(at::linalg_solve_ex(vectors, vectors * logarithms, false)));
  // Nearly parallel eigenvectors give huge entries. The memory term then carries the map.
  return as_number(result.abs().max()) < 10 ? result.to(matrix.dtype()) : at::zeros_like(matrix);
}

}  // namespace

LatentOde::LatentOde(OdeShape shape, const Random& random) : shape_(shape) {
  const int64_t d = shape.code_size;
  if (shape.velocity == Velocity::kMlp) {
    for (int64_t l = 1; l <= kHiddenLayers + 1; ++l) {
      add_linear(weights_, std::to_string(l), l == 1 ? d : shape.width, l > kHiddenLayers ? d : shape.width, random);
    }
    weights_["beta"] = at::full({kHiddenLayers}, 0.5, at::kFloat);
  } else {
    for (const char* factor : {"P", "Q"}) {
      add_linear(weights_, factor, d, shape.width, random);
      weights_[std::string("b_") + factor].zero_();
    }
    weights_["W_L"] = at::zeros({d, d}, at::kFloat);
    weights_["b_L"] = at::zeros({d}, at::kFloat);
    weights_["W"] = at::zeros({d, shape.width}, at::kFloat);
  }
  if (shape.memory > 0) weights_["memory"] = at::zeros({d, shape.memory * d}, at::kFloat);
}

void LatentOde::imitate(const Tensor& map) {
  const int64_t d = shape_.code_size;
  const Tensor newest = map.narrow(0, map.size(0) - 1 - d, d);
  weights_.at("W_L").copy_(tame_logarithm(newest.t()));
  // The step is now affine in the drift b and in the history. Probing it gives both maps.
  const Tensor identity = at::eye(d, map.options());
  const Tensor bias = weights_.at("b_L");
  weights_["b_L"] = identity;
  const Tensor by_drift = advance(at::zeros({d, shape_.memory, d}, map.options()), 1);
  weights_["b_L"] = bias;
  const Tensor by_history = advance(at::eye(shape_.memory * d, map.options()).view({-1, shape_.memory, d}), 1);
  weights_.at("memory").copy_((map.slice(0, 0, -1) - by_history).t());
  bias.copy_(std::get<0>(at::linalg_solve_ex(by_drift.t(), map[-1])).nan_to_num(0, 0, 0));
}

Tensor LatentOde::velocity(const Tensor& states) const {
  if (shape_.velocity == Velocity::kQuadratic) {
    const Tensor products = apply_linear(weights_, "P", states) * apply_linear(weights_, "Q", states);
    return at::addmm(apply_linear(weights_, "L", states), products, weights_.at("W").t());
  }
  const Tensor sharpness = at::softplus(weights_.at("beta"));
  Tensor hidden = states;
  for (int64_t l = 0; l < kHiddenLayers; ++l) {
    hidden = apply_linear(weights_, std::to_string(l + 1), hidden);
    hidden = hidden * at::sigmoid(hidden * sharpness[l]) / 1.1;
  }
  return apply_linear(weights_, std::to_string(kHiddenLayers + 1), hidden);
}

Tensor LatentOde::advance(const Tensor& history, double fraction) const {
  const double h = fraction;
  const Tensor z = history.select(1, -1);
  const Tensor k1 = velocity(z);
  Tensor next;
  if (shape_.rule == RungeKutta::kClassical) {
    const Tensor k2 = velocity(z.add(k1, h / 2));
    const Tensor k3 = velocity(z.add(k2, h / 2));
    next = z.add((k1 + velocity(z.add(k3, h))).add(k2 + k3, 2), h / 6);
  } else {
    const Tensor k2 = velocity(z.add(k1, h / 3));
    const Tensor k3 = velocity(z.add(k2.sub(k1, 1. / 3), h));
    next = z.add((k1 + velocity(z.add(k1 - k2 + k3, h))).add(k2 + k3, 3), h / 8);
  }
  return shape_.memory == 0 ? next : at::addmm(next, history.flatten(1), weights_.at("memory").t(), 1, h);
}

Tensor LatentOde::window_error(const Tensor& states, int64_t given, const Tensor& restarts) const {
  Tensor history = states.slice(1, 0, given);
  Tensor error = at::zeros({}, states.options());
  for (int64_t t = given; t < states.size(1); ++t) {
    const Tensor next = advance(history, 1);
    error = error + at::mse_loss(next, states.select(1, t), at::Reduction::Sum);
    history = shifted_in(history, next);
    if (restarts.defined()) history = at::where(restarts[t], states.slice(1, t + 1 - given, t + 1), history);
  }
  return error;
}

double restart_chance(double base, double epoch) {
  const double chance = std::pow(base, 2 + std::floor(epoch / 10));
  return chance < 1e-3 ? 0 : chance;
}

}  // namespace fieldcast::marble
