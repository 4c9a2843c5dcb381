#pragma once

#include <optional>

#include "fieldcast/runs.h"
#include "fieldcast/table.h"

namespace fieldcast {

/// Places where a variable is read or asked for. A station that moved has a site for each of its places.
struct Sites {
  std::vector<std::string> stations;  ///< [S]; "" where a table names none
  bool geographic = true;             ///< positions are (lon, lat) in degrees, and else (x, y) in one unit of length
  at::Tensor positions;               ///< [S, 2] float64; longitudes are from −180 to 180
  std::vector<std::string> covariate_names;
  at::Tensor covariates;  ///< [S, covariates] float64, all finite

  [[nodiscard]] int64_t count() const { return positions.size(0); }
};

/// Readings of several variables, each at its own sites and times. Variables are sorted by name, sites by station and
/// then position, and readings by time, site and variable, so that the order of rows and files changes nothing.
struct Readings {
  std::string source;
  std::vector<Variable> variables;
  Sites sites;
  at::Tensor site, variable;  ///< [R] int32
  at::Tensor time;            ///< [R] int64, seconds since 1970-01-01 UTC
  at::Tensor value;           ///< [R] float64, all finite; a site, time and variable occurs once
};

/// What to predict, in the user's order.
struct Queries {
  std::string source;
  std::vector<std::string> variables;
  Sites sites;
  at::Tensor site, variable;  ///< [Q] int32
  at::Tensor time;            ///< [Q] int64, as in `Readings`
};

/// A change of units: value · factor + offset.
struct Conversion {
  std::string variable;  ///< "" for all that have the units `from`
  std::string from, to;
  double factor = 1, offset = 0;
};

/// What a user says where the tables do not.
struct TableReading {
  std::vector<std::string> variables;   ///< those to use; none takes all
  std::vector<std::string> covariates;  ///< columns that describe a site
  bool require_variables = true;        ///< false lets some of `variables` be absent, as in what a model is given

  std::map<std::string, std::string> columns;      ///< headings by role, such as value or station
  std::map<std::string, std::string> station_ids;  ///< a station's id in the station table; `*` stands for any
  std::string encoding;                            ///< of files that are not UTF-8
  std::string decimal;                             ///< "point" or "comma"

  std::vector<std::string> missing;         ///< further codes for a missing value
  std::vector<std::string> accepted_flags;  ///< none accepts all
  std::string censored;                     ///< for `<0.5`: "half", "limit", "zero" or "missing"
  std::vector<Conversion> conversions;
  std::string duplicates;  ///< for repeats that differ: "mean" or "stop"

  std::string time_format;  ///< "dmy", "mdy", "ymd", a pattern of `strptime`, or units such as "days since 1899-12-30"
  std::string zone;         ///< of times without an offset: "+08:00" or "Europe/Berlin"
  std::string stamps_end;   ///< the length of the interval that each time ends, such as "1h"
  std::string from, until;  ///< ISO times, both included; a date includes its whole day
  std::string average;      ///< a coarser step, such as "1d"

  std::vector<std::string> circular;  ///< variables that are directions: in degrees, or as compass points such as NNE
};

/// Finds the readings in tables and joins them. Throws `InputError` rather than guess.
Readings to_readings(const std::vector<Table>& tables, const TableReading& reading, Observer& observer);

/// One query for each row of a table.
Queries to_queries(const Table& table, const TableReading& reading, Observer& observer);

/// What was understood: variables, units, stations, extent, times and gaps.
Json describe(const Readings& readings);

}  // namespace fieldcast
