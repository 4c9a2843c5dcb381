// Scoring: held-back readings, each method's error on them, and the choice among the methods.
#pragma once

#include "jobs/stations/answers.h"
#include "jobs/stations/targets.h"

namespace fieldcast::stations {

/// The latest readings that answers at `times` may use. The lead in seconds is rounded up to whole steps.
inline Tensor cutoffs_of(const Tensor& times, int64_t lead, int64_t step) {
  return times - (lead + step - 1) / step * step;
}

/// Every method's answers to one set of questions, and the truth.
struct Exam {
  std::string name;
  Answers answers;
  Tensor truth;  ///< [N, V] scaled float32; NaN where there is no reading

  Tensor sites, times;  ///< [N] int64

  /// Asks for the `readings`, or an even sample of at most `most` of their sites and times, `lead` seconds ahead.
  static Exam of_readings(std::string name, const StationsParts& parts, const Record& given, const Readings& readings,
                          int64_t lead, int64_t most);
  /// Asks for a sample of the targets after the survey's last time.
  static Exam of_targets(const StationsParts& parts, const Record& given, const Targets& targets, int64_t most);
};

/// Sets `parts.errors` and `parts.choice` from the exams of interpolation and of forecasts.
void choose_methods(StationsParts& parts, const Exam& interpolation, const Exam& forecast, bool fallback);

/// `scores`, by exam, variable and method, with `method`, `method_by_task` and `units`.
Json report(const StationsParts& parts, const std::vector<Exam>& exams, int64_t lead);

}  // namespace fieldcast::stations
