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

}  // namespace

std::vector<Tensor> in_blocks(const Tensor& frames, int64_t values_per_frame) {
  constexpr int64_t kBlockValues = 1 << 20;
  if (frames.size(0) == 0) return {};
  return frames.split(std::max<int64_t>(1, kBlockValues / values_per_frame));
}

Census take_census(const Runs& runs, const Tensor& frames) {
  const int64_t variables = std::ssize(runs.variables);
  const Tensor zeros = at::zeros({runs.domain.points.size(0), variables}, at::kDouble);
  Census census{{},
                zeros,
                zeros,
                zeros,
                at::full({variables}, INFINITY, at::kDouble),
                at::full({variables}, -INFINITY, at::kDouble)};
  std::vector<Tensor> present;
  for (const Tensor& block : in_blocks(frames, zeros.numel())) {
    const Tensor stored = runs.values->read(block);
    const Tensor values = stored.to(at::kDouble);
    const Tensor seen = ~stored.isnan();
    census.digest = digest(stored, census.digest);
    present.push_back(seen.flatten(1).any(1));
    census.lowest = at::minimum(census.lowest, stored.nan_to_num(INFINITY).amin({0, 1}));
    census.highest = at::maximum(census.highest, stored.nan_to_num(-INFINITY).amax({0, 1}));
    // Chan's update keeps its digits when the mean dwarfs the variation.
    const Tensor counts = seen.sum(0, false, at::kDouble);
    const Tensor means = values.nansum(0) / counts.clamp_min(1);
    const Tensor share = counts / (census.counts + counts).clamp_min(1);
    census.squares =
        census.squares + (values - means).square_().nansum(0) + (means - census.means).square() * census.counts * share;
    census.means = census.means + (means - census.means) * share;
    census.counts = census.counts + counts;
  }
  census.present = at::cat(present);
  return census;
}

Census take_census(const Runs& runs) { return take_census(runs, at::arange(runs.times.numel())); }

Json describe(const Runs& runs) {
  const Census census = take_census(runs);
  const Clock clock(runs.time_units, runs.calendar);
  Json summary = {{"source", runs.source},
                  {"runs", runs.count()},
                  {"frames", runs.length()},
                  {"empty_frames", count_true(~census.present)},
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
