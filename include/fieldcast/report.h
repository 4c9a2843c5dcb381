#pragma once

#include "fieldcast/dynamics.h"
#include "fieldcast/stations.h"
#include "fieldcast/steady.h"

namespace fieldcast {

struct ReportRequest {
  std::filesystem::path path;           ///< of the page
  std::string model_name = {};          ///< for the heading: usually its file's name
  std::vector<std::string> notes = {};  ///< what was said while the data was read
};

/// Throws `InputError` unless `path` ends in .html and can be written. Leaves nothing behind.
void check_report_path(const std::filesystem::path& path);

/// Each returns what the model's `evaluate` does, and writes one self-contained HTML page about it.
Json write_report(const DynamicsModel& model, const Runs& runs, std::optional<int64_t> horizon,
                  const ReportRequest& request, Observer& observer);
Json write_report(const SteadyModel& model, const Cases& cases, const ReportRequest& request, Observer& observer);
Json write_report(const StationsModel& model, const Readings& readings, std::optional<int64_t> lead,
                  const ReportRequest& request, Observer& observer);

}  // namespace fieldcast
