#include "data/stations/series.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace fieldcast {

Tensor sensors_of(const Readings& readings) {
  return readings.site.to(at::kLong) * std::ssize(readings.variables) + readings.variable;
}

Readings kept(const Readings& readings, const Tensor& keep) {
  Readings result = readings;
  const Tensor rows = indices_where(keep);
  for (Tensor* column : {&result.site, &result.variable, &result.time, &result.value})
    *column = column->index_select(0, rows);
  return result;
}

int64_t usual_step(const Readings& readings) {
  constexpr int64_t kNever = std::numeric_limits<int64_t>::min();
  std::vector<int64_t> last(readings.sites.count() * readings.variables.size(), kNever);
  std::unordered_map<int64_t, int64_t> counts;
  const int64_t* time = readings.time.const_data_ptr<int64_t>();
  for (const int64_t sensor : to_vector<int64_t>(sensors_of(readings))) {
    if (last[sensor] != kNever) {
      // Loggers drift by seconds, and those that report hourly by minutes.
      const int64_t gap = *time - last[sensor];
      const int64_t grain = gap >= 3000 ? 900 : gap >= 240 ? 60 : 1;
      ++counts[(gap + grain / 2) / grain * grain];
    }
    last[sensor] = *time++;
  }
  if (counts.empty()) return 0;
  return std::ranges::max_element(counts, {}, [](const auto& entry) { return std::pair(entry.second, -entry.first); })
      ->first;
}

Series::Series(const Readings& readings, const Tensor& values)
    : starts_(readings.sites.count() * readings.variables.size() + 1), times_(values.numel()), sums_(values.numel()) {
  const std::vector<int64_t> sensors = to_vector<int64_t>(sensors_of(readings));
  for (const int64_t sensor : sensors) ++starts_[sensor + 1];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  std::vector<int64_t> next = starts_;
  const int64_t* time = readings.time.const_data_ptr<int64_t>();
  const double* value = values.const_data_ptr<double>();
  for (const int64_t sensor : sensors) {
    const int64_t at = next[sensor]++;
    times_[at] = *time++;
    sums_[at] = *value++ + (at > starts_[sensor] ? sums_[at - 1] : 0);
  }
}

int64_t Series::count_until(int64_t sensor, int64_t time) const {
  const int64_t* const first = times_.data() + starts_[sensor];
  return std::upper_bound(first, times_.data() + starts_[sensor + 1], time) - first;
}

double Series::sum_of(int64_t sensor, int64_t first, int64_t stop) const {
  const auto before = [&](int64_t count) { return count == 0 ? 0 : sums_[starts_[sensor] + count - 1]; };
  return before(stop) - before(first);
}

void Series::means(int64_t sensor, int64_t time, int64_t step, std::span<const Window> windows, float* to) const {
  const int64_t* const times = times_.data() + starts_[sensor];
  const int64_t now = count_until(sensor, time);
  // A sensor without gaps has one reading in each step, which saves the search.
  const auto count_back = [&](int64_t steps) {
    const int64_t edge = time - steps * step;
    const int64_t guess = now - steps;
    if (steps == 0) return now;
    if (guess > 0 && times[guess - 1] <= edge && times[guess] > edge) return guess;
    return std::upper_bound(times, times + now, edge) - times;
  };
  for (const Window& window : windows) {
    const int64_t first = count_back(window.stop);
    const int64_t stop = count_back(window.first);
    *to++ = stop > first ? static_cast<float>(sum_of(sensor, first, stop) / static_cast<double>(stop - first)) : NAN;
  }
}

float Series::during(int64_t sensor, int64_t time, int64_t step) const {
  float mean = NAN;
  means(sensor, time, step, std::array{Window{0, 1}}, &mean);
  return mean;
}

float Series::latest(int64_t sensor, int64_t time) const {
  const int64_t count = count_until(sensor, time);
  return count == 0 ? NAN : static_cast<float>(sum_of(sensor, count - 1, count));
}

}  // namespace fieldcast
