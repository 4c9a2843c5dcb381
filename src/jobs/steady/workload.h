#pragma once

#include "fieldcast/fit_plan.h"
#include "jobs/steady/mirror.h"
#include "train/trainer.h"

namespace fieldcast::steady {

constexpr double kFlopsPerCoreSecond = 8e10;  ///< of the field's kernels

/// What a fit takes over from the model that it fine-tunes.
struct Inheritance {
  Survey survey;
  std::optional<Mirror> mirror;
  Tensor learned;  ///< [cases] bool: those that it was fitted on
};

/// The cases of a fit, ready to learn from, and what it may spend on them.
struct Workload {
  Survey survey;
  std::vector<Problem> problems;  ///< the user's cases, and then their mirror images if those help
  int64_t cases = 0;
  Tensor training, validation;  ///< the user's cases
  std::optional<Mirror> mirror;
  Tensor mesh_indices;  ///< [R, axes] in the unit box, for a shared structured mesh

  Random random{0};
  c10::Device device = c10::kCPU;
  std::optional<int64_t> steps;
  std::optional<Moment> deadline;
  double core_seconds = INFINITY;

  static Workload prepare(Cases cases, const std::vector<std::string>& targets, const Settings& settings,
                          const FitPlan& plan, double seconds, Observer& observer,
                          const Inheritance* inherited = nullptr);

  /// Some of the user's cases, and their images.
  [[nodiscard]] Tensor with_images(const Tensor& chosen) const {
    return mirror ? at::cat({chosen, chosen + cases}) : chosen;
  }
  /// The core seconds, or about as many as the steps will take. Sizes follow this, and never a measured speed.
  [[nodiscard]] double nominal_seconds() const;
  [[nodiscard]] double seconds_left() const { return deadline ? seconds_between(now(), *deadline) : INFINITY; }
  /// A share of the time that is left, but no more than `useful` steps. Without a deadline it is the steps that the
  /// user asked for, or else `own`.
  [[nodiscard]] Budget budget(double share, int64_t useful, int64_t own) const;
};

}  // namespace fieldcast::steady
