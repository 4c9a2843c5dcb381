#include "data/sphere.h"

#include <numbers>

namespace fieldcast {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr double kSteps = 1 << 30;    // in a turn; angles in one step are equal
constexpr double kCrowdedRing = 0.5;  // the radius below which circles are thinned
constexpr double kSpacing = 0.5;      // along such a circle, of its distance to the next

// The same number for equal keys, counting from 0.
Tensor ranks(const Tensor& keys) { return std::get<1>(at::_unique(keys, true, true)); }

}  // namespace

Tensor on_sphere(const Tensor& longitudes, const Tensor& latitudes, double least_ring) {
  // The cosine of a rounded right angle is not quite 0.
  const Tensor ring = at::threshold(latitudes.cos(), 1e-7, 0).clamp_min(least_ring);
  return at::cat({ring * longitudes.cos(), ring * longitudes.sin(), latitudes.sin()}, -1);
}

Tensor angles_of(const Tensor& places) {
  return at::stack({at::atan2(places.select(1, 1), places.select(1, 0)),
                    at::atan2(places.select(1, 2), places.slice(1, 0, 2).norm(2, 1))},
                   1);
}

Tensor uncrowded(const Tensor& places) {
  const Tensor steps = (angles_of(places) * (kSteps / kTurn)).round();
  const auto [rows, row] = at::_unique(steps.select(1, 1), true, true);
  const Tensor gaps = at::constant_pad_nd(rows.diff(), {1, 1}, kSteps);
  const Tensor nearest_row = at::minimum(gaps.slice(0, 1), gaps.slice(0, 0, -1));
  const Tensor rings = (rows * (kTurn / kSteps)).cos();
  const Tensor thin = (rings < kCrowdedRing) & (nearest_row < kSteps);
  const Tensor sectors = at::where(thin, (rings * kSteps / (kSpacing * nearest_row)).ceil().clamp(1, kSteps), kSteps);
  const Tensor sector = (steps.select(1, 0).remainder(kSteps) * sectors.take(row) / kSteps).to(at::kLong);

  const int64_t count = places.size(0);
  Tensor cell = ranks(sector * count + row);
  for (const Tensor& further : places.slice(1, 3).unbind(1)) cell = ranks(cell * count + ranks(further));
  const Tensor all = at::arange(count);
  return indices_where(at::full({count}, count).scatter_reduce(0, cell, all, "amin").take(cell) == all);
}

}  // namespace fieldcast
