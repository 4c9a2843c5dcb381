#include "simulate/shallow_water_solver.h"

#include <numbers>

namespace fieldcast {
namespace {

constexpr c10::complex<double> kI(0, 1);
constexpr double kGamma = 1 - 1 / std::numbers::sqrt2;  // the first stage's share of a step
constexpr double kDelta = 1 - 1 / (2 * kGamma);

Tensor even(const Tensor& all, int64_t axis) { return all.slice(axis, 0, {}, 2); }

// From a flow's spectrum, whose even entries have none.
Tensor vorticity_table(const LegendreTables& tables) {
  Tensor table = tables.scalars * (tables.degrees * (tables.degrees + 1)).sqrt().mT();
  even(table, 2).zero_();
  return table;
}

}  // namespace

ShallowWaterSolver::ShallowWaterSolver(const WaterLayer& layer, int64_t longitudes, double step,
                                       at::ScalarType precision)
    : layer_(layer),
      longitudes_(longitudes),
      rows_(3 * longitudes / 8),
      orders_(longitudes / 2 - 1),
      step_(step),
      precision_(precision),
      grid_(2 * rows_) {
  const LegendreTables tables(orders_ - 1, grid_.sines.slice(0, 0, rows_));
  const Tensor weights = 2 * grid_.weights.slice(0, 0, rows_);
  const Tensor to_flow = tables.flows.mT() * weights.repeat(2);
  to_velocity_ = {tables.flows, precision};
  to_vorticity_ = {vorticity_table(tables), precision};
  to_height_ = {even(tables.scalars, 2), precision};
  from_force_ = {to_flow, precision};
  from_flux_ = {even(to_flow, 1), precision};
  from_scalar_ = {even(tables.scalars, 2).mT() * weights, precision};
  const LegendreTables shown(orders_ - 1, GaussLatitudes(longitudes / 2).sines);
  shown_height_ = {even(shown.scalars, 2), precision};
  shown_vorticity_ = {vorticity_table(shown), precision};
  prepare_stages(tables, to_flow);
}

// A stage of length τ solves (1 + τ L) x = known. The height's own equation is diagonal, so it is eliminated.
void ShallowWaterSolver::prepare_stages(const LegendreTables& tables, const Tensor& to_flow) {
  const double tau = kGamma * step_;
  const Tensor q = tables.degrees * (tables.degrees + 1);
  const Tensor height_damping = 1 / (1 + tau * layer_.hyperviscosity * even(q, 1).square());
  const Tensor diagonal = 1 + tau * layer_.hyperviscosity * (q - 1).square();  // a vector's Laplacian is 1 − q
  even(diagonal, 1).add_(even(q, 1) * height_damping, tau * tau * layer_.gravity * layer_.depth);
  // The Coriolis force turns (u, i v) into −i f (i v, u).
  const Tensor f = 2 * layer_.rotation * latitudes().sin().view({-1, 1}).repeat({2, 1});
  const Tensor turn = at::bmm(to_flow, f * tables.flows.roll(rows_, 1));
  const Tensor inverse = at::linalg_inv(at::complex(at::diag_embed(diagonal.squeeze(2)), tau * turn));
  implicit_flow_ = {inverse * (tables.degrees < orders_), precision_};
  slope_ = (even(q, 1).sqrt() * -kI).to(c10::toComplexType(precision_));
  height_damping_ = height_damping.to(slope_.dtype());
}

Tensor ShallowWaterSolver::longitudes() const {
  return at::fft_fftfreq(4 * rows_, 1, at::kDouble) * (2 * std::numbers::pi);
}

// u·∇u = ζ k×u + ∇(u²/2).
ShallowWaterSolver::State ShallowWaterSolver::tendency(const State& state, const Tensor& coriolis) const {
  const Tensor velocity = to_velocity_(state.flow);
  velocity.slice(1, rows_).mul_(-kI);
  const Tensor both = around_circles(velocity, 4 * rows_);
  const Tensor u = both.slice(0, 0, rows_);
  const Tensor v = both.slice(0, rows_);
  const Tensor vorticity = around_circles(to_vorticity_(state.flow), 4 * rows_);
  if (coriolis.defined()) vorticity.add_(coriolis);
  const Tensor height = around_circles(to_height_(state.height), 4 * rows_);
  const auto vector_of = [&](const Tensor& east, const Tensor& north, c10::complex<double> factor) {
    return at::cat({by_order(east, orders_), by_order(north, orders_).mul_(factor)}, 1);
  };
  const Tensor flow = from_force_(vector_of(vorticity * v, vorticity * u, -kI));
  even(flow, 1).addcmul_(slope_, from_scalar_(by_order((u * u).addcmul_(v, v), orders_)), 0.5);
  return {flow, from_flux_(vector_of(height * u, height * v, kI)).mul_(slope_)};
}

ShallowWaterSolver::State ShallowWaterSolver::solved(const State& known) const {
  const double tau = kGamma * step_;
  const Tensor forced = known.flow.clone();
  even(forced, 1).addcmul_(slope_ * height_damping_, known.height, tau * layer_.gravity);
  const Tensor flow = implicit_flow_(forced);
  return {flow, at::addcmul(known.height, slope_, even(flow, 1), tau * layer_.depth).mul_(height_damping_)};
}

ShallowWaterSolver::State ShallowWaterSolver::advanced(State state, int64_t steps) const {
  for (int64_t step = 0; step < steps; ++step) {
    const State first = tendency(state);
    const State known = state.plus(first, kGamma * step_);
    const State middle = solved(known);
    // The first stage moved the state by γ dt times the linear terms at its end.
    state = solved(state.plus(first, kDelta * step_)
                       .plus(tendency(middle), (1 - kDelta) * step_)
                       .plus(middle.plus(known, -1), (1 - kGamma) / kGamma));
  }
  return state;
}

ShallowWaterSolver::State ShallowWaterSolver::balanced(const Tensor& speeds, const Tensor& bump) const {
  const Tensor east = speeds.to(precision_).expand({-1, -1, 4 * rows_});
  const Tensor flow = from_force_(by_order(at::cat({east, at::zeros_like(east)}), orders_));
  const Tensor force = tendency({flow, at::zeros_like(even(flow, 1))}, 2 * layer_.rotation * latitudes().sin()).flow;
  const Tensor height = even(force, 1) / (slope_ * -layer_.gravity);
  height[0][0].zero_();
  return {flow, height + from_scalar_(by_order(bump.to(precision_), orders_))};
}

Tensor ShallowWaterSolver::fields(const State& state) const {
  return at::stack({around_circles(shown_height_(state.height), longitudes_),
                    around_circles(shown_vorticity_(state.flow), longitudes_)})
      .transpose(1, 2);
}

}  // namespace fieldcast
