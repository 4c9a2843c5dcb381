#include "frontend/requests.h"

#include "base/check.h"
#include "base/text.h"
#include "fieldcast/sensors.h"
#include "fieldcast/stations.h"

namespace fieldcast {
namespace {

Conversion conversion_of(const std::string& entry) {
  const std::vector<std::string> sides = split(entry, '=');
  const std::vector<std::string> from = split(sides.front(), ':');
  const std::vector<std::string> to = split(sides.back(), ':');
  const auto factor = to.size() > 1 ? parse_number(to[1]) : std::nullopt;
  const auto offset = to.size() > 2 ? parse_number(to[2]) : 0.;
  if (sides.size() != 2 || from.size() > 2 || to.size() > 3 || !factor || *factor == 0 || !offset)
    reject("--convert takes [VARIABLE:]FROM=TO:FACTOR[:OFFSET], such as ppm=ppb:1000, not '{}'", entry);
  return {from.size() == 2 ? from[0] : "", from.back(), to[0], *factor, *offset};
}

}  // namespace

std::map<std::string, std::string> pairs_of(const std::vector<std::string>& entries, const std::string& flag,
                                            bool blank) {
  std::map<std::string, std::string> pairs;
  for (const std::string& entry : entries) {
    const std::vector<std::string> sides = split(entry, '=');
    if (sides.size() != 2 || (sides[1].empty() && !blank) || !pairs.emplace(sides[0], sides[1]).second) {
      reject("{} takes NAME=VALUE, once for each name, not '{}'", flag, entry);
    }
  }
  return pairs;
}

Reading reading_of(const ReadingFlags& flags) {
  Reading reading{flags.axes,
                  flags.variables,
                  flags.coordinates,
                  flags.files_are,
                  {},
                  pairs_of(flags.selections, "--select"),
                  flags.parameters.string(),
                  flags.location,
                  flags.target_fields};
  const auto check = [](const char* flag, const std::string& text, const char* one, const char* other) {
    if (!text.empty() && text != one && text != other) reject("{} takes {} or {}, not '{}'", flag, one, other, text);
  };
  check("--files-are", flags.files_are, "runs", "variables");
  check("--location", flags.location, "points", "cells");
  for (const auto& [axis, text] : pairs_of(flags.periods, "--periodic")) {
    reading.periods[axis] = parse_number(text).value_or(0);
    if (reading.periods[axis] <= 0) reject("--periodic {}={}: a period is a number above 0", axis, text);
  }
  return reading;
}

TableReading table_reading_of(const ReadingFlags& all) {
  const TableFlags& flags = all.tables;
  TableReading reading{.variables = all.variables,
                       .covariates = flags.covariates,
                       .columns = pairs_of(flags.columns, "--columns", true),
                       .station_ids = pairs_of(flags.station_ids, "--station-ids"),
                       .encoding = flags.encoding,
                       .decimal = flags.decimal,
                       .missing = flags.missing,
                       .accepted_flags = flags.accepted_flags,
                       .censored = flags.censored,
                       .duplicates = flags.duplicates,
                       .time_format = flags.time_format,
                       .zone = flags.zone,
                       .stamps_end = flags.stamps_end,
                       .from = flags.from,
                       .until = flags.until,
                       .average = flags.average,
                       .circular = flags.circular};
  for (const std::string& entry : flags.conversions) reading.conversions.push_back(conversion_of(entry));
  return reading;
}

TableReading reading_for(const StationsModel& model, const ReadingFlags& flags) {
  TableReading reading = table_reading_of(flags);
  reading.variables = model.variables();
  reading.require_variables = false;
  reading.covariates = model.covariates();
  reading.circular = model.circular();
  return reading;
}

Readings readings_in_fields(const ReadingFlags& flags, const TableReading& reading,
                            const std::function<Runs(const Reading&)>& read, std::optional<Runs>& fields,
                            Observer& observer) {
  const std::string& share = flags.tables.sensors;
  if (!share.empty() && !parse_number(share)) reject("--sensors takes a share such as 0.02, not '{}'", share);
  Reading of_fields = reading_of(flags);
  if (!share.empty()) of_fields.variables = reading.variables;  // a model must be given the sensors of its fit
  fields = read(of_fields);
  return to_readings({to_table(*fields, parse_number(share).value_or(1), observer)}, reading, observer);
}

bool learns_whole_fields(const ReadingFlags& flags, const Settings& settings) {
  return !flags.tables.sensors.empty() && !settings.flag("local");
}

}  // namespace fieldcast
