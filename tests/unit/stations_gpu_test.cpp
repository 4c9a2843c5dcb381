// The stations job on a GPU, through the public interface.
#include <unistd.h>

#include "base/check.h"
#include "base/files.h"
#include "fieldcast/simulate.h"
#include "fieldcast/stations.h"
#include "support.h"

namespace fieldcast {
namespace {

class StationsOnGpu : public GpuTest, public testing::WithParamInterface<const char*> {};

TEST_P(StationsOnGpu, LearnsAsOnTheCpuAndItsModelRunsOnBoth) {
  Observer silent;
  const Readings readings = to_readings({simulate(SensorNetwork{.stations = 60, .frames = 300}, silent)}, {}, silent);
  Settings settings = stations_settings(GetParam());
  settings.set_all({{"fallback", false}, {"local.members", 1}});
  const auto fit = [&](c10::Device on) {
    return StationsModel::fit(readings, nullptr, settings, {.steps = 60, .device = on}, silent);
  };
  const auto error = [](const StationsModel& model) {
    return model.summary()["scores"]["temperature"]["forecast"]["omnifield"]["rmse"].get<double>();
  };
  const StationsModel trained = fit(device());
  EXPECT_NEAR(error(trained) / error(fit(c10::kCPU)), 1, 0.02);

  const Path path = std::filesystem::temp_directory_path() / fmt::format("stations-{}.safetensors", getpid());
  trained.save(path);
  const Tensor last = indices_where(readings.time == readings.time[-1]);
  const Queries queries{"queries",
                        trained.variables(),
                        readings.sites,
                        rows_at(readings.site, last),
                        rows_at(readings.variable, last),
                        rows_at(readings.time, last)};
  const auto means = [&](c10::Device on) {
    return StationsModel::load(path, on).predict(readings, queries, {.lead = 86400}, silent)[0].numbers;
  };
  EXPECT_LT(relative_error(means(device()), means(c10::kCPU)), 1e-3);
  std::filesystem::remove(path);
}
INSTANTIATE_TEST_SUITE_P(Presets, StationsOnGpu, testing::Values("default", "paper:epa"));

}  // namespace
}  // namespace fieldcast
