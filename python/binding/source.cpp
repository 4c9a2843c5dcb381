#include "source.h"

#include "base/check.h"
#include "data/labels.h"
#include "data/naming.h"
#include "data/table_arrays.h"
#include "fieldcast/files.h"
#include "frontend/text.h"

namespace fieldcast::python {
namespace {

std::vector<Dataset> with_parameters(const Source& source, Observer& observer) {
  if (!source.tables.empty()) {
    reject("{} is a table, and fields are arrays; give an xarray data set, as from frame.set_index([...]).to_xarray()",
           source.tables[0].source);
  }
  std::vector<Dataset> all = source.datasets;
  if (source.parameters) all.push_back(parameter_table(*source.parameters, observer));
  return all;
}

bool holds_tables(const Source& source) {
  if constexpr (kReadsFiles) {
    const auto may_be_table = [](const auto& path) {
      return !std::filesystem::is_regular_file(path) || is_table(path);
    };
    if (!source.paths.empty()) return std::ranges::any_of(source.paths, may_be_table);
  }
  return !source.tables.empty();
}

bool starts_with_table(const Source& source) {
  if constexpr (kReadsFiles) {
    if (!source.paths.empty()) return is_table(source.paths[0]);
  }
  return !source.tables.empty();
}

Runs runs_in(const Source& source, const Reading& reading, Observer& observer) {
  if constexpr (kReadsFiles) {
    if (!source.paths.empty()) return read_runs(source.paths, reading, observer);
  }
  return to_runs(with_parameters(source, observer), reading, observer);
}

std::variant<Runs, Cases> runs_or_cases(const Source& source, Observer& observer) {
  if constexpr (kReadsFiles) {
    if (!source.paths.empty()) return read_runs_or_cases(source.paths, reading_of(source.flags), observer);
  }
  if (holds_cases(source.datasets, reading_of(source.flags))) return source.cases({}, observer);
  return source.runs(observer);
}

std::pair<Json, std::string> described(const auto& data, std::string (*as_text)(const Json&)) {
  const Json description = describe(data);
  return {description, as_text(description)};
}

}  // namespace

Runs Source::runs(Observer& observer) const { return runs_in(*this, reading_of(flags), observer); }

Cases Source::cases(const std::vector<std::string>& targets, Observer& observer, const Domain& like) const {
  Reading reading = reading_of(flags);
  reading.targets = targets;
  if constexpr (kReadsFiles) {
    if (!paths.empty()) return read_cases(paths, reading, observer, like);
  }
  if (tables.size() == 1 && !parameters) return to_cases({parameter_table(tables[0], observer)}, reading, observer);
  return to_cases(with_parameters(*this, observer), reading, observer);
}

Readings Source::readings(const TableReading& reading, Observer& observer, std::optional<Runs>* fields) const {
  if (!holds_tables(*this)) {
    std::optional<Runs> unwanted;
    const auto read = [&](const Reading& of_fields) { return runs_in(*this, of_fields, observer); };
    return readings_in_fields(flags, reading, read, fields != nullptr ? *fields : unwanted, observer);
  }
  if (!flags.tables.sensors.empty()) reject("--sensors draws readings from fields, and a table holds none");
  if constexpr (kReadsFiles) {
    if (!paths.empty()) return read_readings(paths, reading, observer);
  }
  return to_readings(tables, reading, observer);
}

std::pair<Json, std::string> Source::inspect(const std::string& job, Observer& observer) const {
  if (job == "steady") return described(cases({}, observer), cases_text);
  if (job == "dynamics") return described(runs(observer), runs_text);
  if (job == "stations" || !flags.tables.sensors.empty() || starts_with_table(*this))
    return described(readings(table_reading_of(flags), observer), readings_text);
  const std::variant<Runs, Cases> data = runs_or_cases(*this, observer);
  const Runs* const found = std::get_if<Runs>(&data);
  return found != nullptr ? described(*found, runs_text) : described(std::get<Cases>(data), cases_text);
}

Domain Source::places(const Domain& like, Observer& observer) const {
  if (!ranges.empty()) return grid_domain(ranges);
  if constexpr (kReadsFiles) {
    if (!paths.empty()) return read_places(paths[0], observer, like);
  }
  if (!tables.empty()) return to_domain(places_table(tables[0]), observer);
  return to_domain(with_named_axes(datasets, {}, observer, Timing::kSteady).at(0), observer);
}

Dataset Source::forcing(const std::string& calendar) const {
  if constexpr (kReadsFiles) {
    if (!paths.empty()) return read_forcing(paths[0], calendar);
  }
  return tables.empty() ? datasets.at(0) : forcing_table(tables[0], calendar);
}

Dataset Source::dataset() const {
  if constexpr (kReadsFiles) {
    if (!paths.empty()) return read_dataset(paths[0]);
  }
  return datasets.empty() ? Dataset() : datasets[0];
}

Table Source::table(const TableReading& reading) const {
  if constexpr (kReadsFiles) {
    if (!paths.empty()) return read_table(paths[0], reading);
  }
  return tables.at(0);
}

}  // namespace fieldcast::python
