#include "fieldcast/readings.h"

#include <ATen/Parallel.h>

#include <algorithm>
#include <span>

#include "base/check.h"
#include "base/huge_pages.h"
#include "base/text.h"
#include "data/tables/row_times.h"
#include "data/tables/times.h"
#include "data/tables/variables.h"

namespace fieldcast {
namespace tables {
namespace {

// Whether positions are degrees, which all tables must agree on.
bool is_geographic(const std::vector<Layout>& layouts, Tally& tally) {
  const auto first = std::ranges::find_if(layouts, &Layout::placed);
  if (first == layouts.end()) reject_unplaced(layouts[0], ", or add a table of the stations' positions to the files");
  for (const Layout& other : layouts) {
    if (other.placed() && other.geographic() != first->geographic()) {
      reject("of {} and {}, one has lon and lat and the other x and y; give all positions in one system",
             first->table->source, other.table->source);
    }
  }
  if (!first->geographic()) tally.say("took x and y as lengths on a plane; for degrees, give --columns lon=x,lat=y");
  return first->geographic();
}

void find_measures(Layout& layout, const TableReading& reading, Tally& tally) {
  if (!layout.timed()) layout.reject_absent("time");
  const bool is_long = layout.roles.contains("variable");
  const bool is_export = !layout.measures.empty() && !layout.measures[0].long_name.empty();
  if (!is_long && !is_export) find_wide_measures(layout, reading, tally);
  if (layout.measures.empty() && (is_long || reading.variables.empty())) layout.reject_absent("value");
}

// `needed` says that some table has no positions.
bool lists_stations(const Layout& layout, bool needed) {
  const Column* const station = layout.find("station");
  if (station == nullptr || !layout.measures.empty()) return false;
  const int64_t stations = std::ssize(station->texts);
  // A list may give the day on which each station opened; readings whose time went unrecognised repeat their stations.
  return layout.timed() ? needed && layout.placed() && stations >= layout.table->rows()
                        : 2 * stations >= layout.table->rows();
}

Harvest harvest_all(std::vector<Layout>& layouts, const TableReading& reading, Tally& tally) {
  if (std::ranges::none_of(layouts, &Layout::timed)) layouts[0].reject_absent("time");
  const bool needed =
      std::ranges::any_of(layouts, [](const Layout& other) { return other.timed() && !other.placed(); });
  StationTable stations(reading);
  size_t cells = 0;
  for (Layout& layout : layouts) {
    if (lists_stations(layout, needed)) {
      stations.add(layout, tally);
      tally.say(fmt::format("took {} as a table of stations", layout.table->source));
    } else {
      find_measures(layout, reading, tally);
      cells += layout.measures.size() * layout.table->rows();
    }
  }
  Harvest harvest;
  reserve_rows(harvest.records, cells);
  for (const Layout& layout : layouts) {
    if (layout.measures.empty()) continue;
    if (!layout.placed() && stations.empty()) reject_unplaced(layout, ", or add a table of the stations' positions");
    if (!layout.placed() && !layout.roles.contains("station")) layout.reject_absent("station");
    harvest_table(layout, stations, reading, harvest, tally);
  }
  return harvest;
}

// Keeps the places that have readings, and points the records at their sites.
Sites join_sites(Harvest& harvest, bool geographic, const TableReading& reading, Tally& tally) {
  std::vector<int32_t> index(harvest.places.size(), -1);
  std::vector<Place> used;
  for (const Record& record : harvest.records) {
    if (index[record.site] >= 0) continue;
    index[record.site] = static_cast<int32_t>(used.size());
    used.push_back(harvest.places[record.site]);
  }
  const auto [sites, site_of] = merged_sites(used, geographic, reading, tally);
  for (Record& record : harvest.records) record.site = site_of[index[record.site]];
  return sites;
}

// Makes the times sorted and distinct, and puts the records in order.
void sort_by_time(Harvest& harvest) {
  std::vector<int64_t> distinct = harvest.times;
  std::ranges::sort(distinct);
  distinct.erase(std::ranges::unique(distinct).begin(), distinct.end());
  std::vector<int32_t> rank;
  for (const int64_t time : harvest.times)
    rank.push_back(static_cast<int32_t>(std::ranges::lower_bound(distinct, time) - distinct.begin()));
  for (Record& record : harvest.records) record.time = rank[record.time];
  harvest.times = std::move(distinct);
  sort_records(harvest.records, harvest.times.size());
}

// A long table with unknown headings looks like a wide one, in which unlike variables would be averaged.
void refuse_hidden_variables(const Layout& layout) {
  if (layout.text_columns.empty()) return;
  const int64_t rows = layout.table->rows();
  std::vector<const Column*> keys;
  for (const auto& [role, column] : layout.roles) {
    if (role != "units" && role != "flag") keys.push_back(&column);
  }
  const size_t distinct = group_rows(rows, keys).first_rows.size();
  keys.push_back(nullptr);
  for (const Column* const column : layout.text_columns) {
    keys.back() = column;
    if (4 * group_rows(rows, keys).first_rows.size() <= 5 * distinct) continue;
    reject(
        "{0} has several rows for each station and time, told apart by the column {1}. If that names the variable, "
        "give --columns variable={1},value=NAME; if the rows are repeats, give --duplicates mean",
        layout.table->source, column->name);
  }
}

Repeats merge(Harvest& harvest, const Readings& readings, bool drop_copies, Tally& tally) {
  sort_by_time(harvest);
  const Repeats repeats = merge_records(harvest.records, readings.variables, drop_copies);
  tally.add("dropped", repeats.cancelled, "mean(s) of directions that cancel");
  if (harvest.records.empty()) reject("{} has no usable readings: its directions cancel", readings.source);
  return repeats;
}

void merge_repeats(Harvest& harvest, const Readings& readings, const std::vector<Layout>& layouts,
                   const TableReading& reading, Tally& tally) {
  const Repeats repeats = merge(harvest, readings, true, tally);
  tally.add("dropped", repeats.copies, "exact repeat(s) of a reading");
  if (repeats.averaged == 0) return;
  const Record& first = repeats.example;
  const std::vector<double> position = to_vector<double>(readings.sites.positions[first.site]);
  const std::string example =
      fmt::format("{} at {} on {}", readings.variables[first.variable].name,
                  Place{readings.sites.stations[first.site], {position[0], position[1]}}.label(),
                  iso_time(harvest.times[first.time]));
  if (reading.duplicates == "stop")
    reject("{} has differing readings of {}; remove one, or give --duplicates mean", readings.source, example);
  if (reading.duplicates.empty() && 4 * repeats.averaged > std::ssize(harvest.records)) {
    for (const Layout& layout : layouts) refuse_hidden_variables(layout);
  }
  tally.add("averaged differing repeats in", repeats.averaged, "reading(s), such as " + example);
}

void average(Harvest& harvest, const Readings& readings, const std::string& duration, Tally& tally) {
  const int64_t step = seconds_or_months_in(duration);
  if (step == 0) reject("--average takes a step above 0, such as 1h, 1d or 1mo");
  const auto floored = [&](int64_t time) { return time - (time % step + step) % step; };
  for (int64_t& time : harvest.times)
    time = is_months(step) ? from_even_months(floored(on_even_months(time))) : floored(time);
  const int64_t before = std::ssize(harvest.records);
  merge(harvest, readings, false, tally);
  tally.add("averaged", before, fmt::format("reading(s) to {}, in steps of {}", harvest.records.size(), duration));
}

void store(const Harvest& harvest, Readings& readings) {
  const int64_t count = std::ssize(harvest.records);
  readings.site = empty_rows(count, at::kInt);
  readings.variable = empty_rows(count, at::kInt);
  readings.time = empty_rows(count, at::kLong);
  readings.value = empty_rows(count, at::kDouble);
  auto* const site = readings.site.data_ptr<int32_t>();
  auto* const variable = readings.variable.data_ptr<int32_t>();
  auto* const time = readings.time.data_ptr<int64_t>();
  auto* const value = readings.value.data_ptr<double>();
  at::parallel_for(0, count, 1 << 16, [&](int64_t begin, int64_t end) {
    for (int64_t r = begin; r < end; ++r) {
      const Record& record = harvest.records[r];
      site[r] = record.site;
      variable[r] = record.variable;
      time[r] = harvest.times[record.time];
      value[r] = record.value;
    }
  });
}

void require_variables(const Readings& readings, const std::vector<Layout>& layouts, const TableReading& reading) {
  std::vector<std::string> wanted = reading.variables;
  if (wanted.empty()) wanted = reading.circular;
  for (const std::string& name : wanted) {
    const auto is_named = [&](const Variable& variable) { return is_among(variable.name, {name}); };
    if (!reading.require_variables || std::ranges::any_of(readings.variables, is_named)) continue;
    std::set<std::string> found;
    for (const Layout& layout : layouts) {
      if (const Column* const names = layout.find("variable")) {
        found.insert(names->texts.begin(), names->texts.end());
      } else if (layout.measures.size() == 1 && !layout.measures[0].long_name.empty()) {
        found.insert(layout.measures[0].variable);
      } else {
        for (const Column& column : layout.table->columns) found.insert(column.name);
      }
    }
    reject("{} has no readings of {}; it has {}", readings.source, name, some_of({found.begin(), found.end()}, 40));
  }
}

}  // namespace
}  // namespace tables

Readings to_readings(const std::vector<Table>& all, const TableReading& reading, Observer& observer) {
  using namespace tables;
  if (all.empty()) reject("there is no table to read");
  check_reading(reading, all);
  for (const std::string& name : reading.covariates) require_covariate(name, all);
  Tally tally;
  std::vector<Layout> layouts;
  for (const Table& table : all) layouts.push_back(find_layout(table, reading, tally));
  const bool geographic = is_geographic(layouts, tally);
  Harvest harvest = harvest_all(layouts, reading, tally);

  Readings readings{all[0].source + (all.size() > 1 ? fmt::format(" and {} more", all.size() - 1) : "")};
  readings.variables = join_variables(harvest, reading, tally);
  if (harvest.records.empty()) tally.report(observer);
  require_variables(readings, layouts, reading);
  if (harvest.records.empty()) reject("{} has no usable readings", readings.source);
  readings.sites = join_sites(harvest, geographic, reading, tally);
  merge_repeats(harvest, readings, layouts, reading, tally);
  if (!reading.average.empty()) average(harvest, readings, reading.average, tally);
  store(harvest, readings);
  tally.report(observer);
  return readings;
}

}  // namespace fieldcast
