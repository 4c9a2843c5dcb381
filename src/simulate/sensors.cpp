#include <cmath>

#include "base/memory.h"
#include "data/tables/times.h"
#include "fieldcast/simulate.h"
#include "simulate/weather.h"

namespace fieldcast {
namespace {

constexpr int64_t kVariables = std::ssize(Weather::kVariables);
constexpr double kGridStep = 0.25;

Weather weather_of(const SensorNetwork& request, int64_t places) {
  if (request.stations < 1 || request.frames < 1 || request.step < 1)
    reject("a simulation needs a station, a frame and a step of a second, at least");
  const auto frames = static_cast<double>(request.frames);
  if (frames * static_cast<double>(request.step) > 2e11)
    reject("the simulation would pass the year 8000; ask for less");
  require_memory(frames * (150 * static_cast<double>(places) + 2e4), "the simulation",
                 "ask for fewer frames or stations");
  return {request.frames, request.step, Random(request.seed)["weather"]};
}

// [S, 2]. A third of the stations crowd around towns, as in real networks.
Tensor station_places(int64_t count, const Random& random) {
  constexpr int64_t kTowns = 8;
  const Tensor towns = random["towns"].uniform({kTowns, 2}, 0.4);
  const Tensor near = towns.index_select(0, random["town"].integers(count, kTowns)) +
                      0.035 * random["near"].normal({count, 2}).clamp(-2.8, 2.8);
  const Tensor in_town = at::arange(count).remainder(3).eq(2).unsqueeze(1);
  const Tensor unit = at::where(in_town, near, random["anywhere"].uniform({count, 2}, 0.5)).to(at::kDouble) + 0.5;
  const Tensor corner = at::tensor({Weather::kWest, Weather::kSouth}, at::kDouble);
  return at::round(corner + unit * (at::tensor({Weather::kEast, Weather::kNorth}, at::kDouble) - corner), 4);
}

// [variables, S] bool. As in OmniField, of every 31 stations 4 have all three sensors, 3 each pair and 6 each single.
Tensor sensor_layout(int64_t count, const Random& random) {
  constexpr std::array<std::pair<int, int>, 7> kSensorsAndShare{
      {{0b111, 4}, {0b011, 3}, {0b101, 3}, {0b110, 3}, {0b001, 6}, {0b010, 6}, {0b100, 6}}};
  const Tensor order = random.subset(count, count);
  Tensor carried = at::zeros({kVariables, count}, at::kBool);
  int64_t shares = 0;
  for (const auto& [sensors, share] : kSensorsAndShare) {
    const int64_t first = (count * shares + 15) / 31;
    shares += share;
    for (int64_t v = 0; v < kVariables; ++v) {
      if ((sensors >> v & 1) != 0) carried[v].index_fill_(0, order.slice(0, first, (count * shares + 15) / 31), true);
    }
  }
  return carried;
}

// [variables, frames, S] bool: single readings are lost, and whole stations fall silent for ten frames at a time.
Tensor reported(int64_t frames, int64_t count, const Random& random) {
  constexpr int64_t kOutage = 10;
  const Tensor running = random["outages"].uniform({frames / kOutage + 1, count}, 0.5) > -0.47;
  const Tensor arrived = random["losses"].uniform({frames, kVariables, count}, 0.5).transpose(0, 1) > -0.48;
  return arrived & running.repeat_interleave(kOutage, 0).slice(0, 0, frames);
}

// Each site has an offset of its own, and each reading noise. A gauge's errors are in proportion, so dry stays dry.
Tensor as_measured(const Tensor& truth, const Random& random) {
  const Tensor offsets = random["offsets"].normal({kVariables, 1, truth.size(2)});
  const Tensor noise = random["noise"].normal({truth.size(1), kVariables, truth.size(2)}).transpose(0, 1);
  return at::stack({truth[0] + 0.4 * offsets[0] + 0.3 * noise[0], truth[1] + 0.4 * offsets[1] + 0.4 * noise[1],
                    truth[2] * (0.08 * offsets[2] + 0.15 * noise[2]).exp()});
}

Column coded(const std::string& name, const Tensor& codes, int64_t count,
             const std::function<std::string(int64_t)>& text_of) {
  Column column{name, {}, codes.to(at::kInt), {}};
  for (int64_t code = 0; code < count; ++code) column.texts.push_back(text_of(code));
  return column;
}

}  // namespace

Table simulate(const SensorNetwork& request, Observer& observer) {
  const int64_t count = request.stations;
  const Weather weather = weather_of(request, count);
  const Random random = Random(request.seed)["sensors"];
  const Tensor places = station_places(count, random["places"]);
  const Tensor values = as_measured(weather.sample(places), random).permute({1, 2, 0});
  const Tensor present = (reported(request.frames, count, random) & sensor_layout(count, random["layout"]).unsqueeze(1))
                             .permute({1, 2, 0});
  const std::vector<Tensor> rows = present.nonzero().unbind(1);
  const Tensor station = rows[1].to(at::kInt);
  const auto of_station = [&](const std::string& name, const Tensor& facts) {
    const std::vector<double> numbers = to_vector<double>(facts);
    return coded(name, station, count, [&](int64_t s) { return fmt::format("{}", numbers[s]); });
  };
  const size_t digits = std::max<size_t>(3, std::to_string(count).size());
  const auto time_of = [&](int64_t frame) {
    return iso_time(Weather::kStart + frame * request.step).substr(0, request.step % 86400 == 0 ? 10 : 19) +
           (request.step % 86400 == 0 ? "" : "Z");
  };
  Table table{"sensors",
              {coded("station", station, count, [&](int64_t s) { return fmt::format("S{:0{}}", s + 1, digits); }),
               of_station("lon", places.select(1, 0)),
               of_station("lat", places.select(1, 1)),
               coded("time", rows[0], request.frames, time_of),
               coded("variable", rows[2], kVariables, [](int64_t v) { return Weather::kVariables.at(v); }),
               {"value", at::round(values.masked_select(present).to(at::kDouble), 2) + 0.},
               of_station("elevation", weather.elevation(places).round())}};
  observer.progress({"simulate", request.frames, 1, NAN, {}});
  return table;
}

Dataset simulate_truth(const SensorNetwork& request, Observer& observer) {
  const Tensor lon = at::arange(Weather::kWest, Weather::kEast + kGridStep / 2, kGridStep, at::kDouble);
  const Tensor lat = at::arange(Weather::kSouth, Weather::kNorth + kGridStep / 2, kGridStep, at::kDouble);
  const Tensor places = at::cartesian_prod({lat, lon}).flip(1);
  const Weather weather = weather_of(request, places.size(0) / 5);
  const Tensor fields = weather.sample(places).unflatten(2, {lat.size(0), lon.size(0)});
  const Tensor seconds = at::arange(request.frames, at::kDouble) * request.step + Weather::kStart;
  Dataset truth{"sensors",
                {{"time", {"time"}, seconds, {{"units", kEpochUnits}, {"calendar", "standard"}, {"axis", "T"}}},
                 {"lat", {"lat"}, lat, {{"units", "degrees_north"}}},
                 {"lon", {"lon"}, lon, {{"units", "degrees_east"}}},
                 {"elevation",
                  {"lat", "lon"},
                  weather.elevation(places).view({lat.size(0), lon.size(0)}).to(at::kFloat),
                  {{"units", "m"}}}},
                {{"title", "Simulated weather"}, {"seed", std::to_string(request.seed)}}};
  constexpr std::array kUnits{"degC", "degC", "mm"};
  for (int64_t v = 0; v < kVariables; ++v)
    truth.arrays.push_back({Weather::kVariables.at(v), {"time", "lat", "lon"}, fields[v], {{"units", kUnits.at(v)}}});
  observer.progress({"truth", request.frames, 1, NAN, {}});
  return truth;
}

}  // namespace fieldcast
