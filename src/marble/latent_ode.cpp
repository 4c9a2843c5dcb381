#include "marble/latent_ode.h"

#include "data/roll_out.h"
#include "marble/latent_map.h"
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
  const int64_t inputs = d + shape.drive_size;
  if (shape.velocity == Velocity::kMlp) {
    for (int64_t l = 1; l <= kHiddenLayers + 1; ++l) {
      add_linear(weights_, std::to_string(l), l == 1 ? inputs : shape.width, l > kHiddenLayers ? d : shape.width,
                 random);
    }
    weights_["beta"] = at::full({kHiddenLayers}, 0.5, at::kFloat);
  } else {
    for (const char* factor : {"P", "Q"}) {
      add_linear(weights_, factor, inputs, shape.width, random);
      weights_[std::string("b_") + factor].zero_();
    }
    weights_["W_L"] = at::zeros({d, inputs}, at::kFloat);
    weights_["b_L"] = at::zeros({d}, at::kFloat);
    weights_["W"] = at::zeros({d, shape.width}, at::kFloat);
    if (shape.rates > 0) weights_["rates"] = at::zeros({d, shape.rates * d}, at::kFloat);
  }
  if (shape.memory > 0) weights_["memory"] = at::zeros({d, shape.memory * d}, at::kFloat);
  if (shape.coupling.added > 0)
    weights_["coupling"] = at::zeros({d, shape.coupling.size(shape.memory * d)}, at::kFloat);
}

void LatentOde::imitate(const Tensor& map) {
  const int64_t d = shape_.code_size;
  const int64_t states = shape_.memory * d;
  weights_.at("W_L").slice(1, 0, d).copy_(tame_logarithm(map.narrow(0, states - d, d).t()));
  const Tensor undriven = at::zeros({states, shape_.drive_size}, map.options());
  // The step is now affine in the drift b and in the history. Probing it gives both maps.
  const Tensor identity = at::eye(d, map.options());
  const Tensor bias = weights_.at("b_L");
  weights_["b_L"] = identity;
  const Tensor by_drift = advance(at::zeros({d, shape_.memory, d}, map.options()), 1, undriven.slice(0, 0, d));
  weights_["b_L"] = bias;
  const Tensor by_history = advance(at::eye(states, map.options()).view({-1, shape_.memory, d}), 1, undriven);
  weights_.at("memory").copy_((map.slice(0, 0, states) - by_history).t());
  if (shape_.coupling.added > 0) weights_.at("coupling").copy_(map.slice(0, states, -1).t());
  bias.copy_(std::get<0>(at::linalg_solve_ex(by_drift.t(), map[-1])).nan_to_num(0, 0, 0));
}

Tensor LatentOde::velocity(const Tensor& states, const Tensor& drive) const {
  const Tensor inputs = shape_.drive_size > 0 ? at::cat({states, drive}, 1) : states;
  if (shape_.velocity == Velocity::kQuadratic) {
    const Tensor products = apply_linear(weights_, "P", inputs) * apply_linear(weights_, "Q", inputs);
    const Tensor sum = at::addmm(apply_linear(weights_, "L", inputs), products, weights_.at("W").t());
    if (shape_.rates == 0) return sum;
    const Tensor scaled = drive.slice(1, 0, shape_.rates).unsqueeze(2) * states.unsqueeze(1);
    return at::addmm(sum, scaled.flatten(1), weights_.at("rates").t());
  }
  const Tensor sharpness = at::softplus(weights_.at("beta"));
  Tensor hidden = inputs;
  for (int64_t l = 0; l < kHiddenLayers; ++l) {
    hidden = swish(apply_linear(weights_, std::to_string(l + 1), hidden), sharpness[l]);
  }
  return apply_linear(weights_, std::to_string(kHiddenLayers + 1), hidden);
}

Tensor LatentOde::advance(const Tensor& history, double fraction, const Tensor& drive) const {
  const auto g = [&](const Tensor& states) { return velocity(states, drive); };
  const double h = fraction;
  const Tensor z = history.select(1, -1);
  const Tensor k1 = g(z);
  Tensor next;
  if (shape_.rule == RungeKutta::kClassical) {
    const Tensor k2 = g(z.add(k1, h / 2));
    const Tensor k3 = g(z.add(k2, h / 2));
    next = z.add((k1 + g(z.add(k3, h))).add(k2 + k3, 2), h / 6);
  } else {
    const Tensor k2 = g(z.add(k1, h / 3));
    const Tensor k3 = g(z.add(k2.sub(k1, 1. / 3), h));
    next = z.add((k1 + g(z.add(k1 - k2 + k3, h))).add(k2 + k3, 3), h / 8);
  }
  if (shape_.memory == 0) return next;
  const Tensor flat = history.flatten(1);
  next = at::addmm(next, flat, weights_.at("memory").t(), 1, h);
  if (shape_.coupling.added == 0) return next;
  return at::addmm(next, shape_.coupling.terms(flat, drive), weights_.at("coupling").t(), 1, h);
}

Tensor LatentOde::window_error(const Tensor& states, int64_t given, const Tensor& restarts,
                               const Tensor& drives) const {
  Tensor history = states.slice(1, 0, given);
  Tensor error = at::zeros({}, states.options());
  for (int64_t t = given; t < states.size(1); ++t) {
    const Tensor next = advance(history, 1, drive_at(drives, t - 1));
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
