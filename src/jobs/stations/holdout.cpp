#include "jobs/stations/holdout.h"

#include "base/check.h"

namespace fieldcast::stations {

Tensor station_numbers(const Sites& sites) {
  std::vector<int64_t> numbers;
  for (size_t s = 0; s < sites.stations.size(); ++s) {
    const bool moved = s > 0 && !sites.stations[s].empty() && sites.stations[s] == sites.stations[s - 1];
    numbers.push_back(s == 0 ? 0 : numbers.back() + (moved ? 0 : 1));
  }
  return at::tensor(numbers, at::kLong);
}

Holdout Holdout::choose(const Readings& readings, double stations, double times, const Random& random) {
  constexpr int64_t kFewestTimes = 5;
  const Tensor distinct = std::get<0>(at::unique_consecutive(readings.time));
  if (distinct.numel() < kFewestTimes) {
    reject("{} has readings at {} time(s), and a fit needs {} at least", readings.source, distinct.numel(),
           kFewestTimes);
  }
  const int64_t later = std::max<int64_t>(1, std::llround(times * static_cast<double>(distinct.numel())));
  const auto last_time = distinct[-later - 1].item<int64_t>();

  const Tensor numbers = station_numbers(readings.sites);
  const auto count = numbers[-1].item<int64_t>() + 1;
  const auto variables = std::ssize(readings.variables);
  const Tensor cells = numbers.index_select(0, readings.site) * variables + readings.variable;
  const auto has = [&](const Tensor& when) {
    return (at::bincount(cells.masked_select(when), {}, count * variables) > 0).view({count, -1});
  };
  const Tensor trains = has(readings.time <= last_time);
  const Tensor validates = has(readings.time > last_time);
  const Tensor sensors = trains.sum(0);
  // Rare variables choose first, and none may lose more than about a third of its stations.
  const Tensor allowed = (sensors * std::max(stations, 0.34)).floor();
  const Tensor held = at::zeros({count}, at::kBool);
  const Tensor lost = at::zeros_like(sensors);
  const Tensor order = random.subset(count, count);
  for (const int64_t v : to_vector<int64_t>(sensors.argsort(true, 0, false))) {
    int64_t wanted = std::max<int64_t>(1, std::llround(stations * as_number(sensors[v]))) -
                     count_true(held & validates.select(1, v));
    for (const int64_t station :
         to_vector<int64_t>(order.masked_select(rows_at(validates.select(1, v) & ~held, order)))) {
      if (wanted <= 0) break;
      if (count_true(lost + trains[station] > allowed) > 0) continue;
      held[station] = true;
      lost.add_(trains[station]);
      --wanted;
    }
  }
  return {rows_at(held, numbers), last_time};
}

}  // namespace fieldcast::stations
