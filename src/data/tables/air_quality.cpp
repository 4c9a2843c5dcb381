#include "data/tables/air_quality.h"

#include <algorithm>

#include "base/check.h"
#include "base/text.h"

namespace fieldcast::tables {
namespace {

bool has(const Table& table, const std::vector<std::string>& headings) {
  return std::ranges::all_of(headings, [&](const std::string& name) { return find_column(table, name) != nullptr; });
}

// The yearly files, daily or hourly.
bool is_bulk(const Table& table) {
  return has(table, {"State Code", "County Code", "Site Num", "Parameter Code", "Parameter Name", "POC"});
}

// The values of "Download Daily Data", headed like "Daily Max 8-hour CO Concentration".
const Column* daily_values(const Table& table) {
  const auto found = std::ranges::find_if(table.columns, [](const Column& column) {
    const std::string key = Heading(column.name).key;
    return key.starts_with("daily_") && key.ends_with("_concentration");
  });
  return found != table.columns.end() && has(table, {"Site ID", "POC"}) ? &*found : nullptr;
}

Column text_of(const Table& table, const std::string& heading) {
  const Column* const column = find_column(table, heading);
  return column != nullptr ? as_text(*column) : Column{heading, {}, at::zeros(table.rows(), at::kInt), {""}};
}

// Spreadsheets drop the leading zeros.
Column site_numbers(const Table& table) {
  const Column state = text_of(table, "State Code");
  const Column county = text_of(table, "County Code");
  const Column site = text_of(table, "Site Num");
  const Groups groups = group_rows(table.rows(), {&site, &county, &state});
  Column numbers{"site", {}, groups.of_row, {}};
  for (const int64_t row : groups.first_rows)
    numbers.texts.push_back(fmt::format("{:0>2}{:0>3}{:0>4}", cell(state, row), cell(county, row), cell(site, row)));
  return numbers;
}

// The names that the daily download uses.
Column pollutants(const Table& table) {
  static const std::map<std::string_view, std::string_view> brief{
      {"44201", "Ozone"}, {"42101", "CO"}, {"42401", "SO2"}, {"42602", "NO2"}, {"88101", "PM2.5"}, {"81102", "PM10"}};
  const Column code = text_of(table, "Parameter Code");
  const Column name = text_of(table, "Parameter Name");
  const Groups groups = group_rows(table.rows(), {&code, &name});
  Column names{name.name, {}, groups.of_row, {}};
  for (const int64_t row : groups.first_rows) {
    const auto found = brief.find(cell(code, row));
    names.texts.emplace_back(found == brief.end() ? cell(name, row) : found->second);
  }
  return names;
}

// A monitor's day is listed once for each duration, standard and treatment of events. Its commonest kind stays.
Tensor restated_rows(const Table& table, const Column& site, Tally& tally) {
  const Column code = text_of(table, "Parameter Code");
  const Column instrument = text_of(table, "POC");
  const Column duration = text_of(table, "Sample Duration");
  const Column standard = text_of(table, "Pollutant Standard");
  const Column event = text_of(table, "Event Type");
  std::vector<int64_t> excludes;
  for (const std::string& text : event.texts)
    excludes.push_back(lower_case(text).find("excluded") != std::string::npos);
  const Tensor excluded = at::tensor(excludes, at::kLong).to(at::kBool).index_select(0, event.codes);

  const Groups kinds = group_rows(table.rows(), {&site, &code, &instrument, &duration, &standard});
  const auto counts =
      to_vector<int64_t>(kinds.of_row.masked_select(~excluded).bincount({}, std::ssize(kinds.first_rows)));
  const auto rank = [&](size_t kind) {
    return std::tuple(-counts[kind], cell(duration, kinds.first_rows[kind]), cell(standard, kinds.first_rows[kind]));
  };
  std::map<std::array<std::string_view, 3>, size_t> best;
  for (size_t kind = 0; kind < counts.size(); ++kind) {
    const int64_t row = kinds.first_rows[kind];
    size_t& chosen = best.try_emplace({cell(site, row), cell(code, row), cell(instrument, row)}, kind).first->second;
    if (rank(kind) < rank(chosen)) chosen = kind;
  }
  const Tensor unchosen = at::ones(std::ssize(counts), at::kBool);
  for (const auto& [monitor, kind] : best) unchosen.data_ptr<bool>()[kind] = false;
  const Tensor restated = unchosen.index_select(0, kinds.of_row) & ~excluded;
  tally.add("dropped", count_true(excluded), "row(s) that exclude exceptional events");
  tally.add("dropped", count_true(restated), "row(s) that restate a monitor's day for another duration or standard");
  return excluded | restated;
}

}  // namespace

TableReading with_air_quality_columns(const Table& table, TableReading reading) {
  std::map<std::string, std::string> columns;
  if (is_bulk(table) && has(table, {"Sample Measurement"})) {
    columns = {{"value", "Sample Measurement"}, {"units", "Units of Measure"}, {"flag", "Qualifier"}};
  } else if (is_bulk(table)) {
    columns = {{"value", "Arithmetic Mean"}, {"units", "Units of Measure"}};
  } else if (const Column* const values = daily_values(table)) {
    columns = {{"value", values->name}};
  } else if (has(table, {"AQI", "Defining Parameter"})) {
    columns = {{"value", "AQI"}, {"variable", "Defining Parameter"}};
  }
  reading.columns.merge(columns);
  return reading;
}

void apply_air_quality_rules(Layout& layout, const TableReading& reading, Tally& tally) {
  const Table& table = *layout.table;
  const bool own_station = reading.columns.contains("station");
  if (is_bulk(table)) {
    layout.month_first = true;
    const Column sites = site_numbers(table);
    if (!own_station) layout.roles["station"] = sites;
    if (!reading.columns.contains("variable")) layout.roles["variable"] = pollutants(table);
    if (!layout.measures.empty() && table.rows() > 0) layout.skipped = restated_rows(table, sites, tally);
  } else if (const Column* const values = daily_values(table)) {
    layout.month_first = true;
    if (!own_station) {
      for (std::string& id : layout.roles.at("station").texts) id = fmt::format("{:0>9}", trimmed(id));
    }
    if (layout.measures.empty()) return;
    Measure& measure = layout.measures[0];
    if (measure.values != values) {
      layout.roles.erase("units");
    } else if (const std::vector<std::string> words = split(trimmed(values->name), ' '); words.size() > 2) {
      measure.variable = words[words.size() - 2];
      measure.long_name = values->name;
    }
  }
}

}  // namespace fieldcast::tables
