#include "jobs/dynamics/parts.h"

#include "data/clock.h"
#include "data/neighbours.h"
#include "jobs/dynamics/course.h"

namespace fieldcast {

using dynamics::Method;

std::vector<Method> DynamicsParts::methods() const {
  std::vector all{Method::kClimatology, Method::kPersistence, Method::kLinear};
  if (network) all.push_back(Method::kMarble);
  if (kernel) all.push_back(Method::kKernel);
  return all;
}

Tensor DynamicsParts::forecast(Method method, const dynamics::Given& start, const dynamics::Query& query,
                               Observer& observer) const {
  return dynamics::Course(*this, start).by(method, query, observer);
}

Tensor DynamicsParts::answer(const dynamics::Given& given, const dynamics::Query& query, Observer& observer) const {
  return dynamics::Course(*this, given).answer(query, observer);
}

Tensor DynamicsParts::deviations(const dynamics::Given& given, const dynamics::Query& query) const {
  TORCH_CHECK(spread.has_value(), "the model has no spread");
  const dynamics::Appraisal appraisal = classical.appraise(survey, given.in_order(survey.space));
  Tensor plain = spread->deviations(survey, appraisal, given, query);
  if (!sparse_sites) return plain;
  // After the start and among the sites, the learned kriging's own error replaces what the spread allows for plain
  // kriging.
  const Neighbours closest = nearest(survey.sites.places, query.sites.places, 1);
  dynamics::Query at_sites = query;
  at_sites.sites = {survey.space, rows_at(survey.sites.unit, closest.indices.flatten())};
  const Tensor variances = spread->deviations(survey, appraisal, given, at_sites).square_() +
                           sparse_sites->variances_at(survey, query.sites);
  const Tensor among = closest.distances < 2 * sparse_sites->spacing(survey);
  return at::where((at::tensor(query.leads, at::kDouble) > 0).view({-1, 1, 1}) & among, variances.sqrt(), plain);
}

Tensor DynamicsParts::chosen_at(const Tensor& leads) const {
  // The network reconstructs its own start. For the classical methods, the given frame is the best one.
  const Tensor first = choice.slice(0, 0, 1);
  const Tensor start =
      first.masked_fill(first != static_cast<int64_t>(Method::kMarble), static_cast<int64_t>(Method::kPersistence));
  return at::cat({start, choice}).index_select(0, leads.clamp_max(horizon()).to(at::kLong));
}

Tensor DynamicsParts::weight(Method method, const std::vector<double>& leads) const {
  const Tensor all = at::tensor(leads, at::kDouble);
  const auto answers = [&](const Tensor& whole) {
    return (chosen_at(whole) == static_cast<int64_t>(method)).to(at::kDouble);
  };
  Tensor share = all.frac().unsqueeze(1);
  // A curve leaves from the start by itself, and a blend with the given frame would hold it back.
  if (classical.linear.curved)
    share = at::where((all < 1).unsqueeze(1) & ((choice[0] == static_cast<int64_t>(Method::kLinear)) |
                                                (choice[0] == static_cast<int64_t>(Method::kKernel))),
                      1, share);
  return answers(all.floor()).lerp(answers(all.ceil()), share).unsqueeze(1).to(at::kFloat);
}

dynamics::Query DynamicsParts::query(const dynamics::Given& given, const dynamics::Sites& sites,
                                     const std::vector<double>& leads) const {
  return {sites, leads, given.days.slice(1, -1) + at::tensor(leads, at::kDouble) * (survey.step.size / kSecondsPerDay)};
}

}  // namespace fieldcast
