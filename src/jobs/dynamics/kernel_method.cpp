#include "jobs/dynamics/kernel_method.h"

#include <algorithm>
#include <cmath>

#include "jobs/dynamics/anomalies.h"

namespace fieldcast::dynamics {
namespace {

constexpr int64_t kFewestSteps = 200;
constexpr int64_t kMostSteps = 2000;
constexpr int64_t kMostValidationStarts = 24;
constexpr int64_t kHighestRank = 768;
constexpr double kGainOverLinear = 0.5;
constexpr double kNegligible = 1e-7;  // of the variance
// Beyond this share of the error in the components that are left out, more of them are worth their cost.
constexpr double kTruncationShare = 0.2;

CodeWindows at_most(const CodeWindows& windows, int64_t count) {
  return {thinned(windows.history, count), thinned(windows.future, count)};
}

}  // namespace

std::optional<KernelMethod> KernelMethod::fit(const Workload& work, const Classical& linear, bool rejoin) {
  // The search solves for this many steps about twenty times, in float64.
  const int64_t count = std::llround(std::cbrt(work.affordable(0.03, 100, 0, kMostSteps * kMostSteps * kMostSteps)));
  const Tensor present = frames_in(work.present());
  const auto codes_in = [&](const Classical& classical) {
    return Anomalies(work.frames, classical.climatology).codes(classical.basis, present);
  };
  const auto steps_in = [&](const Tensor& codes, const Tensor& usable) {
    return at_most(work.steps_of(codes, usable), count);
  };
  const auto select = [&](const Tensor& codes) {
    return select_kernel_shape(steps_in(codes, work.split.training),
                               at_most(work.validation_of(codes), kMostValidationStarts));
  };
  // It has no terms for drivers. Gaps would make many components too costly.
  if (work.survey.drivers.size() > 0 || work.has_gaps ||
      std::min<int64_t>(count, window_starts(work.split.training, work.history + 1).size(0)) < kFewestSteps) {
    return std::nullopt;
  }
  Tensor codes = codes_in(linear);
  const CodeWindows validation = at_most(work.validation_of(codes), kMostValidationStarts);
  const double to_beat = validation.error_of(linear.linear.forecast(validation.history, validation.leads()));
  if (to_beat < kNegligible) return std::nullopt;
  auto [shape, error] = select(codes);
  if (!(error < kGainOverLinear * to_beat)) return std::nullopt;

  Classical validated = linear;
  int64_t rank = linear.basis.rank();
  const auto values =
      static_cast<double>(work.sample_for_components(work.present()).size(0) * work.frames.frame_size());
  const auto all_values = static_cast<double>(present.size(0) * work.frames.frame_size());
  if (const int64_t most = work.affordable_rank(
          std::min(work.affordable(0.06, std::max(30 * values, 4 * all_values), 0, kHighestRank), count / 2));
      most > rank && linear.basis.rest > kTruncationShare * error) {
    rank = most;
    std::tie(validated, codes) = Classical::reduced(work, work.split.training, rank);
    shape = select(codes).first;
  }
  validated.linear = fit_kernel_steps(steps_in(codes, work.split.training), shape);
  if (!rejoin) return KernelMethod{validated, validated};
  auto [kept, all_codes] = Classical::reduced(work, work.present(), rank);
  kept.linear = fit_kernel_steps(steps_in(all_codes, work.present()), shape);
  return KernelMethod{validated, kept};
}

}  // namespace fieldcast::dynamics
