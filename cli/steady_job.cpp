#include "base/check.h"
#include "fieldcast/device.h"
#include "fieldcast/files.h"
#include "fieldcast/steady.h"
#include "jobs.h"
#include "tables.h"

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

Json fit(const Command& command, Settings settings, const FitPlan& plan, Console& console) {
  const Cases cases = read(command, command.target_fields, console);
  Console::watch_fit();
  const SteadyModel model = SteadyModel::fit(cases, command.target_fields, std::move(settings), plan, console);
  model.save(command.output);
  return model.summary();
}

void predict(const Command& command, Console& console) {
  const SteadyModel model = SteadyModel::load(command.model, find_device(command.device));
  const Cases given = read(command, model.fields(), console, model.places());
  SteadyRequest request{places_of(command, model.places(), console)};
  if (!command.quantiles.empty()) request.quantiles = quantiles_of(command);
  write_cases(command.output, model.predict(given, request, console));
}

Json evaluate(const Command& command, Console& console) {
  const SteadyModel model = SteadyModel::load(command.model, find_device(command.device));
  return model.evaluate(read(command, model.fields(), console, model.places()), console);
}

Json summary(const std::filesystem::path& model) { return SteadyModel::load(model).summary(); }

std::string text(const Json& report) {
  std::string text = report.contains("validated_on")
                         ? fmt::format("Errors on {}, held back.\n", plain(report["validated_on"]))
                         : fmt::format("Errors on {} case(s).\n", plain(report["cases"]));
  for (const auto& [target, by_method] : report["scores"].items()) {
    const bool weighted = by_method.front().contains("weighted_relative_l2");
    text += fmt::format("\n{}\n{:<18}{:>13}{:>13}{:>13}\n", with_units(target, report["units"][target]), "",
                        "relative L2", "RMSE", weighted ? "L2 by size" : "");
    for (const auto& [method, errors] : by_method.items()) {
      text += fmt::format("  {:<16}{}{}{}{}\n", method, error_cell(errors["relative_l2"]), error_cell(errors["rmse"]),
                          weighted ? error_cell(errors.value("weighted_relative_l2", Json())) : "",
                          report["method"][target] == method ? "  answers" : "");
    }
    if (report.contains("coverage_90") && report["coverage_90"][target].is_number())
      text += fmt::format("  The 90% intervals cover {:.1f}%.\n", 100 * report["coverage_90"][target].get<double>());
  }
  if (report.contains("outside_range") && !report["outside_range"].empty()) {
    text += fmt::format("\n{} case(s) lie outside the training range, first {}.\n", report["outside_range"].size(),
                        plain(report["outside_range"][0]));
  }
  return text;
}

}  // namespace

const Job& steady_job() {
  static const Job job{steady_options, steady_settings, fit, predict, evaluate, summary, text};
  return job;
}

}  // namespace fieldcast::cli
