#pragma once

#include "baselines/components.h"
#include "jobs/dynamics/workload.h"

namespace fieldcast::dynamics {

/// What the linear model makes of some starts.
struct Appraisal {
  Tensor doubts;  ///< [B, V]: the mean variance that the last frame's readings leave in the field
  Tensor paces;   ///< [B]: the mean square of the change in the first step
};

/// The methods that a user has without a network. Each forecast is [B, leads, Q, V], scaled.
struct Classical {
  Climatology climatology;
  Components basis;  ///< of departures from the climatology
  Autoregression linear;

  /// The climatology and a basis of up to `rank` from the `usable` frames, with no step yet, and all frames' codes.
  static std::pair<Classical, Tensor> reduced(const Workload& work, const Tensor& usable, int64_t rank);
  /// On the training frames, with the rank, the ridge and the coupling that validate best.
  static Classical fit(const Workload& work);
  /// On all frames, with this one's choices.
  [[nodiscard]] Classical refitted(const Workload& work) const;

  [[nodiscard]] Tensor climatology_forecast(const Survey& survey, const Query& query) const;
  /// The last frame, kriged into its gaps and to other points.
  [[nodiscard]] Tensor persistence_forecast(const Survey& survey, const Given& given, const Query& query) const;
  /// The linear model's states [B, history, rank].
  [[nodiscard]] Tensor states_of(const Survey& survey, const Given& given) const;
  /// Its forecast, from states [B, leads, rank].
  [[nodiscard]] Tensor fields_of(const Survey& survey, const Tensor& future, const Query& query) const;
  [[nodiscard]] Appraisal appraise(const Survey& survey, const Given& given) const;
};

}  // namespace fieldcast::dynamics
