#include "data/census.h"

#include <algorithm>

#include "base/random.h"
#include "data/clock.h"
#include "data/time_grid.h"

namespace fieldcast {
namespace {

// Of values [..., variables]. A file's attributes are left out.
Json ranges_of(const std::vector<Variable>& variables, const Tensor& values) {
  Json ranges = Json::object();
  for (int64_t v = 0; v < std::ssize(variables); ++v) {
    const Tensor finite = values.select(-1, v).masked_select(values.select(-1, v).isfinite());
    if (!variables[v].named || finite.numel() == 0) continue;
    ranges[variables[v].name] = {{"units", variables[v].attributes.value("units", "")},
                                 {"least", as_number(finite.min())},
                                 {"most", as_number(finite.max())}};
  }
  return ranges;
}

// Of one point and variable. Sums about the first reading keep their digits when the mean dwarfs the variation.
struct Tally {
  double count = 0, origin = 0, sum = 0, squares = 0, least = INFINITY, most = -INFINITY;
};

// Adds frames [B, N, V] to `tallies` [N · V], and marks the variables that they have in `seen` [B, V].
template <class T>
void add_frames(const Tensor& frames, std::vector<Tally>& tallies, bool* seen) {
  constexpr int64_t kPointsInCache = 256;
  const int64_t count = frames.size(0);
  const int64_t variables = frames.size(2);
  const int64_t size = std::ssize(tallies);
  const T* const values = frames.const_data_ptr<T>();
  for (int64_t first = 0; first < size; first += kPointsInCache * variables) {
    const int64_t stop = std::min(size, first + kPointsInCache * variables);
    for (int64_t sheet = 0; sheet < count * variables; ++sheet) {
      const T* const frame = values + sheet / variables * size;
      bool any = false;
      for (int64_t entry = first + sheet % variables; entry < stop; entry += variables) {
        const double value = frame[entry];
        if (std::isnan(value)) continue;
        any = true;
        Tally& tally = tallies[entry];
        if (tally.count++ == 0) tally.origin = value;
        const double change = value - tally.origin;
        tally.sum += change;
        tally.squares += change * change;
        tally.least = std::min(tally.least, value);
        tally.most = std::max(tally.most, value);
      }
      seen[sheet] |= any;
    }
  }
}

}  // namespace

std::vector<Tensor> in_blocks(const Tensor& frames, int64_t values_per_frame, int64_t fewest) {
  constexpr int64_t kBlockValues = 1 << 20;
  if (frames.size(0) == 0) return {};
  return frames.split(std::max(fewest, kBlockValues / values_per_frame));
}

Census take_census(const Runs& runs, const Tensor& frames) {
  const int64_t variables = std::ssize(runs.variables);
  std::vector<Tally> tallies(runs.domain.points.size(0) * variables);
  Census census{at::zeros({frames.size(0), variables}, at::kBool)};
  bool* seen = census.seen.data_ptr<bool>();
  for (const Tensor& block : in_blocks(frames, std::ssize(tallies))) {
    const Tensor stored = runs.values->read(block).contiguous();
    census.digest = digest(stored, census.digest);
    (stored.scalar_type() == at::kFloat ? add_frames<float> : add_frames<double>)(stored, tallies, seen);
    seen += block.size(0) * variables;
  }
  const auto each = [&](double Tally::* member) {
    const Tensor column = at::empty({std::ssize(tallies)}, at::kDouble);
    std::ranges::transform(tallies, column.data_ptr<double>(), member);
    return column.view({-1, variables});
  };
  census.counts = each(&Tally::count);
  const Tensor shifts = each(&Tally::sum) / census.counts.clamp_min(1);
  census.means = each(&Tally::origin) + shifts;
  census.squares = (each(&Tally::squares) - shifts.square() * census.counts).clamp_min(0);
  census.lowest = each(&Tally::least).amin(0);
  census.highest = each(&Tally::most).amax(0);
  return census;
}

Census take_census(const Runs& runs) { return take_census(runs, at::arange(runs.times.numel())); }

Json describe(const Runs& runs) {
  const Census census = take_census(runs);
  const Clock clock(runs.time_units, runs.calendar);
  Json summary = {{"source", runs.source},
                  {"runs", runs.count()},
                  {"frames", runs.length()},
                  {"empty_frames", count_true(~census.present())},
                  {"points", runs.domain.points.size(0)}};
  summary["time"] = {{"first", clock.label(as_number(runs.times.min()))},
                     {"last", clock.label(as_number(runs.times.max()))},
                     {"step", runs.length() > 1 ? Json(describe(runs.step)) : Json()},
                     {"even", is_even(runs)},
                     {"calendar", runs.calendar.empty() ? Json() : Json(runs.calendar)}};
  summary["layout"] = Json::object();
  for (const Dimension& dimension : runs.domain.layout) summary["layout"][dimension.name] = dimension.size;
  for (int64_t a = 0; a < runs.domain.points.size(1); ++a) {
    const Axis& axis = runs.domain.axes[a];
    const Tensor values = runs.domain.points.select(1, a);
    summary["axes"][axis.name] = {{"role", axis.role},
                                  {"units", axis.units},
                                  {"least", as_number(values.min())},
                                  {"most", as_number(values.max())},
                                  {"period", axis.period > 0 ? Json(axis.period) : Json()}};
  }
  for (int64_t v = 0; v < std::ssize(runs.variables); ++v) {
    const Tensor counts = census.counts.select(1, v);
    const double readings = as_number(counts.sum());
    const auto slots = static_cast<double>(count_true(counts > 0) * runs.times.numel());
    summary["variables"][runs.variables[v].name] = {
        {"units", runs.variables[v].attributes.value("units", "")},
        {"least", as_number(census.lowest[v])},
        {"mean", as_number((census.means.select(1, v) * counts).sum()) / readings},
        {"most", as_number(census.highest[v])},
        {"masked_points", count_true(counts == 0)},
        {"gaps", std::llround(slots - readings)}};
  }
  summary["parameters"] = ranges_of(runs.parameters.variables, runs.parameters.values);
  summary["forcing"] = ranges_of(runs.forcings, runs.forcing);
  return summary;
}

}  // namespace fieldcast
