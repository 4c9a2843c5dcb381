#pragma once

#include "data/pieces.h"
#include "fieldcast/dynamics.h"
#include "jobs/dynamics/matching.h"
#include "jobs/dynamics/parts.h"

namespace fieldcast::dynamics {

/// A request for forecasts, checked and in a model's terms.
struct Outset {
  Matched matched;
  Clock clock;
  std::vector<double> leads;  ///< in steps
  Domain domain;              ///< that is asked for
  Tensor starts;              ///< [runs]: each one's last frame with readings
  Tensor start_times;         ///< [runs]
  Tensor valid;               ///< [runs, leads]: the times of the forecasts

  static Outset prepare(const DynamicsParts& parts, const Runs& given, const ForecastRequest& request,
                        Observer& observer);

  /// Some of the domain's points. They remember their kriging weights, so they are for one thread.
  [[nodiscard]] Sites sites(const Space& space, IndexRange points) const;
  /// What the runs `first` to `stop` start from.
  [[nodiscard]] Given given(const DynamicsParts& parts, int64_t first, int64_t stop, Observer& observer) const;
};

Matched match_runs(const DynamicsParts& parts, const Runs& runs, bool same_step, Observer& observer);

/// A lead within rounding of a whole step is that step. Throws `InputError`, naming `text`, for one out of range.
double checked_lead(double lead, const std::string& text);
void note_horizon(const DynamicsParts& parts, double lead, Observer& observer);

/// Throws `InputError` unless all are.
void require_finite(const Tensor& means);
/// [B, 1, Q, V]. A query is masked where the nearest training point was, unless its run has a reading as near.
Tensor masked_at(const Survey& survey, const Given& given, const Sites& sites);

}  // namespace fieldcast::dynamics
