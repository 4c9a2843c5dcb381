// Finds the cases in each data set, and joins them.
#include "fieldcast/cases.h"

#include <algorithm>
#include <set>

#include "base/distinct_notes.h"
#include "base/memory.h"
#include "data/block.h"
#include "data/domain.h"
#include "data/labels.h"
#include "data/marks.h"
#include "data/naming.h"
#include "data/roles.h"
#include "data/screening.h"
#include "data/variables.h"

namespace fieldcast {
namespace {

using Names = std::vector<std::string>;

bool is_place(const Array& array) {
  const std::string role = role_of(array);
  return !role.empty() && role != "run" && role != "time";
}

// Each case's own places where the coordinates vary along `run`, and else the same for all.
std::vector<Domain> find_domains(const Dataset& dataset, const Dimension& run, const Names& names,
                                 const Reading& reading, Observer& observer) {
  if (dataset.attributes.contains(kParameterTable)) return std::vector<Domain>(run.size);
  const auto own_places = [&](const Array& array) {
    return is_place(array) && array.spans(run.name) && array.values.dim() > 1;
  };
  if (std::ranges::none_of(dataset.arrays, own_places))
    return std::vector(run.size, find_padded_domain(dataset, {run.name}, reading.periods, observer));
  std::vector<Domain> domains;
  for (int64_t r = 0; r < run.size; ++r) {
    Dataset one{fmt::format("{}, run {}", dataset.source, names[r]), {}, dataset.attributes};
    for (const Array& array : dataset.arrays) {
      if (array.dimensions == Names{run.name}) continue;
      Array& part = one.arrays.emplace_back(array);
      if (!array.spans(run.name)) continue;
      part.values = part.values.select(std::ranges::find(part.dimensions, run.name) - part.dimensions.begin(), r);
      std::erase(part.dimensions, run.name);
    }
    domains.push_back(find_padded_domain(one, {}, reading.periods, observer));
  }
  return domains;
}

struct Contents {
  std::vector<Array> fields, parameters;
};

Contents find_contents(const Dataset& dataset, const Dimension& run, const Domain& domain, const Reading& reading,
                       Observer& observer) {
  std::vector<Dimension> dimensions{run};
  dimensions.insert(dimensions.end(), domain.layout.begin(), domain.layout.end());
  const std::set<std::string> skipped = descriptive_arrays(dataset, domain);
  const auto is_named = [&](const Array& array) {
    return std::ranges::count(reading.variables, array.name) + std::ranges::count(reading.targets, array.name) > 0;
  };
  Contents contents;
  for (const Array& array : dataset.arrays) {
    const bool is_time = role_of(array) == "time" && array.name != "t";  // which may be a thickness
    if (!array.attributes.contains(kNoCoordinate) && (skipped.contains(array.name) || is_time)) continue;
    if (array.values.dim() == 0 || array.dimensions == Names{run.name}) {
      // A single number in a file of many cases is the same for all, and a map projection is no number.
      if ((array.spans(run.name) || run.size == 1) && !array.attributes.contains("grid_mapping_name"))
        contents.parameters.push_back(array);
    } else if ((reading.variables.empty() || is_named(array)) && is_field_over(array, dimensions, dataset, observer)) {
      contents.fields.push_back(array);
    }
  }
  const auto is_chosen = [&](const Array& array) { return std::ranges::count(reading.variables, array.name) > 0; };
  if (std::ranges::any_of(contents.parameters, is_chosen)) std::erase_if(contents.parameters, std::not_fn(is_named));
  return contents;
}

Parameters parameters_of(const Dataset& dataset, const std::vector<Array>& arrays, const Dimension& run,
                         const Names& names) {
  Parameters parameters;
  std::vector<Tensor> columns;
  for (const Array& array : arrays) {
    parameters.variables.push_back(variable_of(array));
    const Tensor absent = indices_where(~columns.emplace_back(arranged(array, {run}).to(at::kDouble)).isfinite());
    if (absent.numel() > 0) {
      reject("{}: the parameter {} is missing or infinite in run {}; every case needs a number", dataset.source,
             array.name, names[absent[0].item<int64_t>()]);
    }
  }
  if (!columns.empty()) parameters.values = at::stack(columns, 1);
  return parameters;
}

// `dataset` has named axes, and labels if it has runs.
Cases cases_in(const Dataset& dataset, const Reading& reading, Observer& observer) {
  const Dimension run = run_dimension(dataset);
  if (run.size == 0) reject("{} has no cases", dataset.source);
  const Names names = run_names(dataset, 0);
  const std::vector<Domain> domains = find_domains(dataset, run, names, reading, observer);
  const Contents contents = find_contents(dataset, run, domains[0], reading, observer);
  std::vector<Dimension> dimensions{run};
  dimensions.insert(dimensions.end(), domains[0].layout.begin(), domains[0].layout.end());

  Block block;
  block.runs.source = dataset.source;
  Sheets sheets;
  std::vector<Tensor> columns;
  for (const Array& field : contents.fields) {
    block.runs.variables.push_back(variable_of(field));
    columns.push_back(sheets.add(arranged(field, dimensions).unsqueeze(1), dataset.source));
  }
  if (!columns.empty()) {
    block.sheets = at::stack(columns, 2);
    const Tensor one = sheets.read(block.sheets[0]);
    require_memory(2 * static_cast<double>(run.size) * static_cast<double>(one.nbytes()),
                   "holding the cases of " + dataset.source,
                   "take fewer with --select run=FIRST:STOP, or fewer --variables");
    screen_values(block, sheets, observer);
  }

  Cases cases{dataset.source, block.runs.variables, parameters_of(dataset, contents.parameters, run, names), {}};
  for (int64_t r = 0; r < run.size; ++r) {
    const Domain& domain = domains[r];
    Tensor values = at::empty({domain.points.defined() ? domain.points.size(0) : 0, 0});
    if (!columns.empty()) values = sheets.read(block.sheets[r])[0];
    if (!columns.empty() && domain.rows.defined()) {
      const Tensor placed = values.index_select(0, domain.rows);
      if (count_true(~placed.isnan()) < count_true(~values.isnan()))
        observer.note(fmt::format("left out values of {} at points with no position", dataset.source));
      values = placed;
    }
    cases.cases.push_back({names[r], domain, values});
  }
  return cases;
}

Names axes_of(const Cases& cases) {
  Names axes;
  for (const Axis& axis : cases.cases[0].domain.axes)
    axes.push_back(axis.units.empty() ? axis.role : fmt::format("{} ({})", axis.role, axis.units));
  return axes;
}

void append(Cases& all, Cases more) {
  if (axes_of(more) != axes_of(all)) {
    reject("{} has the axes {}, and {} has {}; give all cases the same", all.source, fmt::join(axes_of(all), ", "),
           more.source, fmt::join(axes_of(more), ", "));
  }
  const Tensor fields = order_of(all.fields, more.fields, all.source, more.source);
  const Tensor parameters = order_of(all.parameters.variables, more.parameters.variables, all.source, more.source);
  if (parameters.numel() > 0)
    all.parameters.values = at::cat({all.parameters.values, more.parameters.values.index_select(1, parameters)});
  for (Case& one : more.cases) {
    one.values = one.values.index_select(1, fields);
    all.cases.push_back(std::move(one));
  }
}

void keep(Cases& cases, const std::string& range) {
  const auto [first, stop] = parse_range(range, {"run", cases.count()});
  cases.cases = {cases.cases.begin() + first, cases.cases.begin() + stop};
  if (cases.parameters.values.defined()) cases.parameters.values = cases.parameters.values.slice(0, first, stop);
}

// Equal points become one tensor, and the values get one type.
void unify(Cases& cases) {
  const bool any_double =
      std::ranges::any_of(cases.cases, [](const Case& one) { return one.values.scalar_type() == at::kDouble; });
  const Tensor first = cases.cases[0].domain.points;
  for (Case& one : cases.cases) {
    if (any_double) one.values = one.values.to(at::kDouble);
    Tensor& points = one.domain.points;
    if (first.defined() && !points.is_same(first) && points.equal(first)) points = first;
  }
}

void split_vectors(Dataset& dataset) {
  std::vector<Array> arrays;
  for (const Array& array : dataset.arrays) {
    const int64_t axis = std::ranges::find(array.dimensions, "component") - array.dimensions.begin();
    if (axis == array.values.dim()) {
      arrays.push_back(array);
    } else if (array.name != "component") {
      std::ranges::move(components_of(array, axis), std::back_inserter(arrays));
    }
  }
  dataset.arrays = arrays;
}

}  // namespace

Cases to_cases(std::vector<Dataset> datasets, const Reading& given, Observer& all_notes) {
  DistinctNotes observer(all_notes);
  datasets = with_named_axes(std::move(datasets), given, observer, Timing::kSteady);
  std::ranges::for_each(datasets, split_vectors);
  Reading reading = naming_components(given, datasets);
  std::string range;
  for (const auto& [name, text] : given.select) {
    if (role_of_name(name) == "run" && datasets.size() > 1) range = reading.select.extract(name).mapped();
  }
  Cases all;
  for (Dataset& dataset : datasets) {
    if (const Dimension run = run_dimension(dataset); !run.name.empty() && dataset.find(run.name) == nullptr)
      dataset.arrays.push_back({run.name, {run.name}, at::arange(all.count(), all.count() + run.size)});
    select(dataset, reading.select);
    for (const std::string& name : reading.variables) {
      if (dataset.find(name) == nullptr)
        reject("{} has no field named {}; it holds {}", dataset.source, name, dataset.listing());
    }
    Cases more = cases_in(std::exchange(dataset, {}), reading, observer);
    if (all.cases.empty()) {
      all = std::move(more);
    } else {
      append(all, std::move(more));
    }
  }
  if (datasets.size() > 1) all.source += fmt::format(" and {} more", datasets.size() - 1);
  if (!range.empty()) keep(all, range);
  unify(all);
  return all;
}

bool holds_cases(const std::vector<Dataset>& datasets, const Reading& reading) {
  Dataset first;
  try {
    Observer silent;
    first = with_named_axes(datasets, reading, silent, Timing::kSteady)[0];
  } catch (const InputError&) {
    return datasets[0].attributes.contains(kSteady);  // reading them says what is wrong
  }
  const std::string run = run_dimension(first).name;
  const auto is_timed = [](const Array& array) {
    return std::ranges::count(array.dimensions, "time", role_of_name) > 0 ||
           (role_of(array) == "time" && array.values.dim() > 0);
  };
  const auto is_own_place = [&](const Array& array) {
    return (is_place(array) || is_place({array.name})) && array.spans(run) && array.values.dim() > 1;
  };
  return first.attributes.contains(kSteady) ||
         (std::ranges::none_of(first.arrays, is_timed) && std::ranges::any_of(first.arrays, is_own_place));
}

}  // namespace fieldcast
