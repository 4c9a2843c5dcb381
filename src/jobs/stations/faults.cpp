#include "jobs/stations/faults.h"

#include <ATen/Parallel.h>

#include <algorithm>

#include "base/check.h"
#include "data/neighbours.h"
#include "data/stations/series.h"
#include "jobs/stations/climate.h"

namespace fieldcast::stations {
namespace {

constexpr int64_t kPeers = 5;
constexpr int64_t kFewestPeers = 3;
constexpr int64_t kShortestStuckRun = 6;
constexpr size_t kMostSensorsNamed = 5;

float median_of(const std::vector<float>& table, std::span<const int64_t> rows) {
  std::array<float, kPeers> values{};
  std::ranges::transform(rows, values.begin(), [&](int64_t row) { return table[row]; });
  std::ranges::sort(std::span(values).first(rows.size()));
  return (values[(rows.size() - 1) / 2] + values[rows.size() / 2]) / 2;
}

void compare_variable(const Readings& readings, const std::vector<int64_t>& rows, const Tensor& anomalies,
                      const Places& sites, const std::vector<float>& doubts, int64_t step, const Comparison& to) {
  const auto* const site = readings.site.const_data_ptr<int32_t>();
  const auto* const time = readings.time.const_data_ptr<int64_t>();
  const auto* const value = readings.value.const_data_ptr<double>();
  const auto* const anomaly = anomalies.const_data_ptr<double>();
  const auto* const points = sites.points.const_data_ptr<double>();
  const Tensor members = at::bincount(readings.site.index_select(0, at::tensor(rows, at::kLong)), {}, sites.count());
  const PointIndex index(sites.points, indices_where(members > 0));
  const Tensor flags = at::zeros({sites.count()}, at::kBool);
  auto* const fresh = flags.data_ptr<bool>();
  std::vector<float> last_anomaly(sites.count());
  std::vector<float> last_value(sites.count());
  std::vector<int64_t> last_time(sites.count());
  auto* const strays = to.strays.data_ptr<float>();
  auto* const levels = to.levels.data_ptr<float>();
  size_t entered = 0;
  size_t expired = 0;
  for (const int64_t r : rows) {
    for (; entered < rows.size() && time[rows[entered]] <= time[r]; ++entered) {
      const int64_t e = rows[entered];
      fresh[site[e]] = true;
      last_time[site[e]] = time[e];
      last_anomaly[site[e]] = static_cast<float>(anomaly[e]);
      last_value[site[e]] = static_cast<float>(value[e] - value[rows[0]]);
    }
    for (; time[rows[expired]] <= time[r] - step; ++expired) {
      if (last_time[site[rows[expired]]] == time[rows[expired]]) fresh[site[rows[expired]]] = false;
    }
    std::array<int64_t, kPeers> peers{};
    const int64_t count = index.find(points + 3 * site[r], fresh, site[r], peers);
    if (count < kFewestPeers) continue;
    const float stray = static_cast<float>(anomaly[r]) - median_of(last_anomaly, std::span(peers).first(count));
    float doubt = doubts[site[r]];
    for (const int64_t peer : std::span(peers).first(count)) doubt = std::max(doubt, doubts[peer] / 2);
    strays[r] = std::copysign(std::max(std::abs(stray) - 5 * doubt, 0.F), stray);
    levels[r] = median_of(last_value, std::span(peers).first(count));
  }
}

struct Sensor {
  double value = NAN;  // of its run of equal readings
  int64_t run = 0;
  float lowest = NAN, highest = NAN;  // of its neighbours' level during the run
  int64_t stuck = 0, spikes = 0, first_fault = 0;
};

void note_faults(const Readings& readings, const std::vector<Sensor>& sensors, int64_t step, Observer& observer) {
  std::vector<size_t> faulty;
  int64_t total = 0;
  for (size_t s = 0; s < sensors.size(); ++s) {
    total += sensors[s].stuck + sensors[s].spikes;
    if (sensors[s].stuck + sensors[s].spikes > 0) faulty.push_back(s);
  }
  if (faulty.empty()) return;
  std::ranges::stable_sort(faulty, std::greater(), [&](size_t s) { return sensors[s].stuck + sensors[s].spikes; });
  std::vector<std::string> worst;
  for (const size_t s : std::span(faulty).first(std::min(faulty.size(), kMostSensorsNamed))) {
    const size_t site = s / readings.variables.size();
    const std::string& name = readings.sites.stations[site];
    worst.push_back(fmt::format(
        "{} at {} ({} stuck and {} spiking, from {})", readings.variables[s % readings.variables.size()].name,
        name.empty() ? fmt::format("{}", to_vector<double>(readings.sites.positions[static_cast<int64_t>(site)]))
                     : name,
        sensors[s].stuck, sensors[s].spikes, Cadence{step}.stamp(sensors[s].first_fault)));
  }
  observer.note(
      fmt::format("{}: set aside {} reading(s) of {} sensor(s) that disagree with their neighbours, most of all {}",
                  readings.source, total, faulty.size(), fmt::join(worst, "; ")));
}

}  // namespace

Comparison Comparison::make(const Readings& readings, const Tensor& anomalies, const Places& sites, const Tensor& doubt,
                            int64_t step) {
  const Comparison comparison{at::full({anomalies.numel()}, NAN, at::kFloat),
                              at::full({anomalies.numel()}, NAN, at::kFloat), step};
  at::parallel_for(0, std::ssize(readings.variables), 1, [&](int64_t begin, int64_t end) {
    for (int64_t v = begin; v < end; ++v) {
      compare_variable(readings, to_vector<int64_t>(indices_where(readings.variable == v)), anomalies, sites,
                       to_vector<float>(doubt.select(1, v)), step, comparison);
    }
  });
  return comparison;
}

// Four times the stray that 2% exceed is nine deviations of a normal variable. Storms and plumes are real, so a
// variable whose strays lean upward gets far more room above.
std::vector<Limits> Comparison::limits(const Readings& readings) const {
  std::vector<Limits> all(readings.variables.size());
  for (size_t v = 0; v < all.size(); ++v) {
    Tensor rows = thinned(indices_where((readings.variable == static_cast<int64_t>(v)) & strays.isfinite()), 1 << 20);
    if (rows.numel() == 0) continue;
    // Dry hours agree with each other, and say nothing of how far a wet one may stray.
    const Tensor values = rows_at(readings.value, rows);
    const Tensor events = values != values.median();
    if (2 * count_true(events) < rows.numel()) rows = rows.masked_select(events);
    const Tensor own = rows_at(strays, rows);
    if (own.numel() < 200) continue;
    const double limit = 4 * as_number(own.abs().quantile(0.98));
    const bool leans = as_number(own.quantile(0.98) + 1.3 * own.quantile(0.02)) > 0;
    all[v] = {limit * (leans ? 2 : 1), limit * (leans ? 5 : 1)};
  }
  return all;
}

Tensor Comparison::faults(const Readings& readings, const std::vector<Limits>& limits, Observer& observer) const {
  Tensor verdicts = at::zeros({strays.numel()}, at::kBool);
  std::vector<Sensor> sensors(readings.sites.count() * readings.variables.size());
  const auto* const value = readings.value.const_data_ptr<double>();
  const auto* const time = readings.time.const_data_ptr<int64_t>();
  const auto* const stray = strays.const_data_ptr<float>();
  const auto* const level = levels.const_data_ptr<float>();

  auto* const faulty = verdicts.data_ptr<bool>();
  const std::vector<int64_t> sensor_of = to_vector<int64_t>(sensors_of(readings));
  for (size_t r = 0; r < sensor_of.size(); ++r) {
    const Limits& limit = limits[sensor_of[r] % limits.size()];
    Sensor& sensor = sensors[sensor_of[r]];
    if (value[r] != sensor.value) sensor = {value[r], 0, NAN, NAN, sensor.stuck, sensor.spikes, sensor.first_fault};
    sensor.lowest = std::fmin(sensor.lowest, level[r]);
    sensor.highest = std::fmax(sensor.highest, level[r]);
    if (limit.below == 0) continue;
    const bool stuck = ++sensor.run >= kShortestStuckRun && sensor.highest - sensor.lowest > limit.below / 2;
    faulty[r] = stuck || stray[r] > limit.above || -stray[r] > limit.below;
    if (!faulty[r]) continue;
    if (sensor.stuck + sensor.spikes == 0) sensor.first_fault = time[r];
    ++(stuck ? sensor.stuck : sensor.spikes);
  }
  note_faults(readings, sensors, step, observer);
  return verdicts;
}

}  // namespace fieldcast::stations
