#pragma once

#include "data/scaling.h"

namespace fieldcast {

/// Runs as models see them: scaled float32 values of chosen variables at chosen points.
class Frames {
 public:
  /// `points` [n] and `variables` [V] index the runs' own. `scaling` is in the order of `variables`.
  Frames(const Runs& runs, Tensor points, Tensor variables, Scaling scaling);

  /// [B, n, V] for frames [B]. NaN is missing.
  [[nodiscard]] Tensor read(const Tensor& frames) const;
  /// [B, m, V] for frames [B] and points [1 or B, m].
  [[nodiscard]] Tensor read(const Tensor& frames, const Tensor& points) const;
  /// The frames' dates in days, float64; 0 for times that are not dates.
  [[nodiscard]] Tensor days(const Tensor& frames) const { return days_.take(frames); }

  [[nodiscard]] int64_t run_length() const { return days_.size(1); }
  [[nodiscard]] int64_t count() const { return days_.numel(); }
  [[nodiscard]] int64_t points() const { return points_.size(0); }
  [[nodiscard]] int64_t variables() const { return variables_.size(0); }
  [[nodiscard]] int64_t frame_size() const { return points() * variables(); }

 private:
  [[nodiscard]] Tensor finished(const Tensor& values) const;

  std::shared_ptr<const FrameSource> source_;
  Tensor points_, variables_, days_;
  Scaling scaling_;
};

/// The first frame of each stretch of `length` consecutive frames within a run, all of which are `usable` [runs, T].
Tensor window_starts(const Tensor& usable, int64_t length);

/// Groups the rows of `observed` [rows, entries] that have their gaps in the same places.
std::vector<Tensor> rows_by_gaps(const Tensor& observed);

}  // namespace fieldcast
