#include "base/check.h"
#include "base/parallel.h"
#include "data/neighbours.h"
#include "jobs/quantiles.h"
#include "jobs/steady/parts.h"

namespace fieldcast {
namespace {

constexpr size_t kMostCasesNamed = 10;
constexpr int64_t kPointsPerBlock = 1 << 18;

struct Prediction {
  Tensor values;      // [Q, (2 + quantiles) · targets], in the user's units
  Tensor parameters;  // [targets + 1]
  std::vector<std::string> oddities;
  int64_t strays = 0;  // points outside the shape
  bool on_mesh = true;
};

// [Q, 1]: 0 inside the shape, and rising to 1 over a few spacings outside it.
Tensor strayness(const steady::Problem& problem, const Space& space, const Tensor& unit) {
  const Tensor own = space.places(problem.specimen.unit);
  const Tensor places = space.places(unit);
  const Tensor beyond =
      (nearest(own, places, 1).distances.flatten() / steady::spacing_at(own, places) - 1).nan_to_num(0).relu();
  return (1 - (beyond / -4).exp()).unsqueeze(1).to(at::kFloat);
}

Prediction predict_one(const SteadyParts& parts, const Cases& given, int64_t index, const SteadyRequest& request) {
  const steady::Survey& survey = parts.survey;
  const steady::Problem problem = survey.pose(survey.schema.scaled(given, index, false));
  const Tensor unit = request.places ? survey.schema.to_unit(*request.places, "the places") : problem.specimen.unit;
  const Scaling& scaling = survey.schema.targets.scaling;
  Prediction made{{}, {}, parts.oddities(given, index, problem), 0, problem.placement.on_mesh};

  std::vector<Tensor> blocks;
  const bool whole = !request.places && problem.placement.in_order;
  for (const Tensor& block : whole ? std::vector{unit} : unit.split(kPointsPerBlock)) {
    const steady::Answers answers = parts.answer(problem, block, count_true(parts.choice == +steady::kMarble) > 0);
    Tensor deviations = parts.spread.deviations(answers.doubts(parts.choice));
    if (request.places) {
      const Tensor stray = strayness(problem, survey.schema.space, block);
      made.strays += count_true(stray > 0);
      deviations = at::hypot(deviations, stray);
    }
    const Tensor answer = answers.of(parts.choice);
    std::vector<Tensor> columns{scaling.restored(answer), deviations * scaling.spread};
    for (const double level : request.quantiles)
      columns.push_back(scaling.restored(answer + deviations * parts.spread.reach(level)));
    blocks.push_back(at::stack(columns, 2));
  }
  const Tensor all = at::cat(blocks);  // [Q, targets, columns]
  const Tensor squares = all.slice(2, 0, 2).square().nansum(0);
  made.parameters = at::cat({(squares.select(1, 1) / squares.select(1, 0)).sqrt().nan_to_num(0),
                             at::full({1}, made.oddities.empty() ? 0 : 1, at::kDouble)});
  made.values = all.flatten(1);
  return made;
}

// A companion of a target, such as its deviation.
Variable beside(const Variable& target, const std::string& suffix, const std::string& meaning) {
  Variable made{target.name + "_" + suffix, target.attributes};
  made.attributes.erase("standard_name");
  made.attributes["long_name"] = meaning + " of " + target.name;
  return made;
}

Cases empty_result(const SteadyParts& parts, const std::string& source, const std::vector<double>& levels) {
  const std::vector<std::string> names = quantile_names(levels);
  Cases result{source};
  for (const Variable& target : parts.survey.schema.targets.variables) {
    result.fields.insert(result.fields.end(), {target, beside(target, "std", "expected error")});
    for (size_t q = 0; q < names.size(); ++q)
      result.fields.push_back(beside(target, names[q], fmt::format("{:g} quantile", levels[q])));
    result.parameters.variables.push_back(
        {target.name + "_error", {{"long_name", "expected relative L2 error of " + target.name}}});
  }
  result.parameters.variables.push_back({"outside_range", {{"long_name", "1 if the case is unlike those of the fit"}}});
  return result;
}

void tell(const Cases& given, const std::vector<Prediction>& predictions, Observer& observer) {
  size_t odd = 0;
  int64_t strays = 0;
  int64_t remeshed = 0;
  for (size_t c = 0; c < predictions.size(); ++c) {
    strays += predictions[c].strays;
    remeshed += predictions[c].on_mesh ? 0 : 1;
    if (predictions[c].oddities.empty() || ++odd > kMostCasesNamed) continue;
    observer.note(steady::warning_about(given.cases[c].name, predictions[c].oddities));
  }
  if (odd > kMostCasesNamed)
    observer.note(fmt::format("so are {} more cases; outside_range marks them all", odd - kMostCasesNamed));
  if (strays > 0)
    observer.note(fmt::format("{} of the places lie outside their case's shape, so their spread is wide", strays));
  if (remeshed > 0)
    observer.note(
        fmt::format("{} case(s) are not on the fit's mesh, so their values are interpolated from it", remeshed));
}

}  // namespace

Cases SteadyModel::predict(const Cases& given, const SteadyRequest& request, Observer& observer) const {
  Cases result = empty_result(*parts_, given.source, request.quantiles);
  const Cases cases = parts_->on_own_points(given);
  const auto predictions =
      made_in_parallel<Prediction>(cases.count(), [&](int64_t c) { return predict_one(*parts_, cases, c, request); });
  tell(cases, predictions, observer);
  std::vector<Tensor> parameters;
  for (size_t c = 0; c < predictions.size(); ++c) {
    const Domain& domain = request.places ? *request.places : cases.cases[c].domain;
    result.cases.push_back(
        {cases.cases[c].name, parts_->survey.schema.space.placed(domain, cases.source), predictions[c].values});
    parameters.push_back(predictions[c].parameters);
  }
  result.parameters.values = at::stack(parameters);
  return result;
}

}  // namespace fieldcast
