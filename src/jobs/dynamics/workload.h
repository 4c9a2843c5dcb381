#pragma once

#include "baselines/autoregression.h"
#include "data/split.h"
#include "jobs/dynamics/matching.h"

namespace fieldcast::dynamics {

/// What a fit takes over from the model that it fine-tunes. Its runs are at the survey's sites.
struct Inheritance {
  Survey survey;
  Climatology climatology;
  Tensor learned;  ///< [runs, T] bool: frames that it was fitted on
};

/// Everything that the parts of one fit share.
struct Workload {
  Survey survey;
  Frames frames;     ///< at the survey's sites and steps
  Matched original;  ///< at those sites and their own times, for scoring
  Split split;
  Tensor periods;  ///< of the climatology's harmonics
  int64_t history = 1;
  bool has_gaps = false;  ///< any site lacks a reading in any frame that is present
  /// Seconds times threads that the whole fit may take; infinite under a step budget. Sizes follow from this and never
  /// from a measured speed, so that a resumed fit chooses the same ones.
  double core_seconds = INFINITY;
  Random random{0};
  uint64_t digest = 0;             ///< of the data
  c10::Device device = c10::kCPU;  ///< of the network; the classical methods and all preparation run on the host
  Tensor drives;                   ///< [all frames, C], of the step from each
  std::optional<Climatology> climatology;  ///< an inherited one, where the frames span too few of its cycles

  /// Checks the runs, finds sites, masks, scaling and drivers, and holds back the validation frames. Of more
  /// frames than the `share_left` of the budget can prepare, it takes a sample, and the others count as absent.
  static Workload prepare(const Runs& original, const Settings& settings, double core_seconds, const Random& random,
                          c10::Device device, Observer& observer, double share_left = 1,
                          const Inheritance* inherited = nullptr);

  [[nodiscard]] Tensor present() const { return split.training | split.validation; }
  /// How many items of `flops` each fit in a `share` of the budget, within the bounds.
  [[nodiscard]] int64_t affordable(double share, double flops, int64_t least, int64_t most) const;
  /// How many principal components the budget and the size of a frame allow, up to `most`.
  [[nodiscard]] int64_t affordable_rank(int64_t most) const;
  /// Some of the `usable` frames: as many as principal components need, or as the budget allows.
  [[nodiscard]] Tensor sample_for_components(const Tensor& usable) const;

  /// The ways in which a linear model could use the drives.
  [[nodiscard]] std::vector<Coupling> couplings() const;
  /// The steps between `usable` frames, or plenty of them, from a table of codes [all frames, d].
  [[nodiscard]] CodeWindows steps_of(const Tensor& table, const Tensor& usable) const;
  /// The validation forecasts' windows.
  [[nodiscard]] CodeWindows validation_of(const Tensor& table) const;
};

/// The numbers of the frames marked in `flags` [runs, T].
inline Tensor frames_in(const Tensor& flags) { return indices_where(flags.flatten()); }

}  // namespace fieldcast::dynamics
