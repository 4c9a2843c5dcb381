#include "jobs/steady/scores.h"

#include "base/check.h"
#include "base/parallel.h"
#include "base/stopping.h"
#include "data/variables.h"
#include "jobs/fingerprints.h"
#include "jobs/steady/findings.h"

namespace fieldcast {
namespace {

constexpr int64_t kCasesPerThread = 16;

// Null if the model cannot tell.
Json cases_seen(const SteadyParts& parts, const Cases& cases, Observer& observer) {
  if (!parts.fingerprints.defined()) return nullptr;
  const int64_t seen =
      count_true(remembered(cases, names_of(parts.survey.schema.targets.variables), parts.fingerprints));
  if (seen > 0)
    observer.note(fmt::format("{} case(s) of {} were in the fit, so these scores may flatter it", seen, cases.source));
  return seen;
}

}  // namespace

namespace steady {

Tensor errors_of(const Schema& schema, const Specimen& specimen, const Tensor& by_method) {
  const Tensor truth = schema.targets.scaling.restored(specimen.targets);
  const Tensor squares = (schema.targets.scaling.restored(by_method) - truth).square();
  const auto relative = [&](const Tensor& weights) {
    const Tensor size = (truth.square() * weights * ~squares.isnan()).nansum(1);
    return ((squares * weights).nansum(1) / size).sqrt().masked_fill(size == 0, NAN);
  };
  const Tensor plain = relative(at::ones({}, at::kDouble));
  return at::stack(
      {plain, specimen.sizes.defined() ? relative(specimen.sizes.unsqueeze(1)) : plain * NAN, squares.nanmean(1)});
}

Tensor best_methods(const Tensor& errors) {
  const Tensor means = errors.nanmean(0);
  // A target that is 0 everywhere has no relative error. Of equals, the later method is the more general.
  const Tensor judged = at::where(means[0].isnan().all(0), means[2], means[0]).nan_to_num(INFINITY);
  return judged.size(0) - 1 - judged.flip(0).argmin(0);
}

Json report(const SteadyParts& parts, const Tensor& errors) {
  const Tensor means = errors.nanmean(0);
  Json result = {{"cases", errors.size(0)}};
  for (int64_t v = 0; const Variable& target : parts.survey.schema.targets.variables) {
    for (int64_t m = means.size(1); m-- > 0;) {
      Json& own = result["scores"][target.name][kMethodNames.at(m)];
      own = {{"relative_l2", as_number(means[0][m][v])}, {"rmse", std::sqrt(as_number(means[2][m][v]))}};
      if (const double weighted = as_number(means[1][m][v]); !std::isnan(weighted))
        own["weighted_relative_l2"] = weighted;
    }
    result["method"][target.name] = kMethodNames.at(parts.choice[v++].item<int64_t>());
    result["units"][target.name] = target.attributes.value("units", "");
  }
  return result;
}

}  // namespace steady

Json SteadyModel::evaluate(const Cases& cases, Observer& observer, Findings* findings) const {
  const SteadyParts& parts = *parts_;
  const steady::Survey& survey = parts.survey;
  struct Scored {
    Tensor errors, covered;
    bool outside = false;
  };
  const auto score = [&](int64_t c) {
    if (!cases.cases[c].domain.points.defined()) reject("{} has no solved fields to compare with", cases.source);
    const steady::Problem problem = survey.pose(survey.schema.scaled(cases, c, true));
    const steady::Answers answers = parts.answer(problem, problem.specimen.unit, true);
    const Tensor scores =
        (problem.specimen.targets - answers.of(parts.choice)) / parts.spread.deviations(answers.doubts(parts.choice));
    std::vector<Tensor> inside;
    for (const double share : kIntervals) {
      inside.push_back(
          ((scores >= parts.spread.reach((1 - share) / 2)) & (scores <= parts.spread.reach((1 + share) / 2))).sum(0));
    }
    return Scored{steady::errors_of(survey.schema, problem.specimen, answers.by_method),
                  at::stack(inside) / (~scores.isnan()).sum(0), !parts.oddities(cases, c, problem).empty()};
  };
  std::vector<Scored> scored;
  const int64_t at_once = kCasesPerThread * at::get_num_threads();
  for (int64_t first = 0; first < cases.count(); first += at_once) {
    stop_if_asked(observer);
    std::ranges::move(
        made_in_parallel<Scored>(std::min(at_once, cases.count() - first), [&](int64_t c) { return score(first + c); }),
        std::back_inserter(scored));
  }
  std::vector<Tensor> errors;
  std::vector<Tensor> covered;
  std::vector<int64_t> odd;
  Json outside = Json::array();
  for (size_t c = 0; c < scored.size(); ++c) {
    errors.push_back(scored[c].errors);
    covered.push_back(scored[c].covered);
    odd.push_back(scored[c].outside ? 1 : 0);
    if (scored[c].outside) outside.push_back(cases.cases[c].name);
  }
  const steady::Marks marks{at::stack(errors), at::stack(covered), at::tensor(odd)};
  Json result = steady::report(parts, marks.errors);
  const Tensor coverage = marks.covered.nanmean(0)[kInterval90];
  for (int64_t v = 0; const std::string& name : targets()) result["coverage_90"][name] = as_number(coverage[v++]);
  result["outside_range"] = outside;
  result["seen_in_fit"] = cases_seen(parts, cases, observer);
  if (findings != nullptr) *findings = steady::findings_of(*this, parts, cases, marks, result);
  return result;
}

}  // namespace fieldcast
