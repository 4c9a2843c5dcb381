// Cases as labelled arrays, and in brief.
#include <algorithm>

#include "base/check.h"
#include "data/domain.h"
#include "data/labels.h"
#include "data/pieces.h"
#include "fieldcast/cases.h"

namespace fieldcast {
namespace {

bool same_layout(const Domain& a, const Domain& b) {
  return std::ranges::equal(a.layout, b.layout, [](const Dimension& one, const Dimension& other) {
    return one.name == other.name && one.size == other.size;
  });
}

bool share_layout(const Cases& cases) {
  return std::ranges::all_of(cases.cases,
                             [&](const Case& one) { return same_layout(one.domain, cases.cases[0].domain); });
}

bool share_points(const Cases& cases) {
  const Tensor& first = cases.cases[0].domain.points;
  return std::ranges::all_of(
      cases.cases, [&](const Case& one) { return one.domain.points.is_same(first) || one.domain.points.equal(first); });
}

int64_t slots_in(const Domain& domain) {
  int64_t slots = 1;
  for (const Dimension& dimension : domain.layout) slots *= dimension.size;
  return std::max(slots, domain.points.size(0));
}

// [cases, slots, columns]: each case's rows in their places, and NaN elsewhere.
Tensor padded(const Cases& cases, int64_t slots, const std::function<Tensor(const Case&)>& rows_of) {
  const Tensor first = rows_of(cases.cases[0]);
  const Tensor all = at::full({cases.count(), slots, first.size(1)}, NAN, first.options());
  for (int64_t c = 0; c < cases.count(); ++c) {
    const Case& one = cases.cases[c];
    const Tensor rows = rows_of(one).to(all.scalar_type());
    all[c].index_copy_(0, one.domain.rows.defined() ? one.domain.rows : at::arange(rows.size(0)), rows);
  }
  return all;
}

// A grid that all share is written once. A list of points is written for each case, as in the plain layout.
std::vector<Array> places_of(const Cases& cases, Domain domain, int64_t slots) {
  const bool is_grid = domain.layout.size() > 1 || !domain.axes[0].dimension.empty();
  const bool shared = !domain.rows.defined() && share_points(cases);
  if (is_grid && shared) return coordinate_arrays(domain);
  if (shared) {
    std::vector<Array> arrays = coordinate_arrays(domain);
    for (Array& array : arrays) {
      array.dimensions.insert(array.dimensions.begin(), "run");
      array.values = array.values.expand({cases.count(), slots});
    }
    return arrays;
  }
  domain.points = padded(cases, slots, [](const Case& one) { return one.domain.points; }).flatten(0, 1);
  domain.layout.insert(domain.layout.begin(), {"run", cases.count()});
  for (Axis& axis : domain.axes) axis.dimension.clear();
  return coordinate_arrays(domain);
}

void add_fields(Dataset& dataset, const Cases& cases) {
  Domain domain = cases.cases[0].domain;
  int64_t slots = 0;
  for (const Case& one : cases.cases) slots = std::max(slots, slots_in(one.domain));
  if (!share_layout(cases) || domain.layout.empty()) domain.layout = {{"point", slots}};
  std::vector<std::string> dimensions{"run"};
  std::vector<int64_t> shape{cases.count()};
  for (const Dimension& dimension : domain.layout) {
    dimensions.push_back(dimension.name);
    shape.push_back(dimension.size);
  }
  std::vector<std::string> auxiliary;
  for (Array& place : places_of(cases, domain, slots)) {
    // A field may be named as an axis is, and an axis's name cannot be that of one of several dimensions.
    if (std::ranges::count(cases.fields, place.name, &Variable::name) > 0 ||
        (place.spans(place.name) && place.values.dim() > 1))
      place.name += "_coordinate";
    if (!place.spans(place.name)) auxiliary.push_back(place.name);
    dataset.arrays.push_back(std::move(place));
  }
  if (cases.fields.empty()) return;
  const Tensor& first = cases.cases[0].values;
  const Tensor values = first.is_meta() ? first : padded(cases, slots, [](const Case& one) { return one.values; });
  for (int64_t f = 0; f < values.size(-1); ++f) {
    const Variable& field = cases.fields[f];
    const Tensor own = first.is_meta() ? pending(shape, first.scalar_type()) : values.select(2, f).reshape(shape);
    Array& array = dataset.arrays.emplace_back(field.name, dimensions, own, field.attributes);
    if (!auxiliary.empty()) array.attributes["coordinates"] = fmt::format("{}", fmt::join(auxiliary, " "));
  }
}

// The least, mean and most of each column over all the tables, and how many entries are missing.
Json summaries(const std::vector<Variable>& variables, const std::vector<Tensor>& tables) {
  Json all = Json::object();
  for (int64_t v = 0; v < std::ssize(variables); ++v) {
    double least = INFINITY;
    double most = -least;
    double sum = 0;
    int64_t present = 0;
    int64_t missing = 0;
    for (const Tensor& table : tables) {
      for (const double value : to_vector<double>(table.select(1, v))) {
        ++(std::isnan(value) ? missing : present);
        if (std::isnan(value)) continue;
        least = std::min(least, value);
        most = std::max(most, value);
        sum += value;
      }
    }
    all[variables[v].name] = {{"units", variables[v].attributes.value("units", "")},
                              {"least", least},
                              {"mean", sum / static_cast<double>(present)},
                              {"most", most},
                              {"missing", missing}};
  }
  return all;
}

}  // namespace

Dataset to_dataset(const Cases& cases) {
  std::vector<std::string> names;
  for (const Case& one : cases.cases) names.push_back(one.name);
  Dataset dataset{cases.source, {run_labels(names)}};
  if (cases.cases.at(0).domain.points.defined()) add_fields(dataset, cases);
  for (int64_t p = 0; p < std::ssize(cases.parameters.variables); ++p) {
    const Variable& parameter = cases.parameters.variables[p];
    dataset.arrays.push_back({parameter.name, {"run"}, cases.parameters.values.select(1, p), parameter.attributes});
  }
  return dataset;
}

Json describe(const Cases& cases) {
  const Domain& domain = cases.cases.at(0).domain;
  std::vector<Tensor> points;
  std::vector<Tensor> values;
  std::vector<int64_t> counts;
  for (const Case& one : cases.cases) {
    points.push_back(one.domain.points);
    values.push_back(one.values);
    counts.push_back(domain.points.defined() ? one.domain.points.size(0) : 0);
  }
  std::vector<Variable> axes;
  for (const Axis& axis : domain.axes) axes.push_back({axis.name, {{"units", axis.units}}});
  Json summary = {{"source", cases.source},
                  {"cases", cases.count()},
                  {"points", {{"least", std::ranges::min(counts)}, {"most", std::ranges::max(counts)}}},
                  {"shared_points", !domain.points.defined() || share_points(cases)},
                  {"layout", Json::object()},
                  {"axes", summaries(axes, points)},
                  {"fields", summaries(cases.fields, values)},
                  {"parameters", summaries(cases.parameters.variables, {cases.parameters.values})}};
  for (const Axis& axis : domain.axes)
    summary["axes"][axis.name]["period"] = axis.period > 0 ? Json(axis.period) : Json();
  if (domain.layout.size() > 1 && share_layout(cases)) {
    for (const Dimension& dimension : domain.layout) summary["layout"][dimension.name] = dimension.size;
  }
  if (!domain.mesh.file.empty()) summary["location"] = domain.mesh.at_cells ? "cells" : "points";
  return summary;
}

}  // namespace fieldcast
