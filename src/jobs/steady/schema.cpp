#include "jobs/steady/schema.h"

#include <algorithm>

#include "base/check.h"
#include "data/point_weights.h"
#include "data/variables.h"

namespace fieldcast::steady {
namespace {

constexpr double kRatioForLogarithm = 30;
constexpr int64_t kMostLevels = 16;
constexpr size_t kMostLevelsToName = 3;   // between so few, a case is as untried as one beyond them
constexpr int64_t kPointsForSpace = 256;  // of each case
// Shares of the range that a value may lie beyond it. The extremes of a field vary more than a parameter's.
constexpr double kParameterMargin = 0.02;
constexpr double kFieldMargin = 0.25;

std::string listed(const std::vector<Variable>& variables) {
  return variables.empty() ? "none" : fmt::format("{}", fmt::join(names_of(variables), ", "));
}

// Where each of `wanted` stands among those that the cases have.
Tensor positions(const Columns& wanted, const std::vector<Variable>& given, const std::string& source,
                 const char* kind) {
  std::vector<int64_t> found;
  for (const Variable& variable : wanted.variables) {
    const auto match = std::ranges::find(given, variable.name, &Variable::name);
    if (match == given.end())
      reject("{} has no {} {}, which the model needs; it has {}", source, kind, variable.name, listed(given));
    const std::string own = variable.attributes.value("units", "");
    const std::string theirs = match->attributes.value("units", "");
    if (!own.empty() && !theirs.empty() && own != theirs)
      reject("{}: {} is in '{}', and the model's was in '{}'; convert it", source, variable.name, theirs, own);
    found.push_back(match - given.begin());
  }
  return at::tensor(found, at::kLong);
}

// [N, wanted] float64
Tensor fields_of(const Columns& wanted, const Cases& cases, int64_t index) {
  const Case& one = cases.cases[index];
  if (wanted.count() == 0)
    return at::empty({one.domain.points.defined() ? one.domain.points.size(0) : 0, 0}, at::kDouble);
  const Tensor columns = positions(wanted, cases.fields, cases.source, "field");
  const Tensor values = one.values.index_select(1, columns).to(at::kDouble);
  if (const Tensor wild = indices_where(values.isinf().any(0)); wild.numel() > 0) {
    reject("{}: {} is infinite in the case {}, which may have diverged; leave that case out", cases.source,
           wanted.variables[wild[0].item<int64_t>()].name, one.name);
  }
  return values;
}

// [1, wanted] float64
Tensor parameters_of(const Columns& wanted, const Cases& cases, int64_t index) {
  if (wanted.count() == 0) return at::empty({1, 0}, at::kDouble);
  const Tensor columns = positions(wanted, cases.parameters.variables, cases.source, "parameter");
  const Tensor values = cases.parameters.values.narrow(0, index, 1).index_select(1, columns);
  if (const Tensor absent = indices_where(~values.isfinite()); absent.numel() > 0) {
    reject("{}: the case {} has no value for the parameter {}; give one, or leave that case out", cases.source,
           cases.cases[index].name, wanted.variables[absent[1].item<int64_t>()].name);
  }
  return values;
}

// `read` gives a case's rows [n, variables]. Each case counts alike, however many rows it has.
void measure(Columns& columns, const Cases& cases, const std::function<Tensor(int64_t)>& read) {
  std::vector<Tensor> rows;
  for (int64_t c = 0; c < cases.count(); ++c) {
    const Tensor values = read(c);
    const Tensor mean = values.nanmean(0);
    rows.push_back(at::stack({mean, (values - mean).square().nanmean(0), values.nan_to_num(INFINITY).amin(0),
                              values.nan_to_num(-INFINITY).amax(0)}));
  }
  const std::vector<Tensor> by_case = at::stack(rows, 1).unbind();
  const Tensor mean = by_case[0].nanmean(0);
  if (const Tensor empty = indices_where(mean.isnan()); empty.numel() > 0)
    reject("{}: {} has no values", cases.source, columns.variables[empty[0].item<int64_t>()].name);
  columns.lowest = by_case[2].amin(0);
  columns.highest = by_case[3].amax(0);
  const Tensor constant = columns.lowest == columns.highest;
  columns.scaling = {at::where(constant, columns.lowest, mean),
                     (by_case[1] + (by_case[0] - mean).square()).nanmean(0).sqrt().masked_fill(constant, 0)};
}

// Enough of all the cases' points to show their extent.
Domain pooled(const Cases& cases) {
  const Domain& first = cases.cases[0].domain;
  std::vector<Tensor> points;
  bool alike = true;
  for (const Case& one : cases.cases) {
    const Tensor& own = one.domain.points;
    if (!own.defined()) reject("{} has no coordinates; a fit needs the cases' points and fields", cases.source);
    alike = alike && (own.is_same(first.points) || own.equal(first.points));
    points.push_back(at::cat({thinned(own, kPointsForSpace), own.amin(0, true), own.amax(0, true)}));
  }
  if (alike) return first;
  Domain all{first.axes, at::cat(points)};
  for (Axis& axis : all.axes) axis.dimension.clear();
  return all;
}

void add_excesses(const Columns& columns, const Tensor& values, double margin, std::vector<std::string>& found) {
  for (int64_t v = 0; v < columns.count(); ++v) {
    const Tensor own = values.select(1, v);
    const double lowest = as_number(columns.lowest[v]);
    const double highest = as_number(columns.highest[v]);
    const double slack = margin * (highest - lowest) + 1e-6 * std::abs(highest);
    const Tensor beyond = at::maximum(lowest - own, own - highest).nan_to_num(0);
    if (as_number(beyond.max()) <= slack) continue;
    found.push_back(fmt::format("{} {} {:.6g}, and the fit saw {:.6g} to {:.6g}", columns.variables[v].name,
                                own.size(0) == 1 ? "is" : "reaches", as_number(own.take(beyond.argmax())), lowest,
                                highest));
  }
}

// A constant has taught nothing, so its changes must not reach the model.
Tensor scaled_input(const Columns& columns, const Tensor& values) {
  return columns.scaling.scaled(values).mul_(columns.scaling.spread > 0);
}

// From 0 at a level to 1 halfway between two.
double between(const std::vector<double>& levels, double value) {
  const auto above = std::ranges::upper_bound(levels, value);
  if (above == levels.begin() || above == levels.end()) return 0;
  const double past = (value - above[-1]) / (*above - above[-1]);
  return 4 * past * (1 - past);
}

}  // namespace

Specimen Specimen::at(const Tensor& rows) const {
  const auto taken = [&](const Tensor& all) { return all.defined() ? all.index_select(0, rows) : all; };
  return {name, taken(unit), taken(inputs), parameters, taken(targets), taken(sizes)};
}

Schema Schema::fit(const Cases& cases, const std::vector<std::string>& targets, Observer& observer) {
  const auto is_called = [](const Variable& field, const std::string& name) {
    return field.name == name || field.attributes.value("component_of", "") == name;
  };
  if (targets.empty() && cases.fields.size() != 1)
    reject("say which fields to learn with --target; {} has {}", cases.source, listed(cases.fields));
  for (const std::string& name : targets) {
    if (std::ranges::none_of(cases.fields, [&](const Variable& field) { return is_called(field, name); }))
      reject("{} has no field {} to learn; its fields are {}", cases.source, name, listed(cases.fields));
  }
  Schema schema{Space::fit(pooled(cases), observer)};
  for (const Variable& field : cases.fields) {
    const bool learned = targets.empty() ||
                         std::ranges::any_of(targets, [&](const std::string& name) { return is_called(field, name); });
    (learned ? schema.targets : schema.inputs).variables.push_back(field);
  }
  measure(schema.targets, cases, [&](int64_t c) { return fields_of(schema.targets, cases, c); });
  measure(schema.inputs, cases, [&](int64_t c) {
    Tensor values = fields_of(schema.inputs, cases, c);
    schema.inputs_gap = schema.inputs_gap || count_true(values.isnan()) > 0;
    return values;
  });

  Columns& parameters = schema.parameters;
  parameters.variables = cases.parameters.variables;
  measure(parameters, cases, [&](int64_t c) { return parameters_of(parameters, cases, c); });
  // Values drawn evenly from near 0 have a high ratio too, but their mean is in the middle of their range.
  schema.logarithmic = (parameters.lowest > 0) & (parameters.highest > kRatioForLogarithm * parameters.lowest) &
                       (parameters.scaling.offset < 0.35 * parameters.highest);
  Columns transformed = parameters;
  measure(transformed, cases, [&](int64_t c) {
    const Tensor values = parameters_of(parameters, cases, c);
    return at::where(schema.logarithmic, values.log(), values);
  });
  parameters.scaling = transformed.scaling;
  for (int64_t p = 0; p < parameters.count(); ++p) {
    const Tensor distinct =
        std::get<0>(at::_unique(schema.scaled_parameters(cases.parameters.values).select(1, p), true));
    const bool few = distinct.size(0) > 1 && distinct.size(0) <= std::min(kMostLevels, cases.count() / 2);
    schema.levels.push_back(few ? to_vector<double>(distinct) : std::vector<double>());
  }
  return schema;
}

Tensor Schema::to_unit(const Domain& domain, const std::string& source) const {
  return space.to_unit(space.placed(domain, source), source);
}

Tensor Schema::scaled_parameters(const Tensor& values) const {
  const Tensor floor = parameters.lowest / kRatioForLogarithm;  // far outside, and still with a logarithm
  return scaled_input(parameters,
                      at::where(logarithmic, at::where(logarithmic, at::maximum(values, floor), 1).log(), values));
}

double Schema::untested_share(const Tensor& scaled) const {
  double share = 0;
  for (int64_t p = 0; const std::vector<double>& own : levels) {
    const double value = as_number(scaled[p++]);
    if (!own.empty()) share = std::max(share, between(own, value) * 0.5 / std::pow(own.size() - 1, 2));
  }
  return share;
}

Specimen Schema::scaled(const Cases& cases, int64_t index, bool with_targets) const {
  const Case& one = cases.cases[index];
  Specimen specimen{one.name, to_unit(one.domain, cases.source), scaled_input(inputs, fields_of(inputs, cases, index)),
                    scaled_parameters(parameters_of(parameters, cases, index))[0]};
  if (const Tensor gaps = indices_where(specimen.inputs.isnan().any(0)); gaps.numel() > 0 && !inputs_gap) {
    reject("{}: the input {} has missing values in the case {}, and had none in the fit; fill them", cases.source,
           inputs.variables[gaps[0].item<int64_t>()].name, one.name);
  }
  if (with_targets) specimen.targets = targets.scaling.scaled(fields_of(targets, cases, index));
  specimen.sizes = point_weights(one.domain);
  return specimen;
}

std::vector<std::string> Schema::excesses(const Cases& cases, int64_t index) const {
  std::vector<std::string> found;
  const Tensor given = parameters_of(parameters, cases, index);
  // On a logarithmic scale, a share of the range would hide values far below its lower end.
  add_excesses(parameters, given,
               count_true(logarithmic & (given < 0.9 * parameters.lowest)) > 0 ? 0 : kParameterMargin, found);
  for (int64_t p = 0; p < parameters.count(); ++p) {
    if (levels[p].size() > kMostLevelsToName || between(levels[p], as_number(scaled_parameters(given)[0][p])) < 0.1)
      continue;
    found.push_back(fmt::format("{} is {:.6g}, between the only {} values that the fit saw",
                                parameters.variables[p].name, as_number(given[0][p]), levels[p].size()));
  }
  add_excesses(inputs, fields_of(inputs, cases, index), kFieldMargin, found);
  return found;
}

}  // namespace fieldcast::steady
