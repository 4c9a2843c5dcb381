#include "jobs/dynamics/parts.h"

#include "data/clock.h"

namespace fieldcast {

using dynamics::Method;

std::vector<Method> DynamicsParts::methods() const {
  std::vector all{Method::kClimatology, Method::kPersistence, Method::kLinear};
  if (network) all.push_back(Method::kMarble);
  return all;
}

Tensor DynamicsParts::forecast(Method method, const dynamics::Given& given, const dynamics::Query& query,
                               Observer& observer) const {
  const at::NoGradGuard no_grad;
  if (method == Method::kClimatology) return classical.climatology_forecast(survey, query);
  if (method == Method::kPersistence) return classical.persistence_forecast(survey, given, query);
  if (method == Method::kLinear) return classical.linear_forecast(survey, given, query);
  TORCH_CHECK(network.has_value(), "the model has no network");
  return network->forecast(survey, given, query, observer);
}

Tensor DynamicsParts::weight(Method method, const std::vector<double>& leads) const {
  const Tensor chosen = (choice == static_cast<int64_t>(method)).to(at::kDouble);
  const Tensor rows = (at::tensor(leads, at::kDouble) - 1).clamp(0, horizon() - 1);
  const auto at_rows = [&](const Tensor& whole) { return chosen.index_select(0, whole.to(at::kLong)); };
  return at_rows(rows.floor()).lerp(at_rows(rows.ceil()), rows.frac().unsqueeze(1)).unsqueeze(1).to(at::kFloat);
}

dynamics::Query DynamicsParts::query(const dynamics::Given& given, const dynamics::Sites& sites,
                                     const std::vector<double>& leads) const {
  return {sites, leads, given.days.slice(1, -1) + at::tensor(leads, at::kDouble) * (survey.step.size / kSecondsPerDay)};
}

}  // namespace fieldcast
