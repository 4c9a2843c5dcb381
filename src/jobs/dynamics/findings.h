#pragma once

#include "jobs/dynamics/scores.h"
#include "jobs/findings.h"

namespace fieldcast::dynamics {

/// Watches an exam being scored, and then says what a report shows of it.
class Examiner {
 public:
  /// All three must outlive it.
  Examiner(const DynamicsParts& parts, const Runs& runs, const Matched& matched);

  void add(const Marks& marks);
  /// `result` is the exam's `report`.
  [[nodiscard]] Findings findings(const Exam& exam, const Json& result) const;

 private:
  [[nodiscard]] std::string name_of(int64_t start) const;
  [[nodiscard]] Items forecasts(int64_t v) const;
  /// One for each variable.
  [[nodiscard]] std::vector<Exhibit> exhibits(Exam exam, int64_t start, const Sketch& sketch, int64_t times) const;

  const DynamicsParts& parts_;
  const Runs& runs_;
  const Matched& matched_;
  std::vector<Tensor> starts_;   ///< [B] for each trial
  std::vector<Tensor> squares_;  ///< [1 + methods, B, V] for each trial: summed after the start, the model's first
  std::vector<Tensor> counts_;   ///< [B, V] for each trial: of those readings
  Tensor inside_, readings_;     ///< [intervals, V] and [V], after the start
};

}  // namespace fieldcast::dynamics
