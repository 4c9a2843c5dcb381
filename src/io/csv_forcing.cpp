// A table with a row for each time, or for each run and time, as arrays.
#include <algorithm>

#include "base/check.h"
#include "data/clock.h"
#include "data/marks.h"
#include "data/roles.h"
#include "data/tables/layout.h"
#include "data/tables/numbers.h"
#include "io/formats.h"

namespace fieldcast::io {
namespace {

constexpr const char* kDays = "days since 1970-01-01";

// NaN for a blank cell, if those are allowed.
Tensor numbers_in(const Table& table, const Column& column, bool blanks) {
  const TableReading plain;
  const tables::NumberReader numbers(table, column, plain);
  std::vector<double> values;
  for (int64_t row = 0; row < table.rows(); ++row) {
    const std::string_view text = tables::cell(column, row);
    if (std::isnan(values.emplace_back(numbers.read(text).value)) && !(blanks && tables::is_blank(text)))
      reject("{}: '{}' in column {} is not a number; write it like -1234.5", table.place(row), text, column.name);
  }
  return at::tensor(values, at::kDouble);
}

Array times_in(const Table& table, const Column& column, const std::string& calendar) {
  if (tables::looks_numeric(tables::cell(column, 0)))
    return {"time",
            {},
            numbers_in(table, column, false),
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

Dataset read_csv_forcing(const Path& path, const std::string& calendar) {
  const Table table = read_csv(path, {is_word, "it needs UTF-8 text with columns such as time,heating"});
  if (table.rows() == 0) reject("{} has no rows; give it one for each time", table.source);
  Dataset dataset{table.source, {}};
  Tensor runs;
  for (const Column& column : table.columns) {
    const tables::Heading heading(column.name);
    if (heading.name.empty()) continue;
    tables::require_utf8(column.name, table.source);
    const bool is_time = (role_of_name(heading.key) == "time" && heading.name != "T") || heading.key == "datetime" ||
                         heading.key == "timestamp";
    if (dataset.find(is_time ? "time" : heading.name) != nullptr)
      reject("{} has two columns for {}; keep one", table.source, is_time ? "the time" : heading.name);
    if (is_time) {
      dataset.arrays.push_back(times_in(table, column, calendar));
    } else if (role_of_name(heading.key) == "run") {
      runs = numbers_in(table, column, false);
    } else if (std::ranges::any_of(column.texts, tables::looks_numeric)) {
      dataset.arrays.push_back(
          {heading.name, {}, numbers_in(table, column, true), {{"units", heading.units}, {kNoCoordinate, true}}});
    }
  }
  for (Array& array : dataset.arrays) array.dimensions = {"time"};
  if (runs.defined()) fold_by_run(dataset, runs);
  return dataset;
}

}  // namespace fieldcast::io
