#include "data/tables/queries.h"

#include <algorithm>
#include <set>

#include "base/check.h"
#include "data/tables/row_times.h"
#include "data/tables/sites.h"

namespace fieldcast {
namespace tables {
namespace {

void require(const Table& table, bool present, int64_t row, const std::string& what) {
  if (!present) reject("{}: the {} is missing; fill it in, or remove the row", table.place(row), what);
}

}  // namespace

Layout layout_of_queries(const Table& table, const TableReading& reading, Tally& tally) {
  check_reading(reading, {});
  Layout layout = find_layout(table, reading, tally);
  if (!layout.placed()) reject_unplaced(layout, "");
  if (!layout.roles.contains("variable")) layout.reject_absent("variable");
  for (const std::string& name : reading.covariates) require_covariate(name, {&table, 1});
  if (table.rows() == 0) reject("{} has no rows", table.source);
  if (!layout.timed()) layout.reject_absent("time");
  return layout;
}

Tensor times_of_queries(const Layout& layout, const TableReading& reading, Tally& tally) {
  const Table& table = *layout.table;
  const RowTimes times = read_times(layout, reading, tally);
  std::vector<int64_t> seconds;
  for (const std::optional<int64_t>& time : times.seconds) {
    require(table, time.has_value(), times.groups.first_rows[seconds.size()], "time");
    seconds.push_back(time.value_or(0));
  }
  return at::tensor(seconds, at::kLong).index_select(0, times.groups.of_row);
}

Queries untimed_queries(const Layout& layout, const TableReading& reading, Tally& tally) {
  const Table& table = *layout.table;
  Queries queries{table.source};

  const RowPlaces places = read_places(layout, reading, tally);
  for (size_t p = 0; p < places.places.size(); ++p) {
    require(table, places.places[p].placed(), places.groups.first_rows[p], "position");
    for (size_t c = 0; c < reading.covariates.size(); ++c)
      require(table, !std::isnan(places.places[p].covariates[c]), places.groups.first_rows[p], reading.covariates[c]);
  }
  std::tie(queries.sites, queries.site) = distinct_sites(places, layout.geographic(), reading);

  const Column& column = layout.roles.at("variable");
  const Groups groups = group_rows(table.rows(), {&column});
  std::vector<std::string> names;
  for (const int64_t row : groups.first_rows) {
    require(table, !names.emplace_back(name_in(table, column, row)).empty(), row, "variable");
  }
  const std::set<std::string> sorted(names.begin(), names.end());
  queries.variables = {sorted.begin(), sorted.end()};
  std::vector<int64_t> index;
  for (const std::string& name : names)
    index.push_back(std::ranges::lower_bound(queries.variables, name) - queries.variables.begin());
  queries.variable = at::tensor(index, at::kInt).index_select(0, groups.of_row);
  return queries;
}

void add_answers(Table& queries, const std::vector<Column>& answers) {
  for (const Column& column : answers) {
    if (std::ranges::count(queries.columns, column.name, &Column::name) > 0)
      reject("{} already has a column {}, which the output needs; rename it", queries.source, column.name);
    queries.columns.push_back(column);
  }
}

}  // namespace tables

Queries to_queries(const Table& table, const TableReading& reading, Observer& observer) {
  tables::Tally tally;
  const tables::Layout layout = tables::layout_of_queries(table, reading, tally);
  Queries queries = tables::untimed_queries(layout, reading, tally);
  queries.time = tables::times_of_queries(layout, reading, tally);
  tally.report(observer);
  return queries;
}

}  // namespace fieldcast
