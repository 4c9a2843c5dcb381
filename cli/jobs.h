// What the commands do for each job.
#pragma once

#include <functional>

#include "command.h"
#include "console.h"
#include "fieldcast/fit_files.h"
#include "fieldcast/report.h"
#include "frontend/requests.h"
#include "frontend/text.h"

namespace fieldcast::cli {

struct Job {
  const std::vector<Option>& (*options)();
  Settings (*settings)(const std::string& preset);
  Settings (*settings_of)(const std::filesystem::path& model);
  /// Saves the model, and returns its summary.
  Json (*fit)(const Command&, Settings, const FitPlan&, const FitFiles&, Console&);
  void (*predict)(const Command&, Console&);
  Json (*evaluate)(const Command&, Console&);
  Json (*summary)(const std::filesystem::path& model);
  /// Of a summary or an evaluation.
  std::string (*text)(const Json&);
};

const Job& dynamics_job();
const Job& steady_job();
const Job& stations_job();

/// From tables, or from station series or fields.
Readings readings_of(const Command& command, const TableReading& reading, Observer& observer);
std::vector<double> quantiles_of(const Command& command);
std::map<std::string, double> thresholds_of(const Command& command);
/// Those of `--at` or `--grid`. A mesh is read as `like` was.
std::optional<Domain> places_of(const Command& command, const Domain& like, Console& console);
/// For `evaluate --report`, once the data is read.
ReportRequest report_of(const Command& command, const Console& console);
/// Whether `--grid` names a file rather than ranges.
bool grid_is_file(const Command& command);

}  // namespace fieldcast::cli
