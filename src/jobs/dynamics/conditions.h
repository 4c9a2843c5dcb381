#pragma once

#include "data/clock.h"
#include "jobs/dynamics/drivers.h"

namespace fieldcast::dynamics {

/// The values that some runs have for a model's drivers. Times are in the runs' own units.
class Conditions {
 public:
  /// Takes what the runs have. Throws `InputError` only for other units than the model's.
  Conditions(Drivers drivers, const Runs& runs, Clock clock, const TimeStep& step);

  /// Adds the series of a forcing file, which replace the runs' own over the times that they span. `starts` [runs] are
  /// the times at which the forecasts of `runs` begin.
  void add_forcing(const Dataset& file, const Runs& runs, const Tensor& starts, Observer& observer);
  /// The same for one run, from values [T, forcings] at times [T] in the runs' units.
  void add_samples(int64_t run, const Tensor& times, const Tensor& values);

  /// Throws `InputError` unless each run has all the parameters, and forcing from `firsts` to `lasts` [runs]. `remedy`
  /// is for forcing that falls short. Notes the gaps that are bridged, and the values outside the training range.
  void check(const Tensor& firsts, const Tensor& lasts, const std::string& remedy, Observer& observer) const;
  /// The same from the first frame to the last of those `present` [runs, T], but for the last step.
  void check_frames(const Tensor& times, const Tensor& present, const std::string& remedy, Observer& observer) const;

  /// [B, steps or 1, C] float32, for runs [B] from `skipped` steps after times [B]. A value that is lacking counts as
  /// the usual one.
  [[nodiscard]] Tensor drives(const Tensor& runs, const Tensor& times, int64_t steps, int64_t skipped = 0) const;
  /// The parameters over (run), and the forcing over (run, time) at times [runs, T].
  [[nodiscard]] std::vector<Array> arrays(const Tensor& times) const;

 private:
  /// One forcing in one run. Straight lines join the samples, and the outer ones hold.
  struct Series {
    std::map<double, double> samples;  ///< by time
    std::vector<double> gaps;          ///< the times whose values are missing

    [[nodiscard]] double at(double time, double slack) const;
    /// From times and values [T], with NaN for a missing value.
    void overwrite(const Tensor& times, const Tensor& values);
  };

  void check_parameters(Observer& observer) const;
  /// [B, S, forcings] for runs [B] at times [B, S].
  [[nodiscard]] Tensor forcing_at(const Tensor& runs, const Tensor& times) const;

  Drivers drivers_;
  Clock clock_;
  TimeStep step_;
  std::string source_, forcing_source_;
  Tensor labels_;
  Tensor parameters_;                        ///< [runs, parameters + constants]; NaN where lacking
  std::vector<std::vector<Series>> series_;  ///< by forcing and run
};

}  // namespace fieldcast::dynamics
