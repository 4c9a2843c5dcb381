#include "jobs/dynamics/frame_sample.h"

#include <algorithm>

namespace fieldcast::dynamics {
namespace {

constexpr int64_t kFewestRuns = 10;
constexpr int64_t kUsualStretch = 128;  // a few times the longest usual horizon

}  // namespace

Tensor sample_of_frames(const Runs& runs, int64_t wanted, int64_t shortest, const Random& random) {
  const int64_t length = runs.length();
  const int64_t count = std::min(runs.count(), std::max(kFewestRuns, wanted / length));
  const int64_t of_each = std::min(length, std::max(shortest, wanted / count));
  const int64_t stretches = of_each == length ? 1 : std::max<int64_t>(1, of_each / std::max(shortest, kUsualStretch));
  const int64_t stretch = of_each / stretches;
  const Tensor times = at::zeros({length}, at::kBool);
  for (int64_t s = 0; s < stretches; ++s)
    times.narrow(0, (length - stretch) * s / std::max<int64_t>(1, stretches - 1), stretch).fill_(true);
  return at::zeros({runs.count(), 1}, at::kBool).index_fill_(0, random.subset(count, runs.count()), true) & times;
}

}  // namespace fieldcast::dynamics
