#include "jobs/steady/parts.h"

#include "base/check.h"
#include "data/variables.h"

namespace fieldcast {
namespace {

constexpr double kRemotenessMargin = 4;  // twice as far

}  // namespace

Tensor steady::Answers::of(const Tensor& methods) const {
  return by_method.gather(0, methods.expand({1, by_method.size(1), -1}))[0];
}

steady::Doubts steady::Answers::doubts(const Tensor& methods) const {
  const Tensor rivals = at::full_like(methods, +kProcess).masked_fill_(methods == +kProcess, +kSpline);
  return {to_points, of(methods) - of(rivals), untried, remoteness};
}

steady::Answers SteadyParts::answer(const steady::Problem& problem, const Tensor& unit, bool with_network) const {
  // Only their order tells apart two nodes at one place, as on the two sides of a baffle.
  const auto to_points = problem.placement.in_order && unit.is_same(problem.specimen.unit)
                             ? steady::Stencil::taking(survey.reference.rows.argsort())
                             : steady::Stencil::between(problem.placement.sites, survey.schema.space.places(unit));
  return carried(problem, answer_at_sites(problem, with_network), to_points, unit, with_network);
}

Tensor SteadyParts::answer_at_sites(const steady::Problem& problem, bool with_network) const {
  std::vector all{classical.answers(problem.code)};
  if (with_network && published) all.push_back(published->answer(survey, problem).unsqueeze(0));
  // Between the nodes of a shared mesh the field was never trained, so there its values at the nodes are interpolated.
  if (with_network && network && survey.reference.meshing != steady::Meshing::kFree)
    all.push_back(network->answer(survey, problem, survey.reference.unit).unsqueeze(0));
  return at::cat(all);
}

steady::Answers SteadyParts::carried(const steady::Problem& problem, const Tensor& at_sites,
                                     const steady::Stencil& to_points, const Tensor& unit, bool with_network) const {
  Tensor all = to_points.apply(at_sites.transpose(0, 1)).transpose(0, 1);
  if (with_network && network && survey.reference.meshing == steady::Meshing::kFree)
    all = at::cat({all, network->answer(survey, problem, unit).unsqueeze(0)});

  Tensor missing = never_solved;
  if (gaps_carry) missing = missing | (problem.inputs.slice(1, survey.schema.inputs.count()) > 0.5).any(1, true);
  // Off a shared mesh, interpolating errs by a share of the change since the nearest site. A misfit of the walls is
  // taken to change the solution as a move of that size does.
  const Tensor change = all[steady::kProcess] - to_points.nearest_of(at_sites[steady::kProcess]);
  const double misfit = problem.placement.misfit * survey.shapes.gain / classical.solutions.gain;
  const Tensor untested =
      (all[steady::kProcess] - all[steady::kNearest]) * survey.schema.untested_share(problem.specimen.parameters);
  const Tensor untried = ((change * spread.interpolation).square() + misfit * misfit + untested.square()).sqrt();
  return {all.masked_fill(to_points.nearest_of(missing), NAN), untried, to_points, classical.remoteness(problem.code)};
}

std::vector<std::string> SteadyParts::oddities(const Cases& cases, int64_t index,
                                               const steady::Problem& problem) const {
  std::vector<std::string> found = survey.schema.excesses(cases, index);
  std::ranges::move(survey.oddities(problem), std::back_inserter(found));
  if (found.empty() && classical.remoteness(problem.code) > kRemotenessMargin * classical.remotest)
    found.emplace_back("no case in the fit combines its inputs as it does");
  return found;
}

std::string steady::warning_about(const std::string& name, const std::vector<std::string>& oddities) {
  return fmt::format("the case {} is outside the training range, so do not trust it: {}", name,
                     fmt::join(oddities, "; "));
}

Cases SteadyParts::on_own_points(Cases given) const {
  for (Case& one : given.cases) {
    if (one.domain.points.defined()) continue;
    if (!own_domain.points.defined() || survey.schema.inputs.count() > 0)
      reject("{} has only parameters, and this model needs each case's shape or input fields too", given.source);
    one.domain = own_domain;
  }
  return given;
}

Json SteadyModel::summary() const { return parts_->summary; }

Domain SteadyModel::places() const {
  const std::string location = parts_->summary.value("location", "");
  Domain places{.mesh = {location.empty() ? "" : "the fit's", location == "cells"}};
  for (const SpaceAxis& axis : parts_->survey.schema.space.axes) places.axes.push_back({axis.role, axis.role});
  return places;
}

std::vector<std::string> SteadyModel::fields() const {
  std::vector<std::string> names = targets();
  for (const Variable& input : parts_->survey.schema.inputs.variables) names.push_back(input.name);
  return names;
}

std::vector<std::string> SteadyModel::targets() const { return names_of(parts_->survey.schema.targets.variables); }

}  // namespace fieldcast
