#include "base/check.h"
#include "base/ranks.h"
#include "fieldcast/device.h"
#include "fieldcast/files.h"
#include "fieldcast/steady.h"
#include "jobs.h"
#include "shared_blocks.h"

namespace fieldcast::cli {
namespace {

Cases read(const Command& command, const std::vector<std::string>& targets, Console& console, const Domain& like = {}) {
  const bool timed = command.history || command.horizon || !command.times.empty() || !command.lead.empty() ||
                     !command.longest_lead.empty() || !command.forcing.empty() ||
                     (command.name == "predict" && command.steps);
  if (timed) reject("a flag was given that is about time, and a steady model has none");
  if (command.tables != TableFlags() || !command.targets.empty() || !command.thresholds.empty() || !command.png.empty())
    reject("a flag was given that is only for the stations job; `fieldcast {} --help` marks them", command.name);
  Reading reading = reading_of(command);
  reading.targets = targets;
  return read_cases(command.files, reading, console, like);
}

SteadyModel fine_tuned(const Command& command, Settings settings, const FitPlan& plan, Console& console) {
  if (!command.target_fields.empty()) reject("a fine-tuned model keeps its targets, so leave out --target");
  const SteadyModel start = SteadyModel::load(command.start);
  return start.fine_tuned(read(command, start.fields(), console, start.places()), std::move(settings), plan, console);
}

Json fit(const Command& command, Settings settings, const FitPlan& plan, const FitFiles& files, Console& console) {
  const SteadyModel model = command.start.empty()
                                ? SteadyModel::fit(read(command, command.target_fields, console), command.target_fields,
                                                   std::move(settings), plan, console)
                                : fine_tuned(command, std::move(settings), plan, console);
  files.finish(model);
  return model.summary();
}

void predict(const Command& command, Console& console) {
  const SteadyModel model = SteadyModel::load(command.model, find_device(command.device));
  const Cases given = read(command, model.fields(), console, model.places());
  SteadyRequest request{places_of(command, model.places(), console)};
  if (!command.quantiles.empty()) request.quantiles = quantiles_of(command);
  Cases placed = given;
  for (Case& one : placed.cases) one.domain = request.places.value_or(one.domain);
  check_cases_output(command.output, placed);
  if (request.places && takes_blocks(command.output, *request.places))
    return write_shared_blocks(command.output, model.predict_in_blocks(given, request, console), console);
  ranks::on_leader([&] { write_cases(command.output, model.predict(given, request, console)); });
}

Json evaluate(const Command& command, Console& console) {
  const SteadyModel model = SteadyModel::load(command.model, find_device(command.device));
  const Cases cases = read(command, model.fields(), console, model.places());
  if (command.output.empty()) return model.evaluate(cases, console);
  return write_report(model, cases, report_of(command, console), console);
}

Settings settings_of(const std::filesystem::path& model) { return SteadyModel::load(model).settings(); }

Json summary(const std::filesystem::path& model) { return SteadyModel::load(model).summary(); }

}  // namespace

const Job& steady_job() {
  static const Job job{steady_options, steady_settings, settings_of, fit, predict, evaluate, summary, steady_text};
  return job;
}

}  // namespace fieldcast::cli
