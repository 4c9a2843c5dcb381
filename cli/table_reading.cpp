#include "table_reading.h"

#include "base/check.h"
#include "base/text.h"
#include "tables.h"

namespace fieldcast::cli {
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

TableReading table_reading_of(const Command& command) {
  const TableFlags& flags = command.tables;
  TableReading reading{.variables = command.variables,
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

std::string readings_text(const Json& description) {
  const auto every = [](const Json& step) { return step.is_null() ? "" : ", every " + plain(step); };
  const auto range = [](const Json& of) { return plain(of["least"]) + " to " + plain(of["most"]); };
  const Json& time = description["time"];
  std::string text = fmt::format("{}\n  {} reading(s) at {} station(s)", plain(description["source"]),
                                 plain(description["readings"]), plain(description["stations"]));
  if (description["sites"] != description["stations"]) text += ", in " + plain(description["sites"]) + " places";
  text += fmt::format("\n  time: {} to {} UTC{}", plain(time["first"]), plain(time["last"]), every(time["step"]));
  for (const auto& [name, axis] : description["axes"].items())
    text += fmt::format("\n  axis {}: {}", name, range(axis));
  for (const auto& [name, covariate] : description["covariates"].items())
    text += fmt::format("\n  covariate {}: {}", plain(name), range(covariate));
  for (const auto& [name, variable] : description["variables"].items()) {
    text += fmt::format("\n  variable {}: {}, mean {}; {} reading(s) at {} station(s){}, {} gaps",
                        with_units(name, variable["units"]), range(variable), plain(variable["mean"]),
                        plain(variable["readings"]), plain(variable["stations"]), every(variable["step"]),
                        plain(variable["gaps"]));
  }
  return text + "\n";
}

}  // namespace fieldcast::cli
