#pragma once

#include <span>

#include "base/tensors.h"
#include "fieldcast/readings.h"

namespace fieldcast {

/// [R] int64. A sensor is one variable at one site: site · variables + variable.
Tensor sensors_of(const Readings& readings);

/// The readings for which `keep` [R] is true. Sites and variables stay as they are.
Readings kept(const Readings& readings, const Tensor& keep);

/// The most usual time in seconds from one reading of a sensor to its next; 0 if no sensor reads twice.
int64_t usual_step(const Readings& readings);

/// Each sensor's values in order of time.  No answer depends on a reading that
/// is later than the time asked for, not even by rounding.
class Series {
 public:
  /// `values` [R] float64 stand in for the readings' own.
  Series(const Readings& readings, const Tensor& values);

  /// The steps from `first` up to `stop`, counted back from a time: step 0 ends at that time and includes it.
  struct Window {
    int64_t first, stop;
  };
  /// The mean in each window, or NaN.
  void means(int64_t sensor, int64_t time, int64_t step, std::span<const Window> windows, float* to) const;
  /// The mean over the step that ends at `time`, or NaN.
  [[nodiscard]] float during(int64_t sensor, int64_t time, int64_t step) const;
  /// The last value up to `time`, or NaN.
  [[nodiscard]] float latest(int64_t sensor, int64_t time) const;

 private:
  [[nodiscard]] int64_t count_until(int64_t sensor, int64_t time) const;
  [[nodiscard]] double sum_of(int64_t sensor, int64_t first, int64_t stop) const;

  std::vector<int64_t> starts_, times_;
  std::vector<double> sums_;  ///< running, within each sensor
};

}  // namespace fieldcast
