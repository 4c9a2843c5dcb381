#include "data/table_arrays.h"

#include <algorithm>
#include <set>

#include "base/check.h"
#include "data/clock.h"
#include "data/labels.h"
#include "data/marks.h"
#include "data/roles.h"
#include "data/tables/layout.h"
#include "data/tables/numbers.h"
#include "data/tables/plain_numbers.h"

namespace fieldcast {
namespace {

constexpr const char* kDays = "days since 1970-01-01";

bool is_time_heading(const std::string& text) {
  const tables::Heading heading(text);
  const std::string role = tables::role_of_heading(text, {});
  return role == "time" || role == "date" || (role_of_name(heading.key) == "time" && heading.name != "T");
}

// By its heading, or else the first if it is text, as the dates are that pandas writes with no heading.
const Column* time_column(const Table& table) {
  const Column* found = nullptr;
  for (const Column& column : table.columns) {
    if (!is_time_heading(column.name)) continue;
    if (found != nullptr) reject("{} has two columns for the time; keep one", table.source);
    found = &column;
  }
  const auto first = std::ranges::find_if(table.columns, tables::is_filled);
  const bool is_text = first != table.columns.end() && !tables::has_numbers(*first) && !is_run_heading(first->name);
  return found == nullptr && is_text ? &*first : found;
}

Array times_in(const Table& table, const Column& column, const std::string& calendar) {
  if (tables::looks_numeric(tables::cell(column, 0)))
    return {"time",
            {},
            tables::plain_numbers(table, column),
            {{"units", tables::Heading(column.name).units}, {"calendar", calendar}}};
  const Clock days(kDays, calendar);
  std::vector<double> times;
  for (int64_t row = 0; row < table.rows(); ++row) {
    const std::string_view text = tables::cell(column, row);
    const std::optional<double> day = parse_day(std::string(text), days.calendar());
    if (!day)
      reject("{}: '{}' is no date of the runs' calendar; write it like 2021-03-04 or 2021-03-04T06:00",
             table.place(row), text);
    times.push_back(days.from_day(*day));
  }
  return {"time", {}, at::tensor(times, at::kDouble), {{"units", kDays}, {"calendar", calendar}}};
}

// Folds arrays over the rows into (run, step). Shorter runs are padded with NaN.
void fold_by_run(Dataset& dataset, const Tensor& runs) {
  const auto [labels, run_of_row, counts] = at::_unique2(runs, true, true, true);
  std::vector<int64_t> taken(labels.size(0));
  std::vector<int64_t> steps;
  for (const int64_t run : to_vector<int64_t>(run_of_row)) steps.push_back(taken[run]++);
  for (Array& array : dataset.arrays) {
    array.dimensions.insert(array.dimensions.begin(), "run");
    array.values = at::full({labels.size(0), counts.max().item<int64_t>()}, NAN, at::kDouble)
                       .index_put_({run_of_row, at::tensor(steps)}, array.values);
  }
  dataset.arrays.push_back({"run", {"run"}, labels});
}

}  // namespace

std::string axis_of_heading(std::string_view heading) {
  const std::string role = role_of_name(tables::Heading(heading).key);
  return role == "time" || role == "run" ? "" : role;
}

Dataset places_table(const Table& table) {
  Dataset dataset{table.source, {}};
  std::set<std::string> seen;
  for (const Column& column : table.columns) {
    const std::string axis = axis_of_heading(column.name);
    if (axis.empty()) continue;
    if (!seen.insert(axis).second) reject("{} has two columns for {}; keep one", dataset.source, axis);
    dataset.arrays.push_back({axis, {"point"}, tables::plain_numbers(table, column)});
  }
  return dataset;
}

Dataset forcing_table(const Table& table, const std::string& calendar) {
  if (table.rows() == 0) reject("{} has no rows; give it one for each time", table.source);
  Dataset dataset{table.source, {}};
  Tensor runs;
  const Column* const times = time_column(table);
  if (times != nullptr) dataset.arrays.push_back(times_in(table, tables::as_text(*times), calendar));
  for (const Column& column : table.columns) {
    const tables::Heading heading(column.name);
    if (&column == times || heading.name.empty()) continue;
    tables::require_utf8(column.name, table.source);
    if (dataset.find(heading.name) != nullptr)
      reject("{} has two columns for {}; keep one", table.source, heading.name);
    if (role_of_name(heading.key) == "run") {
      runs = tables::plain_numbers(table, column);
    } else if (tables::has_numbers(column)) {
      dataset.arrays.push_back({heading.name,
                                {},
                                tables::plain_numbers(table, column, true),
                                {{"units", heading.units}, {kNoCoordinate, true}}});
    }
  }
  for (Array& array : dataset.arrays) array.dimensions = {"time"};
  if (runs.defined()) fold_by_run(dataset, runs);
  return dataset;
}

}  // namespace fieldcast
