#include "fieldcast/sensors.h"

#include <algorithm>

#include "base/memory.h"
#include "base/random.h"
#include "data/census.h"
#include "data/tables/times.h"

namespace fieldcast {
namespace {

// [V, K]: each variable's points. For three variables the overlap is that of the OmniField paper on ClimSim.
Tensor drawn_sensors(const Runs& runs, double share, Observer& observer) {
  const int64_t points = runs.domain.points.size(0);
  const int64_t variables = std::ssize(runs.variables);
  if (share == 1) return at::arange(points).expand({variables, -1});
  const int64_t each = std::llround(share * static_cast<double>(points));
  const int64_t common = (each + 2) / 4;
  const int64_t paired = variables > 2 ? (each - common) / 4 : 0;
  const int64_t alone = each - common - 2 * paired;
  const int64_t sites = common + variables * (paired + alone);
  if (each == 0 || sites > points) {
    reject("--sensors {} asks for {} sites, and {} has {} points; give another share", share, sites, runs.source,
           points);
  }
  const Tensor drawn = Random(0)["sensors"].subset(sites, points);
  const Tensor own = drawn.slice(0, common).view({variables, paired + alone});
  const Tensor sensors =
      at::cat({drawn.slice(0, 0, common).expand({variables, -1}), own, own.roll(1, 0).slice(1, 0, paired)}, 1);
  observer.note(fmt::format("drew {} sensors for each variable, at {} of the {} points", each, sites, points));
  // By name, so that the order of the variables in a file changes nothing.
  std::vector<int64_t> ranks;
  for (const Variable& variable : runs.variables)
    ranks.push_back(std::ranges::count_if(runs.variables, [&](const Variable& v) { return v.name < variable.name; }));
  return sensors.index_select(0, at::tensor(ranks, at::kLong));
}

}  // namespace

Table to_table(const Runs& runs, double share, Observer& observer) {
  if (!(share > 0 && share <= 1)) reject("--sensors takes a share above 0 and up to 1, such as 0.02, not {}", share);
  const std::vector<Axis>& axes = runs.domain.axes;
  if (axes.size() != 2 || axes[0].assumed || axes[1].assumed)
    reject("{} needs the coordinates lon and lat, or x and y, and no others, to serve as readings", runs.source);
  const Tensor times = at::tensor(times_of(runs), at::kLong).to(at::kDouble);
  const Tensor sensors = drawn_sensors(runs, share, observer);
  const std::vector<int64_t> shape{times.numel(), sensors.size(0), sensors.size(1)};
  constexpr double kBytesPerReading = 120;
  require_memory(kBytesPerReading * static_cast<double>(times.numel() * sensors.numel()), "reading " + runs.source,
                 "take a share of its points with --sensors, or fewer times with --select");

  const auto [points, place_of] = at::_unique(sensors.contiguous(), true, true);
  std::vector<Tensor> values;
  for (const Tensor& frames : in_blocks(at::arange(times.numel()), points.numel() * sensors.size(0))) {
    const Tensor read = runs.values->read(frames, points.unsqueeze(0));
    values.push_back(read.transpose(1, 2).gather(2, place_of.expand({frames.numel(), -1, -1})));
  }
  const Tensor codes = at::arange(sensors.size(0), at::kInt).view({-1, 1}).expand(shape).flatten();
  Column variable{"variable", {}, codes};
  Column units{"units", {}, codes};
  for (const Variable& own : runs.variables) {
    variable.texts.push_back(own.name);
    units.texts.push_back(own.attributes.value("units", ""));
  }
  Table table{runs.source, {variable, units, {"value", at::cat(values).flatten()}}};
  table.columns.push_back(
      {.name = "time", .numbers = times.view({-1, 1, 1}).expand(shape).flatten(), .times = Times::kUtc});
  for (int64_t a = 0; a < 2; ++a)
    table.columns.push_back({axes[a].role, rows_at(runs.domain.points.select(1, a), sensors).expand(shape).flatten()});
  return table;
}

}  // namespace fieldcast
