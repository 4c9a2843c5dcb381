// A short fine-tuning on a shifted problem, against the old model and an equally short fresh network, on other data.
#include "data/split.h"
#include "data/stations/series.h"
#include "fieldcast/simulate.h"
#include "saved.h"

namespace fieldcast {
namespace {

constexpr double kTurn = 6.283185307179586;

template <class Model>
std::string bytes_of(const Model& model) {
  const Path path = Path(testing::TempDir()) / ("tuning-" + std::to_string(getpid()) + ".safetensors");
  model.save(path);
  std::string bytes = read_bytes(path, 1 << 26);
  std::filesystem::remove(path);
  return bytes;
}

void expect_best(double tuned, double old, double fresh) {
  std::cout << "tuned " << tuned << ", old " << old << ", fresh " << fresh << "\n";
  EXPECT_LT(tuned, 0.98 * old);
  EXPECT_LT(tuned, 0.98 * fresh);
}

Settings with(Settings settings, const Json& changes) {
  settings.set_all(changes);
  return settings;
}

struct Stopper : Observer {
  bool should_stop() override { return true; }
};

// Two travelling waves on a line, at `speed` times the usual.
Runs waves(uint64_t seed, int64_t count, double speed, int64_t points = 24, const std::string& units = "K") {
  const Tensor x = at::linspace(0, 1, points, at::kDouble);
  const Tensor time = at::arange(10, at::kDouble);
  const Tensor draws = Random(seed).uniform({4, count, 1, 1}, 1).to(at::kDouble);
  const Tensor turned = speed * time.unsqueeze(1);
  const Tensor values = 280 + (1 + draws[0] / 2) * (kTurn * x + 3 * draws[1] - 0.4 * turned).sin() +
                        (1 + draws[2] / 2) * (2 * kTurn * x + 3 * draws[3] - 0.7 * turned).sin() / 2;
  Observer silent;
  return to_runs(
      {{"waves", {{"u", {"run", "time", "x"}, values, {{"units", units}}}, {"x", {"x"}, x}, {"time", {"time"}, time}}}},
      {}, silent);
}

struct DynamicsTuning : testing::Test {
  static const DynamicsModel& old() {
    Observer silent;
    static const auto model = DynamicsModel::fit(waves(0, 16, 1), settings(), {.steps = 150}, silent);
    return model;
  }
  static Settings settings() {
    return with(dynamics_settings(),
                {{"fallback", false}, {"field.width", 32}, {"field.batch", 16}, {"dynamics.batch", 32}});
  }
  double error_of(const DynamicsModel& model) {
    return model.evaluate(waves(2, 8, 1.1), 3, observer)["scores"]["u"]["model"]["rmse"][3].get<double>();
  }

