// The protocol of navier_stokes.py at 100% of the points, for builds that have only the core. Prints one JSON object.
//
//   bench_flow [device=cuda] [minutes=M | steps=N] [seed=S] [preset=paper] [SETTING=VALUE ...]
#include <iostream>
#include <numeric>

#include "base/check.h"
#include "fieldcast/device.h"
#include "fieldcast/dynamics.h"
#include "fieldcast/simulate.h"
#include "fieldcast/threads.h"
#include "train/trainer.h"

namespace fieldcast {
namespace {

// Keeps each stage's last report.
struct Log : Observer {
  Json stages = Json::object();
  Moment began = now();

  void note(const std::string& text) override { std::cerr << text << '\n'; }
  void progress(const Progress& progress) override {
    stages[progress.stage] = {{"steps", progress.step},
                              {"ended_at", seconds_between(began, now())},
                              {"loss", progress.loss},
                              {"validation", progress.validation.value_or(NAN)}};
  }
};

Runs simulated(int64_t runs, int64_t frames, uint64_t seed) {
  Observer silent;
  return to_runs({simulate(NavierStokesRuns{.runs = runs, .frames = frames, .seed = seed}, silent)}, {}, silent);
}

Json errors(const DynamicsModel& model, const Runs& test) {
  Observer silent;
  const std::vector<double> mse = model.evaluate(test, std::nullopt, silent).at("scores")["vorticity"]["model"]["mse"];
  const auto mean = [&](int first) { return std::reduce(mse.begin() + first, mse.begin() + first + 20) / 20; };
  return {{"start", mse[0]}, {"in_t", mean(0)}, {"out_t", mean(20)}};
}

Json run(const std::vector<std::string>& words) {
  FitPlan plan;
  Settings settings = dynamics_settings();
  for (const std::string& word : words) {
    const std::string value = word.substr(word.find('=') + 1);
    if (word.starts_with("device=")) {
      plan.device = find_device(value);
    } else if (word.starts_with("minutes=")) {
      plan.minutes = std::stod(value);
    } else if (word.starts_with("steps=")) {
      plan.steps = std::stoll(value);
    } else if (word.starts_with("seed=")) {
      plan.seed = std::stoull(value);
    } else if (word.starts_with("preset=")) {
      settings = dynamics_settings(value);
    } else {
      settings.assign(word);
    }
  }
  settings.set("fallback", false);
  const Runs training = simulated(256, 20, 1);
  const Runs test = simulated(16, 40, 2);
  Log log;
  plan.started = log.began;
  const DynamicsModel model = DynamicsModel::fit(training, settings, plan, log);
  const double seconds = seconds_between(plan.started, now());
  return {{"arguments", words}, {"seconds", seconds}, {"errors", errors(model, test)}, {"stages", log.stages}};
}

}  // namespace
}  // namespace fieldcast

int main(int count, char** words) {
  try {
    fieldcast::use_threads(0);
    std::cout << fieldcast::run({words + 1, words + count}) << '\n';
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
