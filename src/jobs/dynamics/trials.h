// Forecasts whose truth is known. They start from real frames and are judged on real frames, at whatever times.
#pragma once

#include "jobs/dynamics/matching.h"
#include "train/trainer.h"

namespace fieldcast::dynamics {

/// Which forecasts to try.
struct Exam {
  Tensor starts;  ///< frames
  int64_t history = 1;
  int64_t first_lead = 0;
  int64_t horizon = 0;
  std::optional<Moment> deadline;  ///< the starts that would pass it are left out, but for one
};

/// Some starts that share their leads.
struct Trial {
  Tensor starts;
  Given given;
  std::vector<double> leads;  ///< in steps
  Tensor whole_leads;         ///< [leads] int64: the nearest, though 0 is only for the start itself
  Tensor targets;             ///< [B, leads]: the frames there, or −1 past a run's end

  /// [B, leads, n, V] at points [n], or at all. NaN is missing.
  [[nodiscard]] Tensor truth(const Frames& frames, const Tensor& points = {}) const;
};

/// Hands out the exam in random order, in trials of at most `largest` starts. Returns how many starts those had.
/// A trial with more than `most_leads` comes as several, which share its starts.
int64_t for_each_trial(const Matched& runs, const Exam& exam, int64_t largest,
                       const std::function<void(const Trial&)>& use, int64_t most_leads = INT32_MAX);

}  // namespace fieldcast::dynamics
