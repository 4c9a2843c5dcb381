#include "data/time_grid.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/check.h"
#include "data/clock.h"

namespace fieldcast {
namespace {

// How far, in steps, a frame may be from its place. Stamps in float32, and mid-month stamps, are this rough.
constexpr double kSlack = 0.05;
constexpr double kMonthSlack = 0.12;
constexpr int64_t kMostHolesPerFrame = 10;

// The usual step between neighbouring frames, refined over all those that take it. NaN times are padding.
double usual_step(const Tensor& times) {
  const Tensor steps = std::get<0>(times.sort(1)).diff(1, 1);
  const Tensor forward = steps.masked_select(steps > 0);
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

Tensor frame_positions(Runs& runs, const Clock& clock) {
  const double step = usual_step(runs.times);
  runs.step = {step * clock.unit_size(), 0, clock.has_unit()};
  if (const auto monthly = monthly_positions(runs.times, clock, runs.step)) return monthly->round();
  const Tensor places = positions(runs.times, step);
  if (const Tensor off = misplaced(places, kSlack).nonzero(); off.size(0) > 0) {
    reject(
        "{}: the frames are not evenly spaced: most are {} apart, but the one at {} falls between; resample them, "
        "or take an even stretch with --select time=FIRST:STOP",
        runs.source, describe(runs.step), clock.label(as_number(runs.times.index({off[0][0], off[0][1]}))));
  }
  return places.round();
}

}  // namespace

void put_on_time_grid(Block& block, Observer& observer) {
  Runs& runs = block.runs;
  const Clock clock(runs.time_units, runs.calendar);
  const Tensor timed = runs.times.isfinite();
  if (count_true(~timed.any(1)) > 0 || count_true(runs.times.isinf()) > 0 ||
      (count_true(~timed) > 0 && count_true(~block.values.index({~timed}).isnan()) > 0)) {
    reject("{}: a frame has no valid time; give every frame one", runs.source);
  }
  const Tensor places = frame_positions(runs, clock);
  const Tensor in_order = at::arange(runs.length(), at::kDouble).expand_as(places);
  if (places.equal(in_order)) return;

  const double span = as_number(places.nan_to_num(0).max()) + 1;
  if (span > static_cast<double>(kMostHolesPerFrame * runs.length())) {
    reject("{}: {} frames lie scattered over {:g} steps of {}; give unconnected stretches as separate runs",
           runs.source, runs.length(), span, describe(runs.step));
  }
  const int64_t length = std::llround(span);
  const Tensor run = timed.nonzero().select(1, 0);
  const Tensor slots = run * length + places.masked_select(timed).to(at::kLong);
  const Tensor uses = slots.bincount({}, runs.count() * length);
  const Tensor frames = block.values.index({timed});
  const Tensor placed =
      at::full({uses.size(0), frames.size(1), frames.size(2)}, NAN, frames.options()).index_copy_(0, slots, frames);
  if (const Tensor twice = indices_where(uses.index_select(0, slots) > 1); twice.numel() > 0) {
    const Tensor same =
        frames.index({twice}).isclose(placed.index({slots.index({twice})}), 1e-6, 0, true).flatten(1).all(1);
    if (const Tensor clash = twice.masked_select(~same); clash.numel() > 0) {
      reject("{}: two frames of one run have the time {} and differ; remove one", runs.source,
             clock.label(as_number(runs.times.masked_select(timed).index({clash[0]}))));
    }
    observer.note(fmt::format("dropped {} repeated frame(s)", slots.size(0) - count_true(uses)));
  }

  std::vector<double> filled;
  for (const double first : to_vector<double>(runs.times.nan_to_num(INFINITY).amin(1))) {
    for (int64_t t = 0; t < length; ++t) filled.push_back(clock.advanced(first, static_cast<double>(t), runs.step));
  }
  runs.times =
      at::tensor(filled, at::kDouble).index_copy_(0, slots, runs.times.masked_select(timed)).view({-1, length});
  block.values = placed.unflatten(0, {-1, length});
  if (count_true(places.diff(1, 1) < 0) > 0) observer.note("put the frames in order of time");
  if (const int64_t holes = count_true(uses == 0); holes > 0) {
    observer.note(fmt::format("{} frames are absent from the time axis, and count as missing", holes));
  }
}

}  // namespace fieldcast
