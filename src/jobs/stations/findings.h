#pragma once

#include "jobs/findings.h"
#include "jobs/stations/exams.h"

namespace fieldcast::stations {

/// One exam of an evaluation, with what it was made from.
struct Sitting {
  const Exam& exam;
  const Readings& asked;
  int64_t lead;  ///< seconds
};

/// The leads in steps at which a report scores forecasts: the one asked for, and a few more up to the horizon.
std::vector<int64_t> reported_leads(const StationsParts& parts, int64_t lead);

/// What a report shows of exams with this `result`. Maps are made as the exams' answers were, from `record` alone.
/// `by_lead` has the results of forecasts at the `reported_leads`.
Findings findings_of(const StationsParts& parts, const Record& record, const std::vector<Sitting>& sittings,
                     const Json& result, const std::map<int64_t, Json>& by_lead);

}  // namespace fieldcast::stations
