// From questions to each method's answer, and from those to distributions. W counts the variables asked for.
#pragma once

#include "jobs/stations/distribution.h"
#include "jobs/stations/parts.h"

namespace fieldcast::stations {

/// N places and times. Each uses the readings up to and including its cutoff.
struct Questions {
  Places sites;
  Tensor site, time, cutoff;  ///< [N] int64
};

/// Scaled float32.
struct Answers {
  std::vector<int64_t> variables;
  Tensor leads;       ///< [N] int64, steps since the last reading before the cutoff; -1 if it is beyond the horizon
  Tensor means;       ///< [N, W, methods]
  Tensor quantiles;   ///< [N, W, levels], the default network's
  Tensor readings;    ///< [N, W], of the question's own site, time and variable; mostly NaN
  Tensor scales;      ///< [N, W], the regression's
  Tensor doubts;      ///< [N, W], of the climate at a site without a past
  Tensor situations;  ///< [N, W] int64
  Tensor floors;      ///< [N, W]

  /// [N] int64: the method that the model lets answer each question.
  [[nodiscard]] Tensor chosen(const StationsParts& parts, int64_t w) const;
  /// Of each question by its own of `methods` [N].
  [[nodiscard]] Distributions by(const StationsParts& parts, int64_t w, const Tensor& methods) const;
};

/// The answers also have, after the `variables`, any east parts of directions that those lack.
/// [N] int64, as `Answers::leads`.
Tensor leads_of(const Survey& survey, const Record& record, const Tensor& time, const Tensor& cutoff);

Answers answer(const StationsParts& parts, const Record& record, const Questions& questions,
               const std::vector<int64_t>& variables);

}  // namespace fieldcast::stations
