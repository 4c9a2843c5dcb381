#include "data/tables/layout.h"

#include <algorithm>
#include <array>

#include "base/check.h"
#include "base/text.h"
#include "data/tables/air_quality.h"
#include "data/tables/directions.h"
#include "data/tables/numbers.h"

namespace fieldcast::tables {
namespace {

using KeysByRole = std::map<std::string, std::vector<std::vector<std::string>>>;

// The keys of each role's headings. A later group stands in only if a table has none of an earlier one.
const KeysByRole& keys_by_role() {
  static const KeysByRole keys{
      {"station",
       {{"station_id", "stationid", "site_id", "siteid", "station_code", "site_code", "station_no", "station_number"},
        {"station", "stn", "stid"},
        {"site"},
        {"location_id"},
        {"sensor_id", "sensor", "device_id"},
        {"id"},
        {"station_name", "site_name"},
        {"location"},
        {"name"}}},
      {"lon", {{"lon", "lons", "long", "lng", "longitude"}, {"site_longitude", "station_longitude", "station_lon"}}},
      {"lat", {{"lat", "lats", "latitude"}, {"site_latitude", "station_latitude", "station_lat"}}},
      {"x", {{"x"}, {"easting", "utm_x"}}},
      {"y", {{"y"}, {"northing", "utm_y"}}},
      {"time",
       {{"time_utc", "datetime_utc", "datetimeutc", "timestamp_utc", "utc_time", "time_gmt", "utc"},
        {"time", "datetime", "date_time", "timestamp", "valid_time"},
        {"epoch", "unix_time"},
        {"time_local", "local_time", "datetime_local", "datetimelocal"}}},
      {"date", {{"date_utc", "date_gmt"}, {"date"}, {"date_local", "local_date"}}},
      {"year", {{"year"}}},
      {"month", {{"month"}}},
      {"day", {{"day"}}},
      {"hour", {{"hour", "hour_ending"}}},
      {"minute", {{"minute"}}},
      {"variable", {{"variable"}, {"parameter", "param", "pollutant", "element", "parameter_name", "variable_name"}}},
      {"value", {{"value"}, {"measurement", "reading", "concentration", "result"}}},
      {"units", {{"units", "unit"}}},
      {"flag", {{"flag", "qc", "qc_flag", "quality", "quality_flag", "qflag", "q_flag"}}}};
  return keys;
}

// Numeric columns that are no variables, unless the user says so.
constexpr std::array kRowNumbers{"", "index", "row", "unnamed_0", "julian", "doy", "day_of_year"};
constexpr std::array kSiteFacts{"elevation", "elev", "altitude", "alt"};

bool names(const std::string& given, std::string_view heading) {
  const std::string word = lower_case(trimmed(given));
  return word == lower_case(trimmed(heading)) || word == lower_case(Heading(heading).name);
}

const Column* column_for(const Table& table, const std::string& role, const TableReading& reading) {
  if (const auto named = reading.columns.find(role); named != reading.columns.end()) {
    if (named->second.empty()) return nullptr;
    if (const Column* const column = find_column(table, named->second)) return column;
  }
  for (const std::vector<std::string>& keys : keys_by_role().at(role)) {
    const Column* found = nullptr;
    for (const Column& column : table.columns) {
      if (std::ranges::count(keys, Heading(column.name).key) == 0) continue;
      if (role_of_heading(column.name, reading) != role) continue;
      if (found != nullptr) {
        reject("{} has two columns for {}, '{}' and '{}'; choose one with --columns {}=NAME", table.source, role,
               found->name, column.name, role);
      }
      found = &column;
    }
    if (found != nullptr) return found;
  }
  return nullptr;
}

// The column whose flags this one holds, as `pm25_qc` does for `pm25`.
const Column* flagged_by(const Layout& layout, const std::string& key) {
  for (const std::string& word : keys_by_role().at("flag")[0]) {
    if (!key.ends_with("_" + word)) continue;
    const auto found = std::ranges::find(layout.headings, key.substr(0, key.size() - word.size() - 1), &Heading::key);
    if (found != layout.headings.end()) return &layout.table->columns[found - layout.headings.begin()];
  }
  return nullptr;
}

// The one column of times, whatever its heading, as the index of a pandas frame is.
const Column* only_times(const Table& table) {
  const auto is_timed = [](const Column& column) { return column.times != Times::kNone; };
  return std::ranges::count_if(table.columns, is_timed) == 1 ? &*std::ranges::find_if(table.columns, is_timed)
                                                             : nullptr;
}

bool holds_compass_points(const Column& column) {
  return std::ranges::all_of(column.texts,
                             [](const std::string& text) { return is_blank(text) || compass_point(text); });
}

// "No" can also be nitric oxide.
bool counts_rows(const Table& table, const Column& column) {
  const std::string key = Heading(column.name).key;
  return std::ranges::count(kRowNumbers, key) > 0 ||
         (key == "no" && column.name != "NO" && &column == table.columns.data());
}

// Even one number counts, so that stray text among numbers is an error and never hides a variable.
bool holds_numbers(const Column& column) {
  return column.numbers.defined() || std::ranges::all_of(column.texts, is_blank) ||
         std::ranges::any_of(column.texts, [](std::string_view text) {
           return looks_numeric(text.substr(std::min(text.find_first_not_of("<>= "), text.size())));
         });
}

Measure measure_of(const Layout& layout, const Column& column) {
  require_utf8(column.name, layout.table->source + ", in the header");
  const Heading heading(column.name);
  Measure measure{&column, std::nullopt, heading.name, heading.units};
  if (const Column* const flags = layout.find("flag")) measure.flags = *flags;
  for (size_t c = 0; c < layout.headings.size(); ++c) {
    const Column& other = layout.table->columns[c];
    if (layout.flagged[c] == &column) measure.flags = as_text(other);
    if (&other == &column || layout.headings[c].name != heading.name) continue;
    if (trimmed(other.name) == trimmed(column.name))
      reject("{} has two columns named '{}'; rename or remove one", layout.table->source, column.name);
    // As with "T (min)" beside "T (max)".
    measure.variable = trimmed(column.name);
    measure.units.clear();
  }
  return measure;
}

// An `id` that differs on every row of a few positions is a database's key, and no station.
bool is_row_key(const Layout& layout) {
  const Column* const station = layout.find("station");
  const int64_t rows = layout.table->rows();
  if (station == nullptr || Heading(station->name).key != "id" || !layout.placed() || !layout.timed()) return false;
  const bool degrees = layout.geographic();
  const Groups places = group_rows(rows, {layout.find(degrees ? "lon" : "x"), layout.find(degrees ? "lat" : "y")});
  return rows > 2 * std::ssize(places.first_rows) && std::ssize(group_rows(rows, {station}).first_rows) == rows;
}

void check_choice(const std::string& flag, const std::string& value, const std::vector<std::string>& choices) {
  if (!value.empty() && std::ranges::count(choices, value) == 0)
    reject("{} takes one of {}, not '{}'", flag, fmt::join(choices, ", "), value);
}

}  // namespace

Heading::Heading(std::string_view text) {
  text = trimmed(text);
  const size_t open = text.ends_with(')') ? text.find('(') : text.ends_with(']') ? text.find('[') : 0;
  const bool has_units = open > 0 && open != std::string_view::npos;
  name = has_units ? trimmed(text.substr(0, open)) : text;
  if (has_units) units = trimmed(text.substr(open + 1, text.size() - open - 2));
  for (const char letter : lower_case(name)) {
    if (const auto byte = static_cast<unsigned char>(letter); std::isalnum(byte) != 0 || byte > 127) {
      key += letter;
    } else if (!key.empty() && key.back() != '_') {
      key += '_';
    }
  }
  if (key.ends_with('_')) key.pop_back();
}

std::string role_of_heading(std::string_view heading, const TableReading& reading) {
  for (const auto& [role, given] : reading.columns) {
    if (!given.empty() && names(given, heading)) return role;
  }
  const std::string key = Heading(heading).key;
  for (const auto& [role, groups] : keys_by_role()) {
    if (std::ranges::none_of(groups, [&](const auto& keys) { return std::ranges::count(keys, key) > 0; })) continue;
    return role != "value" && is_among(heading, reading.variables) ? "" : role;
  }
  return "";
}

const Column* find_column(const Table& table, const std::string& heading) {
  auto found = std::ranges::find(table.columns, heading, &Column::name);
  if (found == table.columns.end())
    found = std::ranges::find_if(table.columns, [&](const Column& column) { return names(heading, column.name); });
  return found == table.columns.end() ? nullptr : &*found;
}

bool is_among(std::string_view heading, const std::vector<std::string>& list) {
  return std::ranges::any_of(list, [&](const std::string& given) { return names(given, heading); });
}

std::string headings_of(const Table& table) {
  std::vector<std::string> headings;
  for (const Column& column : table.columns) headings.push_back(column.name);
  return some_of(headings, 40);
}

const Column* Layout::find(const std::string& role) const {
  const auto found = roles.find(role);
  return found == roles.end() ? nullptr : &found->second;
}

bool Layout::timed() const {
  return roles.contains("time") || roles.contains("date") || roles.contains("day") ||
         (roles.contains("year") && roles.contains("month"));
}

void Layout::reject_absent(const std::string& role) const {
  reject("{} has no column for {}; its columns are {}. Name one with --columns {}=NAME", table->source, role,
         headings_of(*table), role);
}

Layout find_layout(const Table& table, const TableReading& reading, Tally& tally) {
  for (const Column& column : table.columns) {
    const Tensor& cells = column.codes.defined() ? column.codes : column.numbers;
    if (cells.size(0) != table.rows()) reject("{}: the column {} has another length", table.source, column.name);
  }
  Layout layout{&table};
  for (const Column& column : table.columns) layout.headings.emplace_back(column.name);
  for (const Heading& heading : layout.headings) layout.flagged.push_back(flagged_by(layout, heading.key));
  const TableReading named = with_air_quality_columns(table, reading);
  for (const auto& [role, keys] : keys_by_role()) {
    const Column* const column = column_for(table, role, named);
    if (column != nullptr && role != "value") layout.roles[role] = as_text(*column);
  }
  if (const Column* const times = only_times(table); times != nullptr && !layout.timed()) {
    layout.roles["time"] = as_text(*times);
    tally.say(fmt::format("took the column '{}' as the time", times->name));
  }
  const Column* const clock = layout.find("time") != nullptr ? layout.find("time") : layout.find("date");
  const std::string said = clock == nullptr ? "" : lower_case(clock->name);
  layout.utc = said.find("utc") != std::string::npos || said.find("gmt") != std::string::npos;
  if (reading.columns.contains("x") && layout.roles.contains("x") && layout.roles.contains("y")) {
    layout.roles.erase("lon");
    layout.roles.erase("lat");
  }
  if (!reading.columns.contains("station") && is_row_key(layout)) {
    layout.roles.erase("station");
    tally.say(
        "took the column id as a count of rows, and each position as a station; --columns station=NAME overrules");
  }
  // With no column of variables, a heading such as "concentration" is just one of a wide table's.
  const Column* const values = column_for(table, "value", named);
  if (values != nullptr &&
      (layout.roles.contains("variable") || named.columns.contains("value") || Heading(values->name).key == "value"))
    layout.measures = {measure_of(layout, *values)};
  apply_air_quality_rules(layout, reading, tally);
  return layout;
}

void find_wide_measures(Layout& layout, const TableReading& reading, Tally& tally) {
  const Table& table = *layout.table;
  const Column* const only = layout.measures.empty() ? nullptr : layout.measures[0].values;
  for (const Column& column : table.columns) {
    const std::string role = role_of_heading(column.name, reading);
    if ((!role.empty() && role != "value") || &column == only || is_among(column.name, reading.covariates)) continue;
    if (column.times != Times::kNone) continue;
    const bool numeric = holds_numbers(column) || is_among(column.name, reading.circular);
    if (!numeric) layout.text_columns.push_back(&column);
    const auto leave_out = [&](const std::string& reason) {
      tally.say(fmt::format("left out the column '{}'{}", column.name, reason));
    };
    if (!reading.variables.empty()) {
      if (is_among(column.name, reading.variables)) layout.measures.push_back(measure_of(layout, column));
    } else if (layout.flagged[&column - table.columns.data()] != nullptr) {
      continue;
    } else if (std::ranges::count(kSiteFacts, Heading(column.name).key) > 0) {
      leave_out("; --covariates can name it");
    } else if (counts_rows(table, column)) {
      leave_out(" as a count of rows or days; --variables can name it");
    } else if (!numeric) {
      leave_out(holds_compass_points(column) ? ", which holds compass points; --circular can name it"
                                             : ", which holds text");
    } else if (only != nullptr) {
      leave_out(", since the values are in '" + only->name + "'; --variables can name it");
    } else {
      layout.measures.push_back(measure_of(layout, column));
    }
  }
}

void check_reading(const TableReading& reading, const std::vector<Table>& tables) {
  check_choice("--decimal", reading.decimal, {"point", "comma"});
  check_choice("--censored", reading.censored, {"half", "limit", "zero", "missing"});
  check_choice("--duplicates", reading.duplicates, {"mean", "stop"});
  std::vector<std::string> roles;
  for (const auto& [role, keys] : keys_by_role()) roles.push_back(role);
  for (const auto& named : reading.columns) {
    check_choice("--columns", named.first, roles);
    const auto lacks = [&](const Table& table) { return find_column(table, named.second) == nullptr; };
    if (!named.second.empty() && !tables.empty() && std::ranges::all_of(tables, lacks)) {
      reject("--columns {}={}: {} has no such column; its columns are {}", named.first, named.second, tables[0].source,
             headings_of(tables[0]));
    }
  }
}

void reject_unplaced(const Layout& layout, const std::string& alternative) {
  reject("{} has no columns lon and lat, or x and y; its columns are {}. Name them with --columns lon=NAME,lat=NAME{}",
         layout.table->source, headings_of(*layout.table), alternative);
}

void require_covariate(const std::string& name, std::span<const Table> tables) {
  if (std::ranges::any_of(tables, [&](const Table& table) { return find_column(table, name) != nullptr; })) return;
  reject("{} has no column for the covariate {}; add one. Its columns are {}", tables[0].source, name,
         headings_of(tables[0]));
}

}  // namespace fieldcast::tables
