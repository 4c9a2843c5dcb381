#include "data/labels.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "base/check.h"
#include "base/text.h"
#include "data/marks.h"
#include "data/roles.h"
#include "data/tables/layout.h"
#include "data/tables/plain_numbers.h"

namespace fieldcast {
namespace {

using Names = std::vector<std::string>;

using tables::has_numbers;
using tables::is_filled;

// By its heading, or else the first of text. The index that pandas writes, with no heading, comes last.
const Column* key_column(const Table& table) {
  const std::vector<Column>& columns = table.columns;
  const auto is_index = [&](const Column& column) { return column.name.empty() && is_filled(column); };
  // Beside `run`, or beside the names of files, an `id` only counts the rows.
  const auto rank = [](const Column& column) {
    const bool heads_runs = is_run_heading(column.name) && is_filled(column);
    return std::tuple(heads_runs, role_of_name(tables::Heading(column.name).key) == "run", !has_numbers(column));
  };
  const auto first = std::ranges::find_if(columns, is_filled);
  auto key = std::ranges::max_element(columns, {}, rank);
  if (!std::get<0>(rank(*key))) key = first != columns.end() && !has_numbers(*first) ? first : columns.end();
  if (key == columns.end()) key = std::ranges::find_if(columns, is_index);
  return key == columns.end() ? nullptr : &*key;
}

// So that 7, 007 and 7.0 are one label.
std::string canonical(const std::string& name) {
  const auto number = parse_number(name);
  return number ? fmt::format("{}", *number) : name;
}

class Rows {
 public:
  explicit Rows(const Dataset& table) : names_(run_names(table, 0)) {
    for (int64_t row = 0; row < std::ssize(names_); ++row) {
      exact_.emplace(names_[row], row);
      const std::filesystem::path file(names_[row]);
      std::set<std::string> forms{canonical(names_[row]), file.filename()};
      // The end of Re_0.5 is no extension.
      if (file.has_extension() && std::isalpha(static_cast<unsigned char>(file.extension().c_str()[1])) != 0)
        forms.insert(file.stem());
      for (const std::string& form : forms) loose_.emplace(form, row);
    }
  }

  // -1 unless just one row fits.
  [[nodiscard]] int64_t find(const std::string& name) const {
    if (exact_.contains(name)) return exact_.at(name);
    for (const std::string& form : {name, canonical(name)}) {
      if (loose_.count(form) == 1) return loose_.find(form)->second;
    }
    return -1;
  }

  [[nodiscard]] const Names& names() const { return names_; }

