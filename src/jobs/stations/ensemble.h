#pragma once

#include "jobs/stations/hybrid.h"

namespace fieldcast::stations {

/// Tasks that are calibrated apart.
enum Task : uint8_t { kInterpolation, kForecast, kCrossVariable, kTasks };

/// [N, V] int64: each query's entry in a flattened table [tasks, V].
Tensor task_cells(const Evidence& evidence);

/// Networks whose outputs are averaged, and how far validation says to trust them.
struct Ensemble {
  std::vector<Hybrid> members;
  Tensor trust;         ///< [tasks, V], the factor on the shifts
  Tensor lower, upper;  ///< [tasks, V], the factors on the quantiles' distances below and above the median

  [[nodiscard]] std::vector<omnifield::Latents> encode(const Scenes& scenes, const Places& sites) const;
  /// The members' mean, on the CPU.
  [[nodiscard]] Correction uncalibrated(const std::vector<omnifield::Latents>& latents, const Places& places,
                                        const Evidence& evidence) const;
  [[nodiscard]] Correction calibrated(const Correction& correction, const Evidence& evidence) const;

  /// Sets the factors from held-back errors [N, V] of the regression, where NaN is unknown, and their `cells` from
  /// `task_cells`. `independent` counts each task's independent errors. Returns the mean over the cells of the share of
  /// the error that is left.
  double calibrate(const Correction& correction, const Tensor& errors, const Tensor& cells,
                   const std::array<double, kTasks>& independent);
};

}  // namespace fieldcast::stations
