// Flags that the command line and Python share. They have no types of the library's, so that parsing need not load it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace fieldcast {

/// The flags for tables of readings, as typed.
struct TableFlags {
  std::vector<std::string> columns, covariates, station_ids, missing, accepted_flags, conversions, circular;
  std::string encoding, decimal, censored, duplicates, time_format, zone, stamps_end, from, until, average, sensors;

  bool operator==(const TableFlags&) const = default;
};

/// The flags that say how to read data, as typed.
struct ReadingFlags {
  std::vector<std::string> axes, variables, periods, selections, target_fields;
  std::string coordinates, files_are, location;
  std::filesystem::path parameters;
  TableFlags tables;
};

/// The flags that say what to simulate.
struct SimulationFlags {
  std::string kind, step, viscosity;
  std::optional<int64_t> runs, frames, resolution, stations;
  std::optional<double> burn_in;
};

/// Calls `list` or `word` with each flag's name, its place in `flags`, its form and its help.
void declare_array_flags(ReadingFlags& flags, const auto& list, const auto& word) {
  list("--axes", flags.axes, "NAMES", "The fields' axes in order, from run,time,x,y,z,lon,lat,point,channel");
  list("--variables", flags.variables, "NAMES", "The fields to use (default: all)");
  list("--periodic", flags.periods, "AXIS=PERIOD", "Axes that wrap, such as x=1,y=1");
  list("--select", flags.selections, "DIM=RANGE",
       "Part of a dimension, by INDEX or FIRST:STOP[:STEP], such as time=0:20,level=3");
  word("--coords", flags.coordinates, "NAME", "The array of (point, axis) positions");
  word("--files-are", flags.files_are, "runs|variables", "What several like files are");
  word("--location", flags.location, "points|cells", "Which of a mesh's arrays to use");
}

/// The same for tables.
void declare_table_flags(TableFlags& flags, const auto& list, const auto& word) {
  list("--columns", flags.columns, "ROLE=NAME",
       "Headings for station,lon,lat,x,y,time,date,year,month,day,hour,minute,variable,value,units,flag");
  list("--covariates", flags.covariates, "NAMES", "Columns that describe a site, such as elevation");
  list("--circular", flags.circular, "NAMES", "Variables that are directions, in degrees or as compass points");
  list("--station-ids", flags.station_ids, "NAME=ID", "A station's id in the table of stations; for all, '*=*SUFFIX'");
  word("--encoding", flags.encoding, "NAME", "Of files that are not UTF-8, such as windows-1252");
  word("--decimal", flags.decimal, "point|comma", "The decimal mark, where 1,234 could be either");
  list("--missing", flags.missing, "CODES", "Further codes for a missing value, such as 9999,M");
  list("--accept-flags", flags.accepted_flags, "FLAGS", "The quality flags to keep, beside blank (default: all)");
  word("--censored", flags.censored, "half|limit|zero|missing", "What a value such as <0.5 becomes");
  list("--convert", flags.conversions, "[VARIABLE:]FROM=TO:FACTOR[:OFFSET]", "Changes units, as in ppm=ppb:1000");
  word("--duplicates", flags.duplicates, "mean|stop", "For repeats of a reading that differ (default: mean)");
  word("--time-format", flags.time_format, "FORMAT", "dmy, mdy, ymd, a strptime pattern, or 'days since 1899-12-30'");
  word("--zone", flags.zone, "ZONE", "Of times without an offset, such as +08:00 or Europe/Berlin (default: UTC)");
  word("--stamps-end", flags.stamps_end, "DURATION", "Each time ends an interval of this length, such as 1h");
  word("--sensors", flags.sensors, "SHARE", "For fields as readings: the share of points that read each variable");
  word("--from", flags.from, "TIME", "The first time to use");
  word("--until", flags.until, "TIME", "The last time, or whole day, to use");
  word("--average", flags.average, "DURATION", "Average to a coarser step, such as 1d or 1mo");
}

}  // namespace fieldcast
