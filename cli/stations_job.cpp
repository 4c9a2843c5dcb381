#include "base/check.h"
#include "base/files.h"
#include "base/text.h"
#include "data/tables/times.h"
#include "fieldcast/device.h"
#include "fieldcast/files.h"
#include "fieldcast/plot.h"
#include "fieldcast/stations.h"
#include "jobs.h"

namespace fieldcast::cli {
namespace {

Json fit(const Command& command, Settings settings, const FitPlan& plan, Console& console) {
  if (command.history) reject("--history is for dynamics; a stations model uses whatever past it is given");
  if (!command.longest_lead.empty()) settings.set("horizon", command.longest_lead);
  const Readings readings = read_readings(command.files, table_reading_of(command), console);
  std::optional<Runs> targets;
  if (!command.targets.empty()) targets = read_runs(command.targets, reading_of(command), console);
  Console::watch_fit();
  const StationsModel model = StationsModel::fit(readings, targets ? &*targets : nullptr, settings, plan, console);
  model.save(command.output);
  return model.summary();
}

StationsRequest request_of(const Command& command) {
  if (command.steps) reject("--steps is for dynamics; give a stations model --lead, such as --lead 1d");
  StationsRequest request;
  if (!command.lead.empty()) request.lead = seconds_or_months_in(command.lead);
  if (!command.forcing.empty()) reject("--forcing is for dynamics; a stations model takes none");
  if (!command.quantiles.empty()) request.quantiles = quantiles_of(command);
  request.thresholds = thresholds_of(command);
  return request;
}

void predict_rows(const StationsModel& model, const Command& command, Console& console) {
  if (!command.times.empty() || !command.png.empty() || !command.variables.empty()) {
    reject("--times, --variables and --png are for --grid; the rows of --at name their own times and variables");
  }
  check_table_output(command.output);
  const StationsRequest request = request_of(command);
  const TableReading reading = reading_for(model, command);
  Table table = read_table(command.at, reading);
  const Queries queries = to_queries(table, reading, console);
  for (const Column& column :
       model.predict(read_readings(command.files, reading, console), queries, request, console)) {
    if (std::ranges::count(table.columns, column.name, &Column::name) > 0) {
      reject("{} already has a column {}, which the output needs; rename it", table.source, column.name);
    }
    table.columns.push_back(column);
  }
  write_table(command.output, table);
}

void predict_map(const StationsModel& model, const Command& command, Console& console) {
  const bool only_picture = lower_case(command.output.extension().string()) == ".png";
  const Path png = only_picture && command.png.empty() ? command.output : command.png;
  if (png != command.output) check_output(command.output);
  if (!png.empty() && lower_case(png.extension().string()) != ".png")
    reject("--png needs a name that ends in .png, not {}", png.string());
  if (!png.empty()) require_writable(png);
  const StationsRequest request = request_of(command);
  MapRequest where{.variables = command.variables};
  if (grid_is_file(command)) where.covariates = read_dataset(command.grid);
  where.grid = grid_is_file(command) ? to_domain(where.covariates, console) : grid_domain(command.grid);
  for (const std::string& time : command.times) where.times.push_back(parse_time(time));
  const Readings given = read_readings(command.files, reading_for(model, command), console);
  const Dataset map = model.map(given, where, request, console);
  if (!png.empty()) plot_map(map, given.sites, png);
  if (!only_picture) write_dataset(command.output, map);
}

void predict(const Command& command, Console& console) {
  if (command.at.empty() && command.grid.empty())
    reject("a stations model needs --at, a table of what to predict, or --grid");
  const StationsModel model = StationsModel::load(command.model, find_device(command.device));
  (command.at.empty() ? predict_map : predict_rows)(model, command, console);
}

Json evaluate(const Command& command, Console& console) {
  if (command.horizon) reject("--horizon is for dynamics; give a stations model --lead, such as --lead 1d");
  const StationsModel model = StationsModel::load(command.model, find_device(command.device));
  TableReading reading = reading_for(model, command);
  if (!command.variables.empty()) reading.variables = command.variables;
  const auto lead = command.lead.empty() ? std::nullopt : std::optional(seconds_or_months_in(command.lead));
  const Readings readings = read_readings(command.files, reading, console);
  if (command.output.empty()) return model.evaluate(readings, lead, console);
  return write_report(model, readings, lead, report_of(command, console), console);
}

Json summary(const Path& model) { return StationsModel::load(model).summary(); }

}  // namespace

const Job& stations_job() {
  static const Job job{stations_options, stations_settings, fit, predict, evaluate, summary, stations_text};
  return job;
}

}  // namespace fieldcast::cli
