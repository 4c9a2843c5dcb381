#pragma once

#include "base/random.h"

namespace fieldcast {

/// Frames to learn from, and forecasts to be judged on frames that were not learned from.
struct Split {
  Tensor training;    ///< [runs, T] bool
  Tensor validation;  ///< [runs, T] bool
  Tensor starts;      ///< the last given frame of each validation forecast
  int64_t horizon = 0;
  std::string description;
};

/// Holds back whole runs where there are five or more, and otherwise the end of each run.
/// `present` [runs, T] marks frames with readings. A `share` or a `horizon` of 0 is chosen here. Runs that are
/// `spent` [runs], as those that a starting model has learned, are held back whole only if there are no others.
Split split_frames(const Tensor& present, int64_t history, double share, int64_t horizon, const Random& random,
                   const Tensor& spent = {});

/// Frames from which to forecast: each ends `history` frames that are `present`, and is followed by `horizon` frames
/// that lie within `scored`. A run too short for that gives its first possible start.
Tensor forecast_starts(const Tensor& present, const Tensor& scored, int64_t history, int64_t horizon);

}  // namespace fieldcast
