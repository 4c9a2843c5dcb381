#pragma once

#include <functional>
#include <span>

#include "base/tensors.h"
#include "fieldcast/runs.h"

namespace fieldcast {

/// How to make a frame at some time from the frames around it.
struct Stencil {
  std::vector<int64_t> frames;  ///< the two on either side come first; none if the time is out of reach
  std::vector<double> weights;  ///< of the polynomial through all of them
  double share = 0;             ///< of the way from the first to the second

  /// [N, V] from those frames' values [frames, N, V]. An entry that an outer frame lacks lies on a straight line.
  [[nodiscard]] Tensor applied(const Tensor& values) const;
};

/// Where the frames with readings lie in time, counted in steps from each run's first frame.
class Timeline {
 public:
  /// Each frame is one step after the last. `present` is [runs, T] bool.
  explicit Timeline(const Tensor& present);
  /// The frames are at `times` [runs, T], and a step is `step` long.
  Timeline(const Tensor& present, const Tensor& times, double step);

  [[nodiscard]] bool on_steps() const { return on_steps_; }
  [[nodiscard]] double position(int64_t frame) const { return positions_[frame]; }
  /// [runs, steps] bool: the whole steps at which a frame is, or can be interpolated.
  [[nodiscard]] Tensor reached() const;

  [[nodiscard]] Stencil at(int64_t run, double position) const;
  /// For the time `steps` before `frame`, from no frame after it.
  [[nodiscard]] Stencil before(int64_t frame, int64_t steps) const;
  /// Whether a frame has readings, and so has each of the `history` − 1 steps before it.
  [[nodiscard]] bool can_start(int64_t frame, int64_t history) const;
  /// The first frame that can start at or after each of `steps`, which are flat indices into `reached()`.
  [[nodiscard]] Tensor starts_at(const Tensor& steps, int64_t history) const;
  /// The frames with readings after `frame`, up to `steps` later.
  [[nodiscard]] std::vector<int64_t> after(int64_t frame, double steps) const;

 private:
  [[nodiscard]] Stencil among(std::span<const int64_t> frames, double position) const;
  [[nodiscard]] bool is_hole(std::span<const int64_t> frames, int64_t interval) const;

  bool on_steps_;
  int64_t run_length_;
  int64_t steps_ = 1;                         ///< in `reached()`
  std::vector<double> positions_;             ///< of all frames
  std::vector<std::vector<int64_t>> frames_;  ///< of each run, those with readings
};

using StencilAt = std::function<Stencil(int64_t run, double position)>;

/// The runs at every `step` from their first frames, with no forcing. A step that `timeline` does not reach is
/// missing, and each other is made by its stencil.
Runs resampled(const Runs& runs, const Timeline& timeline, const TimeStep& step, const StencilAt& stencil_at);

}  // namespace fieldcast
