#pragma once

#include "baselines/climatology.h"
#include "baselines/components.h"

namespace fieldcast::dynamics {

/// Frames less a climatology.
class Anomalies {
 public:
  Anomalies(Frames frames, Climatology climatology)
      : frames_(std::move(frames)), climatology_(std::move(climatology)) {}

  [[nodiscard]] const Frames& frames() const { return frames_; }
  [[nodiscard]] const Climatology& climatology() const { return climatology_; }

  /// A copy that reads chosen points on `device`, from indices there. A GPU then holds all the frames.
  [[nodiscard]] Anomalies sampled_on(c10::Device device) const;

  /// [B, N, V]
  [[nodiscard]] Tensor read(const Tensor& chosen) const {
    return frames_.read(chosen).sub_(climatology_.on(frames_.days(chosen)));
  }
  /// [B, n, V] at points [1 or B, n].
  [[nodiscard]] Tensor read(const Tensor& chosen, const Tensor& points) const {
    if (resident_.defined()) return resident_.index({chosen.unsqueeze(1), points});
    return frames_.read(chosen, points).sub_(climatology_.on(frames_.days(chosen), points));
  }
  /// [B, N · V]
  [[nodiscard]] Tensor rows(const Tensor& chosen) const;

  /// The components of the chosen frames. With `shifts` (from `Kriging::map`), each frame is seen under one of them.
  [[nodiscard]] Components components(const Tensor& chosen, int64_t rank, const Random& random,
                                      const std::vector<Tensor>& shifts = {}) const;
  /// [all frames, r], NaN but for the chosen ones.
  [[nodiscard]] Tensor codes(const Components& basis, const Tensor& chosen) const;

 private:
  Frames frames_;
  Climatology climatology_;
  Tensor resident_;  ///< [all frames, N, V]
};

/// A float32 table with a row for every frame, which may be beyond memory.
Tensor empty_codes(at::IntArrayRef sizes);
/// Such a table of `codes` [K, frames, r] times `factors` [r].
Tensor scaled_codes(const Tensor& codes, const Tensor& factors);

/// Anomalies [B, N, V] as rows [B, N · V]. Entries that the climatology never saw are 0 rather than gaps.
Tensor as_rows(const Tensor& anomalies, const Climatology& climatology);

}  // namespace fieldcast::dynamics
