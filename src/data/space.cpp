#include "data/space.h"

#include <algorithm>
#include <numbers>

#include "base/check.h"
#include "base/gradients.h"
#include "data/neighbours.h"
#include "data/sphere.h"

namespace fieldcast {
namespace {

constexpr double kCircle = 360;
constexpr double kRadiansPerDegree = std::numbers::pi / 180;
constexpr double kWidestCap = 15;  // degrees from a pole to the points that still cover it

Tensor distinct(const Tensor& values) { return std::get<0>(at::_unique(values, true)); }

// From 0 to 360, with the same digits whether it was written as −0.1 or as 359.9.
Tensor eastward(const Tensor& longitudes) {
  return with_slopes_of(at::round(longitudes.remainder(kCircle), 9).remainder(kCircle), longitudes);
}

void fit_longitude(const Tensor& values, bool on_grid, SpaceAxis& axis, Observer& observer) {
  const Tensor sorted = distinct(eastward(values));
  const Tensor gaps = sorted - sorted.roll(1);
  gaps[0].add_(kCircle);
  const auto widest = gaps.argmax().item<int64_t>();
  const double gap = as_number(gaps[widest]);
  // Scattered points leave gaps of about log(n) mean spacings.
  const auto count = static_cast<double>(sorted.size(0));
  const double usual = as_number(gaps.median());
  const bool regular = count_true((gaps - usual).abs() > 0.01 * usual) <= 1;
  const double widest_step = on_grid ? 1.5 : 2.5;  // a list of a grid's points may lack one of its longitudes
  axis.periodic =
      gap < (regular ? widest_step * usual : std::min(60., 3 * std::log(count) * kCircle / count)) && count > 2;
  axis.origin = axis.periodic ? 0 : as_number(sorted[widest]);
  axis.extent = axis.periodic ? kCircle : kCircle - gap;
  if (axis.periodic) observer.note(fmt::format("{} circles the globe, so it wraps", axis.name));
}

bool is_flat(const Tensor& values) {
  return as_number(values.max() - values.min()) <= 1e-12 * as_number(values.abs().max());
}

bool rises_evenly(const Tensor& values) {
  const Tensor steps = distinct(values).diff();
  return as_number(values[0]) == as_number(values.min()) && as_number(steps.max()) < 1.01 * as_number(steps.min());
}

}  // namespace

Space Space::fit(const Domain& domain, Observer& observer) {
  Space space;
  std::vector<double> steps;  // along each axis of a regular grid
  for (int64_t a = 0; a < std::ssize(domain.axes); ++a) {
    const Axis& given = domain.axes[a];
    const Tensor values = domain.points.select(1, a);
    SpaceAxis axis{given.role, given.name, given.units, as_number(values.min()), given.period, given.period > 0};
    if (is_flat(values)) {
      observer.note(fmt::format("{} is the same at every point, so the model does not use it", axis.name));
      continue;
    }
    if (axis.role == "lon" && !axis.periodic) {
      fit_longitude(values, !given.dimension.empty(), axis, observer);
    } else if (!axis.periodic) {
      axis.extent = as_number(values.max()) - axis.origin;
    }
    if (!given.dimension.empty())
      steps.push_back(static_cast<double>(distinct(values).size(0) - (axis.periodic ? 0 : 1)));
    axis.even = !given.dimension.empty() && rises_evenly(values);
    space.axes.push_back(axis);
  }
  if (space.axes.empty()) reject("all the points are at one place, and a field needs two at least");

  // A grid's spacing shows the scale of its field. Scattered points keep their own distances, unless the extents
  // differ so much that their units must.
  const auto [narrowest, widest] = std::ranges::minmax(space.axes, {}, &SpaceAxis::extent);
  for (size_t a = 0; a < space.axes.size(); ++a) {
    SpaceAxis& axis = space.axes[a];
    if (steps.size() == space.axes.size()) {
      axis.length = steps[a] / std::ranges::max(steps);
    } else if (widest.extent < 100 * narrowest.extent) {
      axis.length = axis.extent / widest.extent;
    }
  }
  return space;
}

Space Space::fit_on_sphere(const Domain& domain, Observer& observer) {
  Space space = fit(domain, observer);
  std::vector<SpaceAxis> axes = space.axes;
  std::ranges::stable_sort(axes, {},
                           [](const SpaceAxis& a) { return a.role == "lon" ? 0 : (a.role == "lat" ? 1 : 2); });
  if (axes.size() < 2 || axes[0].role != "lon" || axes[1].role != "lat") return space;
  SpaceAxis& lon = axes[0];
  SpaceAxis& lat = axes[1];
  // Any other period makes a channel or a torus.
  if (lat.periodic || (lon.periodic && lon.extent != kCircle)) return space;
  const bool polar = std::max(-lat.origin, lat.origin + lat.extent) >= 90 - kWidestCap;
  if (!lon.periodic && !polar && std::ranges::count(domain.axes, "", &Axis::dimension) == 0)
    return {space.axes, {.sorted = true}};
  if (lon.periodic) lon.origin = 0;
  const double widest_ring = std::cos(std::clamp(0., lat.origin, lat.origin + lat.extent) * kRadiansPerDegree);
  const double longest = std::max(lon.extent * widest_ring, lat.extent);
  lon.length = lon.extent * widest_ring / longest;
  lat.length = lat.extent / longest;
  space = {axes, {.radius = 1 / (longest * kRadiansPerDegree), .sorted = true}};

  const Tensor degrees = space.to_unit(domain, "").slice(1, 0, 2) * at::tensor({lon.extent, lat.extent}, at::kDouble);
  const Tensor at_pole = (degrees.select(1, 1) + lat.origin).abs() > 90 - 1e-4;
  if (const Tensor steps = distinct(degrees.select(1, 0).masked_select(at_pole)).diff(); steps.numel() > 0)
    space.sphere.pole = 4 * kSamePlace * longest / std::max(as_number(steps.min()), 0.1);
  return space;
}

std::pair<double, double> Space::latitudes_covered() const {
  const auto covered = [&](double end, double pole) {
    return axes[0].periodic && std::abs(end - pole) <= kWidestCap ? pole : end;
  };
  return {covered(axes[1].origin, -90), covered(axes[1].origin + axes[1].extent, 90)};
}

Tensor Space::order_of(const Tensor& unit) const {
  return sphere.sorted ? canonical_order(unit.flip(1)) : at::arange(unit.size(0));
}

Domain Space::placed(Domain domain, const std::string& source) const {
  if (std::ranges::any_of(domain.axes, &Axis::assumed)) domain.points = domain.points.clone();
  for (int64_t a = 0; a < std::ssize(domain.axes); ++a) {
    Axis& given = domain.axes[a];
    const auto axis = std::ranges::find(axes, given.role, &SpaceAxis::role);
    if (!given.assumed || axis == axes.end()) continue;
    const Tensor values = domain.points.select(1, a);
    const auto nodes = static_cast<double>(distinct(values).size(0));
    if (!axis->even || nodes < 2)
      reject("{} has no coordinates for {}, and the model's cannot stand in; add them", source, given.name);
    const double last = axis->periodic ? axis->extent * (nodes - 1) / nodes : axis->extent;
    values.mul_(last / as_number(values.max())).add_(axis->origin);
    given.period = axis->periodic ? axis->extent : 0;
    given.assumed = false;
  }
  return domain;
}

Tensor Space::to_unit(const Domain& domain, const std::string& source) const {
  std::vector<Tensor> columns;
  for (const SpaceAxis& axis : axes) {
    const auto given = std::ranges::find(domain.axes, axis.role, &Axis::role);
    if (given == domain.axes.end()) reject("{} has no coordinate {}, which the model needs", source, axis.name);
    if (axis.role != "lon" && axis.role != "lat" && !given->units.empty() && !axis.units.empty() &&
        given->units != axis.units) {
      reject("{}: {} is in '{}', and the model's was in '{}'; convert it", source, given->name, given->units,
             axis.units);
    }
    const Tensor values = domain.points.select(1, given - domain.axes.begin());
    Tensor offsets = (sphere.sorted && axis.role == "lon" ? eastward(values) : values) - axis.origin;
    if (axis.periodic) {
      offsets = offsets.remainder(axis.extent);
    } else if (axis.role == "lon") {
      const double half_gap = (kCircle - axis.extent) / 2;
      offsets = (offsets + half_gap).remainder(kCircle) - half_gap;
    }
    columns.push_back(offsets / axis.extent);
  }
  for (int64_t a = 0; a < std::ssize(domain.axes); ++a) {
    if (std::ranges::count(axes, domain.axes[a].role, &SpaceAxis::role) == 0 && !is_flat(domain.points.select(1, a))) {
      reject("{} varies along {}, which the model's data did not", source, domain.axes[a].name);
    }
  }
  return at::stack(columns, 1);
}

Tensor Space::places(const Tensor& unit) const {
  constexpr double kTurn = 2 * std::numbers::pi;
  std::vector<Tensor> columns;
  if (spherical()) {
    const auto angle = [&](int64_t a) {
      return (unit.narrow(1, a, 1) * axes[a].extent + axes[a].origin) * kRadiansPerDegree;
    };
    columns = (on_sphere(angle(0), angle(1), sphere.pole) * sphere.radius).unbind(1);
  }
  for (int64_t a = spherical() ? 2 : 0; a < std::ssize(axes); ++a) {
    const Tensor position = unit.select(1, a);
    if (axes[a].periodic) {
      columns.push_back((position * kTurn).sin() * (axes[a].length / kTurn));
      columns.push_back((position * kTurn).cos() * (axes[a].length / kTurn));
    } else {
      columns.push_back(position * axes[a].length);
    }
  }
  return at::stack(columns, 1);
}

int64_t Space::count_outside(const Tensor& unit) const {
  const Tensor outside = (unit - 0.5).abs() > 0.55;
  if (spherical()) {
    const auto [south, north] = latitudes_covered();
    const Tensor latitudes = unit.select(1, 1) * axes[1].extent + axes[1].origin;
    outside.select(1, 1).logical_and_((latitudes < south - 1e-6) | (latitudes > north + 1e-6));
  }
  return count_true(outside.any(1));
}

}  // namespace fieldcast
