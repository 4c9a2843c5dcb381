// The dynamics job on a GPU, through the public interface.
#include <unistd.h>

#include <numbers>

#include "base/files.h"
#include "base/random.h"
#include "base/switches.h"
#include "fieldcast/dynamics.h"
#include "support.h"

namespace fieldcast {
namespace {

struct Variant {
  const char* name;
  const char* preset;
  const char* settings;
  bool periodic = false;
};

// A wave of random height and phase that travels along x, with some readings missing unless x is periodic.
Runs waves(uint64_t seed, int64_t runs, bool periodic) {
  const Tensor time = at::arange(12, at::kDouble);
  const Tensor nodes = at::arange(24, at::kDouble) / 24;
  const Tensor phases = Random(seed)["phase"].uniform({runs, 1, 1, 1}, 3) - 0.4 * time.view({-1, 1, 1});
  const Tensor heights = 1 + Random(seed)["height"].uniform({runs, 1, 1, 1}, 0.5);
  const Tensor values =
      (heights * (2 * std::numbers::pi * nodes + phases).sin() * (1 + nodes.unsqueeze(1))).to(at::kFloat);
  if (!periodic) values.masked_fill_(Random(seed)["gaps"].uniform(values.sizes(), 1) > 0.9, NAN);
  Json x = {{"axis", "X"}};
  if (periodic) x["period"] = 1.;
  Observer silent;
  return to_runs({{"waves",
                   {{"time", {"time"}, time, {{"axis", "T"}}},
                    {"y", {"y"}, nodes, {{"axis", "Y"}}},
                    {"x", {"x"}, nodes, x},
                    {"u", {"run", "time", "y", "x"}, values}}}},
                 {}, silent);
}

class DynamicsOnGpu : public GpuTest, public testing::WithParamInterface<Variant> {
 protected:
  void TearDown() override {
    for (const Path& path : {model_path_, checkpoint_path_}) std::filesystem::remove(path);
  }

  [[nodiscard]] DynamicsModel fit(c10::Device on, int64_t steps, Observer& observer, bool resume = false) const {
    Settings settings = dynamics_settings(GetParam().preset);
    settings.set_all(Json::parse(GetParam().settings));
    settings.set("fallback", false);
    return DynamicsModel::fit(waves(1, 30, GetParam().periodic), settings,
                              {.steps = steps, .checkpoint = checkpoint_path_, .resume = resume, .device = on},
                              observer);
  }

  [[nodiscard]] const Path& saved(const DynamicsModel& model) const {
    model.save(model_path_);
    return model_path_;
  }

  Observer silent_;
  Runs test_ = waves(2, 4, GetParam().periodic);

 private:
  Path model_path_ = Path(testing::TempDir()) / ("fieldcast-gpu-" + std::to_string(getpid()));
  Path checkpoint_path_ = model_path_.string() + ".checkpoint";
};

TEST_P(DynamicsOnGpu, LearnsAsTheCpuDoesAndRunsOnEither) {
  std::vector<double> errors;
  for (const c10::Device trained_on : {device(), c10::Device(c10::kCPU)}) {
    const Path& path = saved(fit(trained_on, 200, silent_));
    const DynamicsModel on_gpu = DynamicsModel::load(path, device());
    const auto forecast = [&](const DynamicsModel& model) {
      return model.forecast(test_, {.steps = 3}, silent_).arrays.back().values;
    };
    EXPECT_LT(relative_error(forecast(on_gpu), forecast(DynamicsModel::load(path))), 1e-3) << trained_on;
    const Json scores = on_gpu.evaluate(test_, 1, silent_).at("scores").at("u");
    errors.push_back(scores["model"]["mse"][1]);
    EXPECT_LT(errors.back(), scores["climatology"]["mse"][1].get<double>() / 10) << trained_on;
  }
  EXPECT_LT(errors[0], 3 * errors[1]);
}

TEST_P(DynamicsOnGpu, ResumesToTheSameBytes) {
  struct StopAfter : Observer {
    int left = 130;
    bool should_stop() override { return --left == 0; }
  } stopper;
  const std::string unbroken = read_bytes(saved(fit(device(), 90, silent_)));
  EXPECT_THROW(std::ignore = fit(device(), 90, stopper), Interrupted);
  EXPECT_THAT([&] { std::ignore = fit(c10::kCPU, 90, silent_, true); }, rejects("--device"));
  EXPECT_TRUE(read_bytes(saved(fit(device(), 90, silent_, true))) == unbroken);
}

INSTANTIATE_TEST_SUITE_P(
    EveryRecipe, DynamicsOnGpu,
    testing::Values(Variant{"WithGaps", "default", R"({"history": 2, "field.width": 64})"},
                    Variant{"WithShifts", "default", R"({"field.width": 64})", true},
                    Variant{
                        "MetaLearned", "paper",
                        R"({"field": {"width": 32, "batch": 16, "augmentation": 0.4, "rate": 1e-3, "hyper_rate": 1e-3},
                                "dynamics": {"width": 32, "rollout": 4, "rate": 1e-2, "epochs": 1000}})"}),
    [](const auto& info) { return info.param.name; });

TEST(Switches, TakeOnlyZeroOrOne) {
  const char* const name = "FIELDCAST_TEST_SWITCH";
  EXPECT_TRUE(switched_on(name, true));
  setenv(name, "0", 1);
  EXPECT_FALSE(switched_on(name, true));
  setenv(name, "1", 1);
  EXPECT_TRUE(switched_on(name, false));
  setenv(name, "off", 1);
  EXPECT_THAT([&] { switched_on(name, true); }, rejects("0 or 1, not 'off'"));
  unsetenv(name);
}

TEST(Device, IsNeverReplacedByAnother) {
  EXPECT_TRUE(find_device("cpu").is_cpu());
  EXPECT_THAT([] { find_device("tpu"); }, rejects("no device 'tpu'"));
  if (at::hasCUDA()) {
    EXPECT_TRUE(find_device("cuda").is_cuda());
  } else {
    EXPECT_THAT([] { find_device("cuda"); }, rejects("not available"));
  }
}

}  // namespace
}  // namespace fieldcast
