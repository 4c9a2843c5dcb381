#pragma once

#include "base/random.h"
#include "fieldcast/readings.h"

namespace fieldcast::stations {

/// What validation keeps from training: some stations throughout, and all readings after a time.
struct Holdout {
  Tensor sites;       ///< [S] bool
  int64_t last_time;  ///< of training

  /// Takes about a share of each variable's stations, and a share of the times. Throws `InputError` for too few times.
  static Holdout choose(const Readings& readings, double stations, double times, const Random& random);

  /// [R] bool.
  [[nodiscard]] Tensor hides(const Readings& readings) const { return sites.index_select(0, readings.site); }
};

/// [S] int64: a number for each station, in order. A station that moved has several sites.
Tensor station_numbers(const Sites& sites);

}  // namespace fieldcast::stations
