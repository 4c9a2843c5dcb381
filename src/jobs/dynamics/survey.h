#pragma once

#include "baselines/climatology.h"
#include "baselines/kriging.h"
#include "data/space.h"
#include "jobs/dynamics/drivers.h"

namespace fieldcast::dynamics {

/// Points in both the forms that models use.
struct Sites {
  Tensor unit;                              ///< [N, axes] float64, for the field
  Tensor places;                            ///< for distances
  std::shared_ptr<Kriging::Memory> memory;  ///< for points that one thread asks at again and again; else null

  Sites() = default;
  Sites(const Space& space, const Tensor& unit_points) : unit(unit_points), places(space.places(unit_points)) {}
  [[nodiscard]] int64_t count() const { return unit.size(0); }
};

/// What a model remembers of its data, whichever method answers.
struct Survey {
  std::vector<Variable> variables;
  Scaling scaling;
  Space space;
  TimeStep step;
  bool resampled = false;  ///< the training frames were at other times than the steps
  std::string time_units, calendar;
  Drivers drivers;
  Sites sites;       ///< the points with readings
  Kriging kriging;   ///< carries patterns from the sites to other points
  Sites mask_sites;  ///< all the points, if some stay missing in forecasts
  Tensor mask;       ///< [mask sites, V] bool

  /// Patterns [F, sites, V] at other points.
  [[nodiscard]] Tensor carried(const Tensor& patterns, const Sites& to) const {
    return kriging.interpolate(sites.places, patterns, to.places, to.memory.get());
  }
  [[nodiscard]] Climatology carried(const Climatology& climatology, const Sites& to) const {
    return {climatology.periods, carried(climatology.coefficients, to)};
  }
};

/// What forecasts start from.
struct Given {
  Sites sites;
  Tensor values;  ///< [B, history, N, V], scaled; NaN is missing
  Tensor days;    ///< [B, history]
  Tensor drives;  ///< [B, steps, C], from the start on

  /// With the points in the order that training gives its sites.
  [[nodiscard]] Given in_order(const Space& space) const {
    if (!space.sphere.sorted) return *this;
    const Tensor order = space.order_of(sites.unit);
    Given sorted = *this;
    sorted.sites = {space, sites.unit.index_select(0, order)};
    sorted.values = values.index_select(2, order);
    return sorted;
  }
};

/// What is asked for.
struct Query {
  Sites sites;
  std::vector<double> leads;  ///< in steps
  Tensor days;                ///< [B, leads]
};

}  // namespace fieldcast::dynamics
