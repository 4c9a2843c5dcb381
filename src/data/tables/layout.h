// Which column of a table holds what: by the user's word first, then by known layouts, then by heading.
#pragma once

#include <span>

#include "data/tables/cells.h"
#include "fieldcast/readings.h"

namespace fieldcast::tables {

/// A heading such as "Wind speed (m/s)".
struct Heading {
  std::string name, units;
  std::string key;  ///< the name in lower case, with `_` for each run of other signs

  explicit Heading(std::string_view text);
};

/// station, lon, lat, x, y, time, date, year, month, day, hour, minute, variable, value, units, flag; or "".
std::string role_of_heading(std::string_view heading, const TableReading& reading);

/// Null if there is none. An exact heading comes before one that differs in case or units.
const Column* find_column(const Table& table, const std::string& heading);

/// Whether a list that the user gave names a heading or variable.
bool is_among(std::string_view heading, const std::vector<std::string>& list);

/// The table's headings, for a message.
std::string headings_of(const Table& table);

/// A column of values, and the one with its quality flags.
struct Measure {
  const Column* values = nullptr;
  std::optional<Column> flags;
  std::string variable, units;  ///< unless other columns give them row by row
  std::string long_name;
};

struct Layout {
  const Table* table = nullptr;
  std::vector<Heading> headings;        ///< [columns]
  std::vector<const Column*> flagged;   ///< [columns]: the column whose flags each holds, or null
  std::map<std::string, Column> roles;  ///< as text; all but the value
  std::vector<Measure> measures;
  std::vector<const Column*> text_columns;  ///< those that a wide table has beside its variables
  Tensor skipped;                           ///< [rows] bool, where the layout itself rules rows out
  bool month_first = false;                 ///< what the layout says of a date that could be either
  bool utc = false;                         ///< the headings say so

  /// Null if absent.
  [[nodiscard]] const Column* find(const std::string& role) const;
  [[nodiscard]] bool geographic() const { return roles.contains("lon") && roles.contains("lat"); }
  [[nodiscard]] bool placed() const { return geographic() || (roles.contains("x") && roles.contains("y")); }
  [[nodiscard]] bool timed() const;
  /// Throws the `InputError` that lists the columns and says how to name the one for `role`.
  [[noreturn]] void reject_absent(const std::string& role) const;
};

/// Finds the columns that have a role. Throws `InputError` if two compete for one.
Layout find_layout(const Table& table, const TableReading& reading, Tally& tally);

/// Adds the measures of a table with no column of variables: its numeric columns with no other use.
void find_wide_measures(Layout& layout, const TableReading& reading, Tally& tally);

/// Throws `InputError` for an unknown role or rule, or a named column that no table has.
void check_reading(const TableReading& reading, const std::vector<Table>& tables);

/// Throws the `InputError` for a table with no positions. `alternative` ends its remedy.
[[noreturn]] void reject_unplaced(const Layout& layout, const std::string& alternative);
/// Throws `InputError` unless one of the tables has a column of that name.
void require_covariate(const std::string& name, std::span<const Table> tables);

}  // namespace fieldcast::tables
