// What is usual at each place, season and hour. Everything after this works on the departures from it, which keeps a
// network from learning the training stations' own offsets by heart.
//
// Sizes here and in the rest of the job: S sites, V variables, T terms of a cycle, R readings.
#pragma once

#include "baselines/site_kriging.h"

namespace fieldcast::stations {

/// Time in steps. A time counts as the step that it falls in. With steps of months, all times within a model are those
/// of `on_even_months`.
struct Cadence {
  int64_t step = 1;             ///< seconds
  int64_t phase = 0;            ///< a time at which a step begins
  std::vector<double> periods;  ///< of the cycles, in days

  /// For readings at real times. `step` 0 takes their own.
  static Cadence fit(const Readings& readings, int64_t step);

  /// Real times [N] int64 as the model counts them.
  [[nodiscard]] Tensor own_times(const Tensor& times) const;
  /// One of the model's times as an ISO time.
  [[nodiscard]] std::string stamp(int64_t time) const;

  [[nodiscard]] Tensor step_of(const Tensor& times) const { return (times - phase).floor_divide(step); }
  /// [..., T] float64: 1, and each cycle's sine and cosine.
  [[nodiscard]] Tensor terms(const Tensor& times) const;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Cadence, step, phase, periods)

/// One variable's climate at some places.
struct Normals {
  Tensor coefficients;  ///< [Q, T] float64, of `Cadence::terms`
  Tensor doubt;         ///< [Q] float64, the deviation of their error; 0 at a known site
  Tensor noise;         ///< [Q] float64, how far the site strays from its neighbours; 1 is usual
};

struct Climate {
  Places sites;
  Tensor common;  ///< [V, T] float64, in the readings' units
  Tensor local;   ///< [S, V, T] float64, each site's addition; NaN where it has too few readings
  Tensor noise;   ///< [S, V] float64
  Tensor doubt;   ///< [V] float64, the deviation of the error at a site that is left out
  Tensor trends;  ///< [V, F, T] float64, the additions' regression on position and covariates
  std::vector<std::vector<Covariance>> carriers;  ///< for each variable, of what that leaves

  // From `index_sites`.
  Tensor residuals;               ///< [V, S, T]
  std::vector<PointIndex> known;  ///< for each variable, the sites that are not NaN

  /// `sites` are the readings'.
  static Climate fit(const Readings& readings, const Places& sites, const Cadence& cadence);
  void index_sites();

  [[nodiscard]] Normals at(const Places& places, int64_t variable, const Geometry& geometry) const;
};

/// [R] float64, the usual value of each reading, from the coefficients [S, V, T] of its sensor.
Tensor usual_values(const Readings& readings, const Tensor& coefficients, const Cadence& cadence);

}  // namespace fieldcast::stations
