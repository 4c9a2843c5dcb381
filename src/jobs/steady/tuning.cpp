#include "jobs/steady/tuning.h"

#include "base/check.h"

namespace fieldcast::steady {
namespace {

constexpr double kLeastChange = 1e-4;  // of a solution's usual one

// `seen` holds at least the variables of `columns`.
void widen(Columns& columns, const Columns& seen, const std::string& source) {
  columns.lowest = columns.lowest.clone();
  columns.highest = columns.highest.clone();
  for (int64_t v = 0; v < columns.count(); ++v) {
    const std::string& name = columns.variables[v].name;
    const int64_t own = std::ranges::find(seen.variables, name, &Variable::name) - seen.variables.begin();
    const bool constant = as_number(columns.scaling.spread[v]) == 0;
    if (constant && as_number(seen.scaling.spread[own]) > 0)
      reject("{}: {} varies, and the model never saw it vary, so it cannot learn that; fit afresh", source, name);
    // The model cannot respond to a constant, so it now stands for the new value.
    columns.lowest[v].copy_(constant ? seen.lowest[own] : columns.lowest[v].minimum(seen.lowest[own]));
    columns.highest[v].copy_(constant ? seen.highest[own] : columns.highest[v].maximum(seen.highest[own]));
  }
}

void note_unused(const Columns& seen, const Columns& known, Observer& observer) {
  for (const Variable& variable : seen.variables) {
    if (std::ranges::count(known.variables, variable.name, &Variable::name) == 0)
      observer.note(fmt::format("left out {}, which is no input of the model", variable.name));
  }
}

}  // namespace

Survey widened_survey(const SteadyParts& start, const Cases& cases, Observer& observer) {
  Survey survey = start.survey;
  Schema& schema = survey.schema;
  if (!cases.cases[0].domain.points.defined()) reject("{} has no solved fields to learn from", cases.source);
  std::ignore = schema.scaled(cases, 0, true);
  Observer silent;
  std::vector<std::string> targets;
  for (const Variable& target : schema.targets.variables) targets.push_back(target.name);
  const Schema seen = Schema::fit(cases, targets, silent);
  note_unused(seen.inputs, schema.inputs, observer);
  note_unused(seen.parameters, schema.parameters, observer);
  widen(schema.inputs, seen.inputs, cases.source);
  widen(schema.parameters, seen.parameters, cases.source);
  widen(schema.targets, seen.targets, cases.source);
  if (count_true(schema.logarithmic & (schema.parameters.lowest <= 0)) > 0)
    reject("{} has a parameter of 0 or less that the model knows on a logarithmic scale; fit afresh", cases.source);
  schema.targets.scaling.offset =
      at::where(schema.targets.scaling.spread == 0, schema.targets.lowest, schema.targets.scaling.offset);
  // New cases may lie between the few values that the fit had.
  for (std::vector<double>& levels : schema.levels) levels.clear();
  return survey;
}

Network copy_of(const Network& network, const Workload& work) {
  Network copy = network;
  copy.field = {network.field.shape(), cloned(network.field.weights())};
  copy.encoder = cloned(network.encoder);
  if (network.lattice)
    copy.lattice = {network.lattice->axes(), cloned(network.lattice->weights()), network.field.shape()};
  if (count_true(network.scale == 0) == 0) return copy;
  Tensor change = at::zeros_like(network.base);
  for (const int64_t c : to_vector<int64_t>(work.training))
    change = change.maximum((solution_of(work.problems[c]) - network.base).abs().nan_to_num(0));
  const Tensor usual = network.scale.amax(0, true);
  copy.scale = at::where(change > kLeastChange * usual, usual, network.scale);
  return copy;
}

Published copy_of(const Published& published) {
  Published copy = published;
  if (published.input) copy.input = {published.input->shape(), cloned(published.input->weights())};
  copy.output = {published.output.shape(), cloned(published.output.weights())};
  copy.map = cloned(published.map);
  copy.alpha = published.alpha.clone();
  return copy;
}

Json errors_in(const Json& summary) {
  Json errors = Json::object();
  for (const auto& [name, scores] : summary.at("scores").items()) {
    const Json& own = scores.at(summary.at("method").at(name).get<std::string>());
    errors[name] = own.at(std::isnan(own.at("relative_l2").get<double>()) ? "rmse" : "relative_l2");
  }
  return errors;
}

}  // namespace fieldcast::steady
