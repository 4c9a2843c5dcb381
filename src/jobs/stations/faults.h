// Finds stuck and spiking sensors by their neighbours. A reading's verdict never depends on a later reading.
#pragma once

#include "data/stations/places.h"

namespace fieldcast::stations {

/// How far a variable's readings may stray from their neighbours' median, in its own units.
struct Limits {
  double below = 0, above = 0;  ///< 0 for no limit
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Limits, below, above)

/// Each reading beside the latest readings of the nearest other sites, up to one step old.
struct Comparison {
  Tensor strays;  ///< [R] float32, its anomaly less their median anomaly; NaN with too few neighbours
  Tensor levels;  ///< [R] float32, their median value, less the variable's first
  int64_t step = 0;

  /// `anomalies` are [R] float64. `doubt` [S, V] is the deviation of the error in each sensor's climate, and what that
  /// could explain is taken off the strays.
  static Comparison make(const Readings& readings, const Tensor& anomalies, const Places& sites, const Tensor& doubt,
                         int64_t step);

  [[nodiscard]] std::vector<Limits> limits(const Readings& readings) const;
  /// [R] bool. Notes the sensors at fault.
  [[nodiscard]] Tensor faults(const Readings& readings, const std::vector<Limits>& limits, Observer& observer) const;
};

}  // namespace fieldcast::stations