  Recorder observer;
};

TEST_F(DynamicsTuning, BeatsItsStartAndAFreshNetworkAndLeavesItsStartAlone) {
  const std::string before = bytes_of(old());
  const DynamicsModel tuned = old().fine_tuned(waves(1, 8, 1.1), old().settings(), {.steps = 60}, observer);
  expect_best(error_of(tuned), error_of(old()),
              error_of(DynamicsModel::fit(waves(1, 8, 1.1), settings(), {.steps = 60}, observer)));
  EXPECT_EQ(bytes_of(old()), before);
  EXPECT_EQ(tuned.settings().values(), old().settings().values());
}

TEST_F(DynamicsTuning, LearnsFromOtherPoints) {
  const DynamicsModel tuned = old().fine_tuned(waves(1, 8, 1.1, 31), old().settings(), {.steps = 60}, observer);
  EXPECT_LT(error_of(tuned), error_of(old()) / 2);
  EXPECT_THAT(observer.notes, testing::HasSubstr("kriged to the model's"));
}

TEST_F(DynamicsTuning, HoldsBackOnlyRunsThatItsStartDidNotLearn) {
  std::ignore = old().fine_tuned(waves(0, 16, 1), old().settings(), {.steps = 1}, observer);
  EXPECT_THAT(observer.notes, testing::HasSubstr("flatter"));

  const Tensor spent = at::arange(40) != 7;
  const Split split = split_frames(at::ones({40, 5}, at::kBool), 1, 0, 0, Random(0), spent);
  EXPECT_TRUE(split.validation.any(1).equal(~spent));
}

TEST_F(DynamicsTuning, RefusesOtherUnitsAxesVariablesAndShapes) {
  const auto tuning = [&](const Runs& runs, const Json& changes = Json::object()) {
    return [=, this] { std::ignore = old().fine_tuned(runs, with(old().settings(), changes), {.steps = 1}, observer); };
  };
  Runs runs = waves(1, 8, 1);
  EXPECT_THAT(tuning(waves(1, 8, 1, 24, "degC")), rejects("degC"));
  EXPECT_THAT(tuning(runs, {{"field.width", 64}}), rejects("field.width is 32 in the model"));
  runs.domain.axes[0].role = "y";
  EXPECT_THAT(tuning(runs), rejects("no coordinate x"));
  runs.variables[0].name = "v";
  EXPECT_THAT(tuning(runs), rejects("lacks the model's variable u"));
}

TEST_F(DynamicsTuning, ResumesOnlyFromTheSameStart) {
  const Runs runs = waves(1, 8, 1.1);
  const DynamicsModel other = old().fine_tuned(runs, old().settings(), {.steps = 5}, observer);
  const FitPlan plan{
      .steps = 5, .checkpoint = Path(testing::TempDir()) / ("tuning-" + std::to_string(getpid())), .resume = true};
  Stopper stopper;
  EXPECT_THROW(std::ignore = old().fine_tuned(runs, old().settings(), plan, stopper), Interrupted);
  EXPECT_THAT([&] { std::ignore = other.fine_tuned(runs, old().settings(), plan, observer); },
              rejects("the starting model"));
  EXPECT_EQ(bytes_of(old().fine_tuned(runs, old().settings(), plan, observer)), bytes_of(other));
  std::filesystem::remove(plan.checkpoint);
}

// A step in a line, whose place and height are parameters.
Cases fronts(uint64_t seed, int64_t count, double tilt, const std::string& target = "u") {
  const Tensor x = at::linspace(0, 1, 48, at::kDouble);
  const Tensor draws = Random(seed).uniform({2, count, 1}, 1).to(at::kDouble);
  const Tensor values = (1 + draws[1] / 3) * (12 * (x - 0.5 - draws[0] / 4)).tanh() + tilt * x;
  Observer silent;
  return to_cases({{"fronts",
                    {{target, {"run", "x"}, values},
                     {"x", {"x"}, x},
                     {"place", {"run"}, draws[0].flatten()},
                     {"height", {"run"}, draws[1].flatten()}}}},
                  {}, silent);
}

struct SteadyTuning : testing::Test {
  static const SteadyModel& old() {
    Observer silent;
    static const auto model = SteadyModel::fit(fronts(0, 80, 0), {"u"}, settings(), {.steps = 200}, silent);
    return model;
  }
  static Settings settings() { return with(steady_settings(), {{"fallback", false}, {"field.width", 32}}); }
  double error_of(const SteadyModel& model, double tilt) {
    const Json report = model.evaluate(fronts(2, 30, tilt), observer);
    return report["scores"]["u"][report["method"]["u"].get<std::string>()]["relative_l2"].get<double>();
  }

