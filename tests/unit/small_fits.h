// The smallest fits that pass through every stage of each job and preset.
#pragma once

#include "base/files.h"
#include "base/random.h"
#include "fieldcast/dynamics.h"
#include "fieldcast/fit_files.h"
#include "fieldcast/simulate.h"
#include "fieldcast/stations.h"
#include "fieldcast/steady.h"
#include "support.h"

namespace fieldcast::small {

// Asks to stop after so many steps, if there are that many.
struct Stopper : Recorder {
  int64_t left;

  explicit Stopper(int64_t steps = -1) : left(steps) {}
  bool should_stop() override { return --left == 0; }
};

inline Runs some_runs() {
  Observer silent;
  const Tensor x = at::linspace(0, 1, 12, at::kDouble);
  const Tensor phases = Random(0).uniform({6, 1, 1}, 3) + 0.4 * at::arange(6).view({6, 1});
  return to_runs({{"waves", {{"x", {"x"}, x}, {"u", {"run", "time", "x"}, (phases + 5 * x).sin().exp()}}}}, {}, silent);
}

inline Cases some_cases() {
  Observer silent;
  return to_cases({simulate(Airfoils{8, 16}, silent)}, {}, silent);
}

inline Readings some_readings() {
  Observer silent;
  return to_readings({simulate(SensorNetwork{.stations = 10, .frames = 30}, silent)}, {.covariates = {"elevation"}},
                     silent);
}

// A small fit, from the hold on its files to the saved model. Returns the summary.
inline Json fit(const std::string& job, const std::string& preset, const Path& path, bool resume, Observer& observer) {
  FitPlan plan{.steps = 10, .resume = resume};
  const FitFiles files(path, plan, observer);
  const auto finish = [&](const auto& model) {
    files.finish(model);
    return model.summary();
  };
  if (job == "stations") {
    static const Readings readings = some_readings();
    Settings settings = stations_settings(preset);
    settings.set_all({{"local.members", 1}, {"local.width", 8}, {"train.batch", 2}, {"train.queries", 8}});
    settings.set_all({{"embedding", 8},
                      {"latents", 2},
                      {"width", 8},
                      {"head_width", 4},
                      {"stages", 1},
                      {"trunk_layers", 0},
                      {"space_features", 2}},
                     "omnifield.");
    return finish(StationsModel::fit(readings, nullptr, settings, plan, observer));
  }
  Settings settings = job == "steady" ? steady_settings(preset) : dynamics_settings(preset);
  settings.set_all(
      {{"fallback", false}, {"field.width", 8}, {"field.bases", 2}, {"field.batch", 4}, {"field.nodes", "3"}});
  if (job == "steady") return finish(SteadyModel::fit(some_cases(), {"pressure"}, settings, plan, observer));
  settings.set("dynamics.width", 8);
  return finish(DynamicsModel::fit(some_runs(), settings, plan, observer));
}

}  // namespace fieldcast::small
