#pragma once

#include <string>
#include <vector>

namespace fieldcast::cli {

/// The flags for tables of readings, as typed.
struct TableFlags {
  std::vector<std::string> columns, covariates, station_ids, missing, accepted_flags, conversions, circular;
  std::string encoding, decimal, censored, duplicates, time_format, zone, stamps_end, from, until, average;

  bool operator==(const TableFlags&) const = default;
};

/// `App` is CLI::App. As a template this spares the other users of `TableFlags` from compiling CLI11.
template <class App>
void add_table_flags(App& app, TableFlags& flags) {
  auto& group = *app.add_option_group("Tables", "For stations, whose tables of readings do not say what they hold");
  const auto list = [&](const char* flag, std::vector<std::string>& entries, const char* form, const char* help) {
    group.add_option(flag, entries, help)->delimiter(',')->allow_extra_args(false)->type_name(form);
  };
  const auto word = [&](const char* flag, std::string& text, const char* form, const char* help) {
    group.add_option(flag, text, help)->type_name(form);
  };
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
  word("--from", flags.from, "TIME", "The first time to use");
  word("--until", flags.until, "TIME", "The last time, or whole day, to use");
  word("--average", flags.average, "DURATION", "Average to a coarser step, such as 1d");
}

}  // namespace fieldcast::cli
