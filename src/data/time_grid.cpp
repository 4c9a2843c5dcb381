#include "data/time_grid.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/check.h"
#include "data/census.h"
#include "data/clock.h"

namespace fieldcast {
namespace {

constexpr double kRounding = 0.005;  // between two stamps of one frame
constexpr int64_t kMostHolesPerFrame = 10;

// Between the distinct times of each run. NaN times are padding.
Tensor forward_steps(const Tensor& times) {
  const Tensor steps = std::get<0>(times.sort(1)).diff(1, 1);
  return steps.masked_select(steps > 0);
}

// The usual step between neighbouring frames, refined over all those that take it.
double usual_step(const Tensor& times) {
  const Tensor forward = forward_steps(times);
  if (forward.numel() == 0) return 0;
  const double shortest = as_number(forward.min());
  const double middle = as_number(forward.median());
  // Where most steps skip frames, the shortest is the step.
  const double guess =
      middle > 1.5 * shortest && as_number((forward < 1.1 * shortest).to(at::kDouble).mean()) > 0.2 ? shortest : middle;
  return as_number(forward.masked_select((forward - guess).abs() < 0.25 * guess).mean());
}

// Each frame's distance in steps from its run's first.
Tensor positions(const Tensor& times, double step) {
  return (times - times.nan_to_num(INFINITY).amin(1, true)) / (step > 0 ? step : 1);
}

Tensor misplaced(const Tensor& places, double slack) { return (places - places.round()).abs() > slack; }

// Positions in steps of whole calendar months, if the times are spaced so.
std::optional<Tensor> monthly_positions(const Tensor& times, const Clock& clock, TimeStep& step) {
  const double month = clock.calendar().year_length() / 12 * kSecondsPerDay;
  const double months = std::round(step.size / month);
  if (!clock.dated() || months < 1 || std::abs(step.size / month - months) > kMonthSlack) return std::nullopt;
  // Every 28 or 30 days is not monthly, unless the calendar's months are that long.
  const Tensor even = positions(times, step.size / clock.unit_size());
  if (times.size(1) > 4 && count_true(misplaced(even, 1e-4)) == 0 && std::abs(step.size / month - months) > 1e-3 &&
      std::fmod(months, 12) != 0) {
    return std::nullopt;
  }
  std::vector<double> counted = to_vector<double>(times);
  for (double& time : counted) time = std::isnan(time) ? time : clock.to_month(time);
  const Tensor places = positions(at::tensor(counted, at::kDouble).view(times.sizes()), months);
  if (count_true(misplaced(places, kMonthSlack)) > 0) return std::nullopt;
  step = {months * month, std::llround(months), true};
  return places;
}

// Stretches of frames at a multiple of the shortest step are a change of step. Holes seldom repeat so.
bool changes_pace(const Tensor& strides) {
  constexpr int64_t kFewestStrides = 8;
  const Tensor later = strides.slice(0, 1);
  return strides.size(0) >= kFewestStrides &&
         4 * count_true((later > 1) & (later == strides.slice(0, 0, -1))) > strides.size(0);
}

// Whole positions, if the frames keep to a step.
std::optional<Tensor> even_positions(Runs& runs, const Clock& clock) {
  const double step = usual_step(runs.times);
  runs.step = {step * clock.unit_size(), 0, clock.has_unit()};
  const std::optional<Tensor> monthly = monthly_positions(runs.times, clock, runs.step);
  const Tensor places = monthly ? *monthly : positions(runs.times, step);
  const Tensor strides = forward_steps(places);
  const bool crowded = count_true((strides > kRounding) & (strides < 0.5)) > 0;
  if (!monthly && (crowded || changes_pace(strides.round()) || count_true(misplaced(places, kStepSlack)) > 0))
    return std::nullopt;
  const double span = as_number(places.nan_to_num(0).max()) + 1;
  if (span <= static_cast<double>(kMostHolesPerFrame * runs.length())) return places.round();
  // A solver that doubles its step lands on multiples of the first.
  if (as_number((strides.round() == 1).to(at::kDouble).mean()) <= 0.5) return std::nullopt;
  reject("{}: {} frames lie scattered over {:g} steps of {}; give unconnected stretches as separate runs", runs.source,
         runs.length(), span, describe(runs.step));
}

// Each frame's rank among its run's times. The step is the mean, to two digits, of all but the rare long pauses.
Tensor uneven_positions(Runs& runs, const Clock& clock) {
  const Tensor steps = forward_steps(runs.times);
  const double mean = as_number(steps.masked_select(steps <= kMostHolesPerFrame * steps.quantile(0.9)).mean());
  const double digit = std::pow(10, std::floor(std::log10(mean)) - 1);
  runs.step = {std::round(mean / digit) * digit * clock.unit_size(), 0, clock.has_unit()};
  const auto [sorted, order] = runs.times.sort(1);
  const Tensor ranks = (sorted.diff(1, 1, sorted.narrow(1, 0, 1)) > 0).cumsum(1, at::kDouble);
  return at::empty_like(ranks).scatter_(1, order, ranks.masked_fill(sorted.isnan(), NAN));
}

// Times [runs, T], in which absent frames have NaN, with those whole steps after the last frame that is not absent.
Tensor with_all_times(const Tensor& times, const Clock& clock, const TimeStep& step) {
  std::vector<double> all = to_vector<double>(times);
  for (size_t frame = 0, known = 0; frame < all.size(); ++frame) {
    if (std::isnan(all[frame])) {
      all[frame] = clock.advanced(all[known], static_cast<double>(frame - known), step);
    } else {
      known = frame;
    }
  }
  return at::tensor(all, at::kDouble).view(times.sizes());
}

// `rows` at their `slots` among `count`, and NaN in the others.
Tensor in_slots(const Tensor& rows, const Tensor& slots, int64_t count) {
  std::vector<int64_t> sizes = rows.sizes().vec();
  sizes[0] = count;
  return at::full(sizes, NAN, rows.options()).index_copy_(0, slots, rows);
}

}  // namespace

void put_on_time_grid(Block& block, const Sheets& sheets, Observer& observer) {
  Runs& runs = block.runs;
  const Clock clock(runs.time_units, runs.calendar);
  const Tensor timed = runs.times.isfinite();
  const Sheets::Extents untimed = sheets.extents(block.sheets.index({~timed}).flatten());
  if (count_true(~timed.any(1)) > 0 || count_true(runs.times.isinf()) > 0 ||
      count_true(untimed.least <= untimed.most) > 0) {
    reject("{}: a frame has no valid time; give every frame one", runs.source);
  }
  const std::optional<Tensor> even = even_positions(runs, clock);
  const Tensor places = even ? *even : uneven_positions(runs, clock);
  const Tensor in_order = at::arange(runs.length(), at::kDouble).expand_as(places);
  if (places.equal(in_order)) return;

  const int64_t length = std::llround(as_number(places.nan_to_num(0).max())) + 1;
  const Tensor run = timed.nonzero().select(1, 0);
  const Tensor slots = run * length + places.masked_select(timed).to(at::kLong);
  const Tensor uses = slots.bincount({}, runs.count() * length);
  const Tensor frames = block.sheets.index({timed});
  const Tensor placed = in_slots(frames, slots, uses.size(0));
  const Tensor repeated = indices_where(uses.index_select(0, slots) > 1);
  for (const Tensor& twice : in_blocks(repeated, sheets.points() * frames.size(1))) {
    const Tensor kept = sheets.read(placed.index({slots.index({twice})}));
    const Tensor same = sheets.read(frames.index({twice})).isclose(kept, 1e-6, 0, true).flatten(1).all(1);
    if (const Tensor clash = twice.masked_select(~same); clash.numel() > 0) {
      reject("{}: two frames of one run have the time {} and differ; remove one", runs.source,
             clock.label(as_number(runs.times.masked_select(timed).index({clash[0]}))));
    }
  }
  if (repeated.numel() > 0)
    observer.note(fmt::format("dropped {} repeated frame(s)", slots.size(0) - count_true(uses)));

  const auto spread_out = [&](const Tensor& by_frame) {
    return in_slots(by_frame.index({timed}), slots, uses.size(0)).unflatten(0, {runs.count(), length});
  };
  runs.forcing = spread_out(runs.forcing);
  runs.times = with_all_times(spread_out(runs.times), clock, runs.step);
  block.sheets = placed.unflatten(0, {-1, length});
  if (count_true(places.diff(1, 1) < 0) > 0) observer.note("put the frames in order of time");
  // A short run's end is no hole.
  const int64_t spanned = std::llround(as_number((places.nan_to_num(0).amax(1) + 1).sum()));
  if (const int64_t holes = spanned - count_true(uses); holes > 0) {
    observer.note(fmt::format("{} frames are absent from the time axis, and count as missing", holes));
  }
}

bool is_even(const Runs& runs) {
  if (runs.step.months > 0 || runs.length() < 2) return true;
  const Tensor places = positions(runs.times, Clock(runs.time_units, runs.calendar).length_of(runs.step));
  return count_true((places - at::arange(runs.length())).abs() > kStepSlack) == 0;
}

}  // namespace fieldcast