 private:
  Names names_;
  std::map<std::string, int64_t> exact_;
  std::multimap<std::string, int64_t> loose_;
};

// The largest arrays that are no coordinates. A file with none has one with no name.
Names field_names(const Dataset& dataset) {
  int64_t largest = 0;
  for (const Array& array : dataset.arrays) largest = std::max(largest, array.values.numel());
  Names names;
  for (const Array& array : dataset.arrays) {
    if (array.values.numel() == largest && role_of(array).empty() && array.name != kSizes) names.push_back(array.name);
  }
  return names.empty() ? Names{""} : names;
}

void add_rows(Dataset& dataset, const Dataset& table, const Tensor& rows) {
  const std::string run = ensure_run_axis(dataset).name;
  for (const Array& column : table.arrays) {
    if (column.spans(column.name)) continue;
    if (dataset.find(column.name) != nullptr)
      reject("{} is in both {} and {}; keep one", column.name, dataset.source, table.source);
    dataset.arrays.push_back({column.name, {run}, column.values.index_select(0, rows), column.attributes});
  }
}

}  // namespace

Dimension run_dimension(const Dataset& dataset) {
  for (const Array& array : dataset.arrays) {
    for (int64_t d = 0; d < std::ssize(array.dimensions); ++d) {
      if (role_of_name(array.dimensions[d]) == "run") return {array.dimensions[d], array.values.size(d)};
    }
  }
  return {"", 1};
}

Names run_names(const Dataset& dataset, int64_t first) {
  const Dimension run = run_dimension(dataset);
  if (dataset.attributes.contains(kNames)) return Names{dataset.attributes[kNames][0].get<std::string>()};
  if (run.name.empty()) return {std::filesystem::path(dataset.source).stem()};
  const Array* const labels = dataset.find(run.name);
  const bool labelled = labels != nullptr && labels->values.dim() == 1;
  Names names;
  for (const double label : to_vector<double>(labelled ? labels->values : at::arange(first, first + run.size))) {
    const bool is_text = labelled && labels->attributes.contains(kTexts);
    names.push_back(is_text ? labels->attributes[kTexts].at(std::llround(label)).get<std::string>()
                            : fmt::format("{}", label));
  }
  return names;
}

Array run_labels(const Names& names) {
  std::vector<double> numbers;
  for (const std::string& name : names) {
    const auto number = parse_number(name);
    if (!number || canonical(name) != name) return {"run", {"run"}, at::arange(std::ssize(names)), {{kTexts, names}}};
    numbers.push_back(*number);
  }
  const Tensor labels = at::tensor(numbers, at::kDouble);
  return {"run", {"run"}, labels.equal(labels.round()) ? labels.to(at::kLong) : labels};
}

Dimension ensure_run_axis(Dataset& dataset) {
  if (run_dimension(dataset).name.empty()) dataset.arrays.push_back(run_labels(run_names(dataset, 0)));
  return run_dimension(dataset);
}

bool is_run_heading(std::string_view heading) {
  static const std::set<std::string> keys{"name", "file",    "filename", "file_name", "folder",   "mesh",
                                          "id",   "case_id", "run_id",   "case_name", "run_name", "label"};
  const std::string key = tables::Heading(heading).key;
  return role_of_name(key) == "run" || keys.contains(key);
}

Dataset parameter_table(const Table& table, Observer& observer) {
  if (table.rows() == 0) reject("{} has no rows; give it one for each run", table.source);
  Dataset dataset{table.source, {}, {{kParameterTable, true}}};
  const Column* const key = key_column(table);
  for (const Column& column : table.columns) {
    const tables::Heading heading(column.name);
    if (&column == key || heading.name.empty()) continue;
    tables::require_utf8(column.name, table.source);
    if (!has_numbers(column) || is_run_heading(column.name)) {
      observer.note(fmt::format("left out the column {} of {}: it holds no parameter", column.name, table.source));
      continue;
    }
    if (dataset.find(heading.name) != nullptr) reject("{} has two columns {}; keep one", table.source, heading.name);
    dataset.arrays.push_back({heading.name,
                              {"run"},
                              tables::plain_numbers(table, column),
                              {{"units", heading.units}, {kNoCoordinate, true}}});
  }
  if (dataset.arrays.empty())
    reject("{} has no column of numbers; it has {}", table.source, tables::headings_of(table));
  if (key == nullptr) return dataset;
  Names names;
  std::set<std::string> seen;
  const Column keys = tables::as_text(*key);
  for (int64_t row = 0; row < table.rows(); ++row) {
    if (!seen.insert(names.emplace_back(tables::name_in(table, keys, row))).second)
      reject("{}: '{}' has a row already; keep one for each run", table.place(row), names.back());
  }
  dataset.arrays.push_back(run_labels(names));
  return dataset;
}

void join_parameters(std::vector<Dataset>& datasets, const Dataset& table, Observer& observer) {
  const int64_t count = run_dimension(table).size;
  if (table.find("run") == nullptr) {
    const Dimension run = run_dimension(datasets[0]);
    if (datasets.size() > 1 || run.size != count)
      reject("{} does not say which row is for which run; add a column `run` of labels or file names", table.source);
    observer.note(fmt::format("{} names no runs; took its rows in their order", table.source));
    return add_rows(datasets[0], table, at::arange(count));
  }
  const Rows index(table);
  std::map<std::string, int64_t> runs_before;  // files that hold other fields are the same runs again
  std::map<std::pair<std::string, int64_t>, std::string> takers;
  for (Dataset& dataset : datasets) {
    const Names fields = field_names(dataset);
    int64_t first = 0;
    for (const std::string& field : fields) first = std::max(first, runs_before[field]);
    const Names names = run_names(dataset, first);
    for (const std::string& field : fields) runs_before[field] = first + std::ssize(names);
    std::vector<int64_t> rows;
    for (const std::string& name : names) {
      rows.push_back(index.find(name));
      if (rows.back() < 0 && dataset.attributes.contains(kNames))
        rows.back() = index.find(dataset.attributes[kNames].back());
      if (rows.back() < 0) {
        reject("{} has no row for the run '{}' of {}; add one, as it has for {}", table.source, name, dataset.source,
               tables::some_of(index.names()));
      }
      for (const std::string& field : fields) {
        const auto [other, fresh] = takers.emplace(std::pair(field, rows.back()), dataset.source);
        if (fresh) continue;
        reject("{} and {} both have a run '{}', so {} cannot tell them apart; rename one", other->second,
               dataset.source, name, table.source);
      }
    }
    add_rows(dataset, table, at::tensor(rows));
  }
}

}  // namespace fieldcast
