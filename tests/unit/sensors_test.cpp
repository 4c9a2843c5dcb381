#include "fieldcast/readings.h"
#include "fieldcast/simulate.h"
#include "simulate/weather.h"
#include "support.h"

namespace fieldcast {
namespace {

Readings readings_of(const SensorNetwork& request) {
  Observer silent;
  return to_readings({simulate(request, silent)}, {.covariates = {"elevation"}}, silent);
}

double correlation(const Tensor& a, const Tensor& b) {
  return as_number(at::corrcoef(at::stack({a.flatten().to(at::kDouble), b.flatten().to(at::kDouble)}))[0][1]);
}

TEST(Sensors, OverlapAsPublished) {
  const Readings readings = readings_of({.stations = 837, .frames = 60});
  const Tensor carried = at::zeros({readings.sites.count(), 3}, at::kLong);
  carried.index_put_({readings.site, readings.variable}, at::ones({}, at::kLong));
  const Tensor kinds = (carried * at::tensor({1, 2, 4})).sum(1);
  EXPECT_THAT(to_vector<int64_t>(kinds.bincount()), testing::ElementsAre(0, 162, 162, 81, 162, 81, 81, 108));
  const double present = static_cast<double>(readings.value.numel()) / (3 * 432 * 60);
  EXPECT_NEAR(present, 0.95, 0.02);
}

TEST(Sensors, ReadTheTrueWeatherWithSmallErrors) {
  const SensorNetwork request{.stations = 60, .frames = 200, .seed = 3};
  const Readings readings = readings_of(request);
  const Weather weather(request.frames, request.step, Random(request.seed)["weather"]);
  const Tensor frame = (readings.time - Weather::kStart).floor_divide(request.step);
  const Tensor field = at::tensor({1, 2, 0}).index_select(0, readings.variable);  // the readings' are sorted by name
  const Tensor truth = weather.sample(readings.sites.positions).index({field, frame, readings.site});
  EXPECT_NEAR(as_number((readings.value - truth).masked_select(field == 0).std()), 0.5, 0.12);
  EXPECT_LT(relative_error(readings.sites.covariates.squeeze(1), weather.elevation(readings.sites.positions)), 1e-3);

  const Tensor rain = readings.value.masked_select(field == 2);
  EXPECT_EQ(as_number(rain.min()), 0);
  EXPECT_NEAR(as_number((rain == 0).to(at::kDouble).mean()), 0.65, 0.15);
  EXPECT_GT(as_number(rain.max()), 10 * as_number(rain.mean()));
}

TEST(Sensors, RepeatForASeed) {
  const Tensor first = readings_of({.stations = 20, .frames = 5, .seed = 1}).value;
  EXPECT_TRUE(first.equal(readings_of({.stations = 20, .frames = 5, .seed = 1}).value));
  EXPECT_FALSE(first.equal(readings_of({.stations = 20, .frames = 5, .seed = 2}).value));
  EXPECT_THAT([] { readings_of({.stations = 0}); }, rejects("needs a station"));
}

TEST(Sensors, WeatherHasStructureToLearn) {
  Observer silent;
  const Dataset truth = simulate_truth({.frames = 365}, silent);
  const Tensor temperature = truth.find("temperature")->values;
  const Tensor dryness = temperature - truth.find("dew_point")->values;
  EXPECT_GE(as_number(dryness.min()), 0);
  EXPECT_LT(correlation(dryness, truth.find("rain")->values), -0.3);
  EXPECT_GT(as_number(temperature.slice(0, 170, 230).mean() - temperature.slice(0, 0, 60).mean()), 10);
  const Tensor by_latitude = temperature.mean(0) - temperature.mean(at::IntArrayRef{0, 2}).unsqueeze(1);
  EXPECT_LT(correlation(by_latitude, truth.find("elevation")->values), -0.7);

  // A day's wind carries the air about 22 nodes east and 3 north.
  const Tensor anomaly = temperature - temperature.mean(0);
  const Tensor today = anomaly.slice(0, 0, -1);
  const Tensor tomorrow = anomaly.slice(0, 1).slice(1, 3).slice(2, 22);
  const double persistence = as_number((tomorrow - today.slice(1, 3).slice(2, 22)).std());
  EXPECT_LT(as_number((tomorrow - today.slice(1, 0, -3).slice(2, 0, -22)).std()), 0.8 * persistence);
}

TEST(Sensors, AfternoonsAreWarmerThanNights) {
  Observer silent;
  const Tensor hourly = simulate_truth({.frames = 240, .step = 3600}, silent).find("temperature")->values;
  const Tensor by_hour = hourly.unflatten(0, {10, 24}).mean({0, 2, 3});
  EXPECT_GT(as_number(by_hour[14] - by_hour[2]), 2);
}

}  // namespace
}  // namespace fieldcast
