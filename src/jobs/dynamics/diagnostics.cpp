#include "jobs/dynamics/diagnostics.h"

#include <algorithm>

namespace fieldcast::dynamics {
namespace {

// Among fewer frames, one of many points would match by chance.
constexpr int64_t kFewestFrames = 16;
constexpr int64_t kMostFrames = 256;
constexpr int64_t kMostValues = 1 << 22;

// 1 − r² of `series` [S] with the best of `numbers` [S, K].
double least_unexplained(const Tensor& series, const Tensor& numbers) {
  const Tensor x = (numbers - numbers.nanmean(0)).nan_to_num_(0, 0, 0);
  const Tensor y = series - series.mean();
  return 1 - as_number((at::matmul(y, x).square() / (x.square().sum(0) * y.square().sum())).nan_to_num(0, 0, 0).max());
}

// [S, K] from values [S, N, V] and weights [N].
Tensor moments_of(const Tensor& values, const Tensor& weights) {
  const Tensor total = (~values.isnan() * weights.unsqueeze(1)).sum(1);
  const auto mean_of = [&](const Tensor& some) { return (some * weights.unsqueeze(1)).nansum(1) / total; };
  const Tensor means = mean_of(values);
  const Tensor squares = mean_of(values.square());
  const Tensor second = at::cat({squares, squares.sum(1, true), squares - means.square()}, 1);
  return at::cat({means, second, second.sqrt()}, 1);
}

}  // namespace

Likeness likeness_of(const Tensor& series, const Workload& work) {
  const Matched& runs = work.original;
  const Tensor frames = thinned(indices_where((runs.present & series.isfinite()).flatten()),
                                std::clamp(kMostValues / runs.frames.frame_size(), 2 * kFewestFrames, kMostFrames));
  if (frames.size(0) < kFewestFrames) return {};
  const Tensor values = work.survey.scaling.restored(runs.frames.read(frames)).to(at::kDouble);
  std::vector<Tensor> moments{moments_of(values, at::ones({values.size(1)}, at::kDouble))};
  if (runs.weights.defined()) moments.push_back(moments_of(values, runs.weights.to(at::kDouble)));
  const Tensor highest = values.nan_to_num(-INFINITY).amax(1);
  const Tensor lowest = values.nan_to_num(INFINITY).amin(1);
  const Tensor own = series.take(frames);
  return {least_unexplained(own, at::cat(moments, 1)),
          least_unexplained(own, at::cat({values.flatten(1), highest, lowest, at::maximum(highest, -lowest)}, 1))};
}

}  // namespace fieldcast::dynamics
