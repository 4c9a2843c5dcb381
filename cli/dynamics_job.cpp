#include "base/check.h"
#include "base/ranks.h"
#include "fieldcast/device.h"
#include "fieldcast/dynamics.h"
#include "fieldcast/files.h"
#include "jobs.h"
#include "shared_blocks.h"

namespace fieldcast::cli {
namespace {

Runs read(const Command& command, Console& console) {
  if (command.tables != TableFlags() || !command.targets.empty() || !command.longest_lead.empty() ||
      !command.png.empty() || (command.name == "evaluate" && !command.lead.empty())) {
    reject("a flag was given that is only for the stations job; `fieldcast {} --help` marks them", command.name);
  }
  return read_runs(command.files, reading_of(command), console);
}

Json fit(const Command& command, Settings settings, const FitPlan& plan, const FitFiles& files, Console& console) {
  if (command.history) settings.set("history", *command.history);
  const Runs runs = read(command, console);
  const DynamicsModel model = command.start.empty()
                                  ? DynamicsModel::fit(runs, settings, plan, console)
                                  : DynamicsModel::load(command.start).fine_tuned(runs, settings, plan, console);
  files.finish(model);
  return model.summary();
}

void predict(const Command& command, Console& console) {
  if (!command.lead.empty() && !command.times.empty()) reject("give --lead or --times, not both");
  const DynamicsModel model = DynamicsModel::load(command.model, find_device(command.device));
  ForecastRequest request{command.steps, command.lead.empty() ? command.times : std::vector{command.lead},
                          std::nullopt};
  const Runs given = read(command, console);
  request.places = places_of(command, given.domain, console);
  if (!command.quantiles.empty()) request.quantiles = quantiles_of(command);
  request.thresholds = thresholds_of(command);
  if (!command.forcing.empty()) request.forcing = read_forcing(command.forcing, given.calendar);
  const Domain& places = request.places ? *request.places : given.domain;
  check_forecast_output(command.output, places);
  if (takes_blocks(command.output, places))
    return write_shared_blocks(command.output, model.forecast_in_blocks(given, request, console), console);
  ranks::on_leader([&] { write_forecast(command.output, model.forecast(given, request, console), places); });
}

Json evaluate(const Command& command, Console& console) {
  const DynamicsModel model = DynamicsModel::load(command.model, find_device(command.device));
  const Runs runs = read(command, console);
  if (command.output.empty()) return model.evaluate(runs, command.horizon, console);
  return write_report(model, runs, command.horizon, report_of(command, console), console);
}

Settings settings_of(const std::filesystem::path& model) { return DynamicsModel::load(model).settings(); }

Json summary(const std::filesystem::path& model) { return DynamicsModel::load(model).summary(); }

}  // namespace

const Job& dynamics_job() {
  static const Job job{dynamics_options, dynamics_settings, settings_of, fit, predict, evaluate, summary, scores_text};
  return job;
}

}  // namespace fieldcast::cli
