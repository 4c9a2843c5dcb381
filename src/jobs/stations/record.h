// Readings made ready to be looked at from any moment. Sizes: B scenes, and C channels of a sensor's past.
#pragma once

#include "data/stations/series.h"
#include "jobs/stations/survey.h"

namespace fieldcast::stations {

/// The last three steps, and the means over two longer spells.
constexpr std::array<Series::Window, 5> kWindows{{{0, 1}, {1, 2}, {2, 3}, {0, 7}, {0, 30}}};
constexpr int64_t kChannels = kWindows.size();

/// All that may be known at each of some moments. Values are scaled float32, and NaN is missing.
struct Scenes {
  Tensor times;      ///< [B] int64
  Tensor anomalies;  ///< [B, S, V, C]
  Tensor values;     ///< [B, S, V], of the last step
  Tensor doubt;      ///< [B, S, V], of the climate that the anomalies depart from
};

struct Record {
  /// `readings` have the survey's variables and are sound.
  Record(const Survey& survey, const Readings& readings);

  Places sites;
  int64_t step;
  Tensor doubt, noise;    ///< [S, V] float32
  Tensor times;           ///< the distinct times of readings, rising
  Tensor step_ends;       ///< the last of them in each step
  Tensor first_negative;  ///< [V] int64, the time of each variable's first reading below 0
  PointIndex all_sites;
  std::vector<PointIndex> by_variable;
  Series values, anomalies;

  [[nodiscard]] Scenes scenes(const Tensor& moments) const;
  /// [Q, V] float32: a series' means at `at_sites` [Q], over the steps that end at `moments` [Q].
  [[nodiscard]] Tensor during(const Series& series, const Tensor& at_sites, const Tensor& moments) const;
  static constexpr int64_t stencil_size() { return 16; }

 private:
  struct Usual;
  Record(const Survey& survey, const Readings& readings, const Usual& usual);
};

/// The readings of the survey's variables, under its numbers and times, and with directions in parts.
/// Throws `InputError` for other units.
Readings matched(const Survey& survey, const Readings& given, Observer& observer);

/// Matched readings, less those of stuck and spiking sensors.
Readings screened(const Survey& survey, const Readings& readings, Observer& observer);

}  // namespace fieldcast::stations
