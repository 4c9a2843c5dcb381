#include "base/check.h"
#include "base/files.h"
#include "base/ranks.h"
#include "base/text.h"
#include "data/tables/times.h"
#include "fieldcast/device.h"
#include "fieldcast/files.h"
#include "fieldcast/plot.h"
#include "fieldcast/stations.h"
#include "jobs.h"
#include "shared_blocks.h"

namespace fieldcast::cli {
namespace {

// `fields` gets the arrays that the readings come from, unless they are in tables.
Readings read_files(const Command& command, const TableReading& reading, std::optional<Runs>& fields,
                    Observer& observer) {
  const std::string& share = command.tables.sensors;
  if (!reading.encoding.empty() || std::ranges::any_of(command.files, [](const Path& path) {
        return !std::filesystem::is_regular_file(path) || is_table(path);
      })) {
    if (!share.empty()) reject("--sensors draws readings from fields, and {} holds none", command.files[0].string());
    return read_readings(command.files, reading, observer);
  }
  const auto read = [&](const Reading& of_fields) { return read_runs(command.files, of_fields, observer); };
  return readings_in_fields(command, reading, read, fields, observer);
}

Json fit(const Command& command, Settings settings, const FitPlan& plan, const FitFiles& files, Console& console) {
  if (command.history) reject("--history is for dynamics; a stations model uses whatever past it is given");
  if (!command.longest_lead.empty()) settings.set("horizon", command.longest_lead);
  std::optional<Runs> targets;
  const auto start = command.start.empty() ? std::nullopt : std::optional(StationsModel::load(command.start));
  const Readings readings =
      read_files(command, start ? reading_for(*start, command) : table_reading_of(command), targets, console);
  if (!learns_whole_fields(command, settings)) targets.reset();
  if (!command.targets.empty()) targets = read_runs(command.targets, reading_of(command), console);
  const Runs* const fields = targets ? &*targets : nullptr;
  const StationsModel model = start ? start->fine_tuned(readings, fields, settings, plan, console)
                                    : StationsModel::fit(readings, fields, settings, plan, console);
  files.finish(model);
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
  const RowPredictor predictor = model.predict_in_blocks(readings_of(command, reading, console), request, console);
  const TableInParts answered = predictor.answered(read_table_in_parts(command.at, reading), reading);
  // The other ranks only help to answer.
  ranks::leads() ? write_table_in_parts(command.output, answered) : answered([](const Table& /*part*/) {});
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
  const Readings given = readings_of(command, reading_for(model, command), console);
  if (png.empty())
    return write_shared_blocks(command.output, model.map_in_blocks(given, where, request, console), console);
  ranks::on_leader([&] {
    const Dataset map = model.map(given, where, request, console);
    plot_map(map, given.sites, png);
    if (!only_picture) write_dataset(command.output, map);
  });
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
  const Readings readings = readings_of(command, reading, console);
  if (command.output.empty()) return model.evaluate(readings, lead, console);
  return write_report(model, readings, lead, report_of(command, console), console);
}

Settings settings_of(const std::filesystem::path& model) { return StationsModel::load(model).settings(); }

Json summary(const Path& model) { return StationsModel::load(model).summary(); }

}  // namespace

Readings readings_of(const Command& command, const TableReading& reading, Observer& observer) {
  std::optional<Runs> fields;
  return read_files(command, reading, fields, observer);
}

const Job& stations_job() {
  static const Job job{stations_options, stations_settings, settings_of, fit,
                       predict,          evaluate,          summary,     stations_text};
  return job;
}

}  // namespace fieldcast::cli
