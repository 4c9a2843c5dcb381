#include "data/timeline.h"

#include <algorithm>
#include <numeric>

#include "base/check.h"
#include "base/scratch.h"
#include "data/clock.h"
#include "data/sheets.h"

namespace fieldcast {
namespace {

constexpr double kSameTime = 1e-6;  // in steps
constexpr size_t kMostNodes = 6;
// Nodes that crowd together, or weights whose sizes sum to more than this, would magnify noise.
constexpr double kClosestNodes = 0.3;  // of the interval around the time
constexpr double kLargestGain = 3;
constexpr double kHole = 4;  // times both the step and the intervals beside it

std::vector<double> lagrange_weights(const std::vector<double>& nodes, double position) {
  std::vector<double> weights(nodes.size(), 1);
  for (size_t i = 0; i < nodes.size(); ++i) {
    for (size_t j = 0; j < nodes.size(); ++j) weights[i] *= i == j ? 1 : (position - nodes[j]) / (nodes[i] - nodes[j]);
  }
  return weights;
}

double gain_of(const std::vector<double>& weights) {
  return std::accumulate(weights.begin(), weights.end(), 0., [](double sum, double w) { return sum + std::abs(w); });
}

}  // namespace

Tensor Stencil::applied(const Tensor& values) const {
  if (frames.size() == 1) return values[0];
  // As changes from the first frame, so that a constant stays exactly that.
  const Tensor changes = values - values[0];
  const Tensor curve = (changes * at::tensor(weights, at::kDouble).to(values.dtype()).view({-1, 1, 1})).sum(0);
  return values[0] + at::where(curve.isnan(), changes[1] * share, curve);
}

Timeline::Timeline(const Tensor& present)
    : Timeline(present, at::arange(present.size(1), at::kDouble).expand_as(present), 1) {
  on_steps_ = true;
  steps_ = run_length_;
}

Timeline::Timeline(const Tensor& present, const Tensor& times, double step)
    : on_steps_(false),
      run_length_(present.size(1)),
      positions_(to_vector<double>((times - times.narrow(1, 0, 1)) / step)),
      frames_(present.size(0)) {
  for (const int64_t frame : to_vector<int64_t>(indices_where(present.flatten()))) {
    frames_[frame / run_length_].push_back(frame);
    steps_ = std::max(steps_, static_cast<int64_t>(position(frame) + kSameTime) + 1);
  }
}

bool Timeline::is_hole(std::span<const int64_t> frames, int64_t interval) const {
  const auto length = [&](int64_t i) {
    return i < 0 || i + 1 >= std::ssize(frames) ? 0 : position(frames[i + 1]) - position(frames[i]);
  };
  return length(interval) > (on_steps_ ? 1 : kHole * std::max({1., length(interval - 1), length(interval + 1)}));
}

Stencil Timeline::among(std::span<const int64_t> frames, double wanted) const {
  const auto position_of = [&](int64_t frame) { return position(frame); };
  const int64_t next = std::ranges::lower_bound(frames, wanted - kSameTime, {}, position_of) - frames.begin();
  if (next == std::ssize(frames)) return {};
  if (position(frames[next]) <= wanted + kSameTime) return {{frames[next]}, {1}};
  if (next == 0 || is_hole(frames, next - 1)) return {};

  std::vector nodes{position(frames[next - 1]), position(frames[next])};
  const double width = nodes[1] - nodes[0];
  Stencil stencil{{frames[next - 1], frames[next]}, lagrange_weights(nodes, wanted), (wanted - nodes[0]) / width};
  // Moves `outer` to the next node on its side, and takes that if it is safe.
  const auto widen = [&](int64_t& outer, int64_t side) {
    for (int64_t i = outer + side; i >= 0 && i < std::ssize(frames) && !is_hole(frames, std::min(i, i - side));
         i += side) {
      if (std::abs(position(frames[i]) - position(frames[outer])) < kClosestNodes * width) continue;
      outer = i;
      nodes.push_back(position(frames[i]));
      const std::vector<double> weights = lagrange_weights(nodes, wanted);
      if (gain_of(weights) > kLargestGain) return nodes.pop_back();
      stencil.frames.push_back(frames[i]);
      stencil.weights = weights;
      return;
    }
  };
  int64_t earliest = next - 1;
  int64_t latest = next;
  for (size_t turn = 0; turn < 2 * kMostNodes && nodes.size() < kMostNodes; ++turn)
    widen(turn % 2 == 0 ? earliest : latest, turn % 2 == 0 ? -1 : 1);
  return stencil;
}

Stencil Timeline::at(int64_t run, double position) const { return among(frames_[run], position); }

Stencil Timeline::before(int64_t frame, int64_t steps) const {
  const std::vector<int64_t>& frames = frames_[frame / run_length_];
  return among({frames.begin(), std::ranges::upper_bound(frames, frame)}, position(frame) - static_cast<double>(steps));
}

bool Timeline::can_start(int64_t frame, int64_t history) const {
  for (int64_t steps = 0; steps < history; ++steps) {
    if (before(frame, steps).frames.empty()) return false;
  }
  return true;
}

Tensor Timeline::reached() const {
  std::vector<int64_t> nodes;
  for (int64_t run = 0; run < std::ssize(frames_); ++run) {
    for (int64_t step = 0; step < steps_; ++step)
      nodes.push_back(std::ssize(at(run, static_cast<double>(step)).frames));
  }
  return at::tensor(nodes).view({-1, steps_}) > 0;
}

Tensor Timeline::starts_at(const Tensor& steps, int64_t history) const {
  std::vector<int64_t> starts;
  for (const int64_t flat : to_vector<int64_t>(steps)) {
    const std::vector<int64_t>& frames = frames_[flat / steps_];
    const double from = static_cast<double>(flat % steps_) - kSameTime;
    const auto first = std::ranges::lower_bound(frames, from, {}, [&](int64_t frame) { return position(frame); });
    const auto start = std::find_if(first, frames.end(), [&](int64_t frame) { return can_start(frame, history); });
    if (start != frames.end() && *start != frames.back() && (starts.empty() || starts.back() != *start))
      starts.push_back(*start);
  }
  return at::tensor(starts, at::kLong);
}

std::vector<int64_t> Timeline::after(int64_t frame, double steps) const {
  const std::vector<int64_t>& frames = frames_[frame / run_length_];
  const auto position_of = [&](int64_t other) { return position(other); };
  return {std::ranges::upper_bound(frames, frame),
          std::ranges::upper_bound(frames, position(frame) + steps, {}, position_of)};
}

Runs resampled(const Runs& runs, const Timeline& timeline, const TimeStep& step, const StencilAt& stencil_at) {
  const Tensor reached = timeline.reached();
  const Tensor first = runs.values->read(at::zeros({1}, at::kLong));
  const Tensor flats = indices_where(reached.flatten());
  const std::string what = fmt::format("{} at steps of {}", runs.source, describe(step));
  const Tensor values = roomy_empty({flats.size(0), first.size(1), first.size(2)}, first.scalar_type(), what);
  for (int64_t row = 0; const int64_t flat : to_vector<int64_t>(flats)) {
    const Stencil stencil = stencil_at(flat / reached.size(1), static_cast<double>(flat % reached.size(1)));
    values[row++].copy_(stencil.applied(runs.values->read(at::tensor(stencil.frames))));
  }
  Sheets sheets;
  const Tensor numbers = at::full({reached.numel(), first.size(2)}, NAN, at::kDouble);
  for (int64_t v = 0; v < first.size(2); ++v)
    numbers.select(1, v).index_copy_(0, flats, sheets.add(values.select(2, v).unsqueeze(0), what)[0]);
  Runs even = runs;
  even.step = step;
  even.times = runs.times.narrow(1, 0, 1) +
               at::arange(reached.size(1), at::kDouble) * Clock(runs.time_units, runs.calendar).length_of(step);
  even.values = frames_of(std::move(sheets), numbers.unflatten(0, reached.sizes()));
  even.forcings.clear();
  even.forcing = Tensor();
  return even;
}

}  // namespace fieldcast
