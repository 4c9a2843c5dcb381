#include "jobs/dynamics/parts.h"

#include "data/clock.h"
#include "data/neighbours.h"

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
  const at::NoGradGuard no_grad;
  const dynamics::Given given = start.in_order(survey.space);
  if (method == Method::kClimatology) return classical.climatology_forecast(survey, query);
  if (method == Method::kPersistence) return classical.persistence_forecast(survey, given, query);
  const auto stepped = [&](const dynamics::Given& from, const dynamics::Query& to) {
    if (method == Method::kLinear) return classical.linear_forecast(survey, from, to, observer);
    if (method == Method::kKernel && kernel) return kernel->linear_forecast(survey, from, to, observer);
    TORCH_CHECK(method == Method::kMarble && network, "the model lacks a method that it names");
    return network->forecast(survey, from, to, observer);
  };
  if (!sparse_sites) return stepped(given, query);
  const dynamics::Given whole = sparse_sites->at_sites(survey, classical, given);
  return sparse_sites->at_query(survey, given, query, [&](const std::vector<double>& leads) {
    return stepped(whole, this->query(whole, survey.sites, leads));
  });
}

Tensor DynamicsParts::answer(const dynamics::Given& given, const dynamics::Query& query, Observer& observer) const {
  Tensor sum;
  for (const Method method : methods()) {
    const Tensor share = weight(method, query.leads);
    if (count_true(share) == 0) continue;
    Tensor own = forecast(method, given, query, observer);
    // As a baseline, persistence keeps its plain kriging.
    if (method == Method::kPersistence && sparse_sites)
      own = sparse_sites->persisted(given.in_order(survey.space), query, own);
    sum = sum.defined() ? sum.addcmul_(own, share) : own * share;
  }
  return sum;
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
