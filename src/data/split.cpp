#include "data/split.h"

#include <algorithm>
#include <cmath>

#include "base/check.h"
#include "data/frames.h"

namespace fieldcast {
namespace {

constexpr int64_t kFewestRunsToHoldBack = 5;
constexpr int64_t kLongestHorizon = 40;
constexpr int64_t kLongestHorizonWithinRun = 10;

}  // namespace

Tensor forecast_starts(const Tensor& present, const Tensor& scored, int64_t history, int64_t horizon) {
  const int64_t length = present.size(1);
  std::vector<Tensor> starts{at::empty({0}, at::kLong)};
  for (int64_t run = 0; run < present.size(0); ++run) {
    const Tensor targets = indices_where(scored[run]);
    if (targets.numel() == 0) continue;
    const Tensor ends = window_starts(present.narrow(0, run, 1), history) + (history - 1);
    const Tensor possible = ends.masked_select((ends >= targets[0] - 1) & (ends < targets[-1]));
    const Tensor whole = possible.masked_select(possible + horizon <= targets[-1]);
    starts.push_back(run * length + (whole.numel() > 0 ? whole : possible.slice(0, 0, 1)));
  }
  return at::cat(starts);
}

Split split_frames(const Tensor& present, int64_t history, double share, int64_t horizon, const Random& random,
                   const Tensor& spent) {
  const Tensor counts = present.sum(1);
  const Tensor candidates = indices_where(counts > history);
  Split split;
  int64_t longest = 0;  // horizon that the held-back frames allow
  if (candidates.size(0) >= kFewestRunsToHoldBack) {
    const int64_t runs = candidates.size(0);
    int64_t count = std::max<int64_t>(1, std::llround((share > 0 ? share : 0.1) * static_cast<double>(runs)));
    Tensor pool = spent.defined() ? candidates.masked_select(~spent.take(candidates)) : candidates;
    if (pool.size(0) == 0) pool = candidates;
    if (pool.size(0) < runs) count = std::min(count, (pool.size(0) + 1) / 2);
    const Tensor held = pool.index_select(0, random.subset(count, pool.size(0)));
    split.validation = present & at::zeros({present.size(0), 1}, at::kBool).index_fill_(0, held, true);
    longest = counts.index_select(0, held).max().item<int64_t>() - history;
    split.horizon = std::min(longest, kLongestHorizon);
    split.description = fmt::format("{} of {} runs", count, runs);
  } else {
    const Tensor held = (counts * (share > 0 ? share : 0.2)).round().clamp_min(1).to(at::kLong);
    split.validation = present & (present.cumsum(1) > (counts - held).unsqueeze(1));
    longest = held.max().item<int64_t>();
    split.horizon = std::clamp<int64_t>(longest / 2, 1, kLongestHorizonWithinRun);
    split.description = fmt::format("the last {} frames{}", longest, present.size(0) > 1 ? " of each run" : "");
  }
  if (horizon > longest) {
    reject("validation.horizon={} is more than the {} steps that {} allow; lower it, or raise validation.share",
           horizon, longest, split.description);
  }
  if (horizon > 0) split.horizon = horizon;
  split.training = present & ~split.validation;
  split.starts = forecast_starts(present, split.validation, history, split.horizon);
  if (split.starts.numel() == 0 || window_starts(split.training, history + 1).numel() < 2) {
    reject(
        "too few consecutive frames to learn from and to validate on: there are {} with readings in {} run(s); give "
        "one run of at least {} frames, or five of at least {}",
        count_true(present), present.size(0), history + 3, history + 1);
  }
  return split;
}

}  // namespace fieldcast