  Recorder observer;
};

TEST_F(SteadyTuning, BeatsItsStartAndAFreshNetworkAndLeavesItsStartAlone) {
  const std::string before = bytes_of(old());
  const SteadyModel tuned = old().fine_tuned(fronts(1, 12, 0.3), old().settings(), {.steps = 60}, observer);
  const SteadyModel fresh = SteadyModel::fit(fronts(1, 12, 0.3), {"u"}, settings(), {.steps = 60}, observer);
  expect_best(error_of(tuned, 0.3), error_of(old(), 0.3), error_of(fresh, 0.3));
  EXPECT_EQ(bytes_of(old()), before);
  EXPECT_THAT([&] { std::ignore = old().fine_tuned(fronts(1, 12, 0, "v"), old().settings(), {.steps = 1}, observer); },
              rejects("no field u"));
}

TEST_F(SteadyTuning, IsJudgedOnlyOnCasesThatItsStartDidNotLearn) {
  Cases mixed = fronts(0, 80, 0);
  const Cases tilted = fronts(0, 80, 2);
  for (const int c : {10, 50}) mixed.cases[c] = tilted.cases[c];
  const Json summary = old().fine_tuned(mixed, old().settings(), {.steps = 1}, observer).summary();
  EXPECT_EQ(summary["validated_on"], "1 of 80 cases");
  EXPECT_GT(summary["fine_tuning"]["start_error"]["u"].get<double>(), 0.3);
}

TEST_F(SteadyTuning, KeepsItsStartWhereAFewCasesWouldDoWorse) {
  const SteadyModel start =
      SteadyModel::fit(fronts(0, 80, 0), {"u"}, with(settings(), {{"fallback", true}}), {.steps = 1}, observer);
  const SteadyModel tuned = start.fine_tuned(fronts(1, 6, 0), start.settings(), {.steps = 1}, observer);
  EXPECT_TRUE(tuned.summary()["fine_tuning"]["kept_start"].get<bool>());
  EXPECT_EQ(error_of(tuned, 0), error_of(start, 0));
}

// Readings of one variable at 30 stations, under weather that a `wind` carries east, and that is `warmer` than usual.
Readings weather(uint64_t seed, int64_t first_day, int64_t days, double wind, double warmer) {
  constexpr int64_t kSites = 30;
  const Tensor positions = Random(0).uniform({kSites, 2}, 1).to(at::kDouble);
  const Tensor numbers = Random(seed).normal({2, 60}).to(at::kDouble) * 1.5;
  const Tensor time = at::arange(days) + first_day;
  const Tensor phases = at::mm(positions, numbers) - wind * time.view({-1, 1, 1}) * numbers[0] + 99 * numbers[1];
  const Tensor values = warmer + positions.select(1, 1) + phases.sin().sum(2) / 5;
  return {"weather",
          {{"heat"}},
          {std::vector<std::string>(kSites), false, positions, {}, at::empty({kSites, 0}, at::kDouble)},
          at::arange(kSites, at::kInt).repeat({days}),
          at::zeros({days * kSites}, at::kInt),
          time.repeat_interleave(kSites) * 86400,
          values.flatten()};
}

TEST(StationsTuning, BeatsItsStartAndAFreshNetworkAndLeavesItsStartAlone) {
  Recorder observer;
  const Settings settings =
      with(stations_settings(), {{"fallback", false}, {"local.members", 1}, {"local.width", 32}, {"rejoin", false}});
  const StationsModel old =
      StationsModel::fit(weather(1, 0, 300, 0.35, 0), nullptr, settings, {.steps = 100}, observer);
  const std::string before = bytes_of(old);
  Readings later = weather(2, 400, 80, 0.42, 1);
  const StationsModel tuned =
      old.fine_tuned(later, nullptr, with(old.settings(), {{"rejoin", true}}), {.steps = 15}, observer);
  const StationsModel fresh =
      StationsModel::fit(later, nullptr, with(settings, {{"rejoin", true}}), {.steps = 15}, observer);
  const auto error_of = [&](const StationsModel& model) {
    return model.evaluate(weather(3, 500, 60, 0.42, 1), {}, observer)["scores"]["heat"]["forecast"]["omnifield"]["rmse"]
        .get<double>();
  };
  expect_best(error_of(tuned), error_of(old), error_of(fresh));
  EXPECT_EQ(bytes_of(old), before);
  const Json overlapping =
      tuned.fine_tuned(weather(2, 400, 83, 0.42, 1), nullptr, old.settings(), {.steps = 1}, observer).summary();
  EXPECT_EQ(overlapping["scored_from"], "1971-04-26T00:00:00");  // day 480, the first that is new
  Readings calm = later;
  calm.value = at::ones_like(later.value);
  EXPECT_THAT([&] { std::ignore = old.fine_tuned(calm, nullptr, old.settings(), {.steps = 1}, observer); },
              rejects("does not vary"));
  later.sites.geographic = true;
  EXPECT_THAT([&] { std::ignore = old.fine_tuned(later, nullptr, old.settings(), {.steps = 1}, observer); },
              rejects("fitted on x and y"));
}

}  // namespace
}  // namespace fieldcast
