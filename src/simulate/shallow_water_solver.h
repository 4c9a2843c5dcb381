#pragma once

#include "simulate/spherical_harmonics.h"

namespace fieldcast {

/// In units of the planet's radius, and any unit of time.
struct WaterLayer {
  double rotation, gravity, depth, hyperviscosity;
};

/// ∂u/∂t + u·∇u + 2Ω sin θ k×u + g∇h + ν∇⁴u = 0 and ∂h/∂t + ∇·((H + h) u) + ν∇⁴h = 0, for flows that are mirrored in
/// the equator. Products are taken on a grid that is half as fine again, so they have no aliases. Steps are those of
/// Ascher, Ruuth and Spiteri's second-order scheme, with all the linear terms implicit.
class ShallowWaterSolver {
 public:
  /// Spectra as spherical_harmonics.h has them: `flow` of its orthonormal flows, and `height` of a mirrored scalar.
  struct State {
    Tensor flow, height;

    [[nodiscard]] State plus(const State& other, double factor) const {
      return {flow.add(other.flow, factor), height.add(other.height, factor)};
    }
  };

  /// It keeps the degrees that a grid of `longitudes`, a multiple of 8, and half as many latitudes can hold.
  ShallowWaterSolver(const WaterLayer& layer, int64_t longitudes, double step, at::ScalarType precision);

  /// The northern half of the grid for products, in radians: [latitudes, 1, 1], and [longitudes] from −π to π.
  [[nodiscard]] Tensor latitudes() const { return grid_.sines.slice(0, 0, rows_).asin().view({-1, 1, 1}); }
  [[nodiscard]] Tensor longitudes() const;

  /// Eastward speeds [latitudes, runs, 1] on that grid, with the heights of mean 0 that balance them, plus `bump`
  /// [latitudes, 1, longitudes].
  [[nodiscard]] State balanced(const Tensor& speeds, const Tensor& bump) const;
  [[nodiscard]] State advanced(State state, int64_t steps) const;
  /// Height and vorticity [2, runs, latitudes, longitudes] on the whole Gauss grid, from the north and from longitude
  /// 0.
  [[nodiscard]] Tensor fields(const State& state) const;

 private:
  /// What the products add to the rates of change, with `coriolis` added to the vorticity.
  [[nodiscard]] State tendency(const State& state, const Tensor& coriolis = {}) const;
  /// The state after an implicit stage of the linear terms.
  [[nodiscard]] State solved(const State& known) const;
  void prepare_stages(const LegendreTables& tables, const Tensor& to_flow);

  WaterLayer layer_;
  int64_t longitudes_, rows_, orders_;
  double step_;
  at::ScalarType precision_;
  GaussLatitudes grid_;
  OrderMatrices to_velocity_, to_vorticity_, to_height_, from_force_, from_flux_, from_scalar_;
  OrderMatrices shown_height_, shown_vorticity_, implicit_flow_;
  Tensor slope_;  ///< −i √q [m, even n, 1], which takes a scalar to its force and a flux to its convergence
  Tensor height_damping_;
};

}  // namespace fieldcast
