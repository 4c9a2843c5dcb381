#pragma once

#include "jobs/findings.h"
#include "jobs/steady/parts.h"

namespace fieldcast::steady {

/// How each case scored.
struct Marks {
  Tensor errors;   ///< [cases, 3, methods, targets], from `errors_of`
  Tensor covered;  ///< [cases, intervals, targets]: the share of the points inside each of `kIntervals`
  Tensor outside;  ///< [cases]: 1 if unlike those of the fit
};

/// What a report shows of an evaluation with this `result`.
Findings findings_of(const SteadyModel& model, const SteadyParts& parts, const Cases& cases, const Marks& marks,
                     const Json& result);

}  // namespace fieldcast::steady
