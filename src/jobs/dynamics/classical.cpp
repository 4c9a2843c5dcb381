#include "jobs/dynamics/classical.h"

#include <algorithm>

#include "jobs/dynamics/anomalies.h"

namespace fieldcast::dynamics {
namespace {

constexpr int64_t kHighestRank = 128;

// The climatology and the basis from the `usable` frames, and the codes of all frames.
std::pair<Classical, Tensor> reduced(const Workload& work, const Tensor& usable) {
  const Anomalies anomalies(work.frames, Climatology::fit(work.frames, frames_in(usable), work.periods));
  const Components basis = anomalies.components(work.sample_for_components(usable), work.affordable_rank(kHighestRank),
                                                work.random["linear"]);
  return {{anomalies.climatology(), basis, {}}, anomalies.codes(basis, frames_in(work.present()))};
}

// [N' · V, rank] at other points.
Tensor modes_at(const Classical& classical, const Survey& survey, const Sites& sites, int64_t rank) {
  const Tensor never = classical.climatology.coefficients[0].isnan();
  const Tensor patterns =
      classical.basis.modes.slice(1, 0, rank).t().unflatten(1, never.sizes()).masked_fill(never, NAN);
  return survey.carried(patterns, sites).flatten(1).t().contiguous();
}

}  // namespace

Classical Classical::fit(const Workload& work) {
  auto [classical, codes] = reduced(work, work.split.training);
  std::vector<int64_t> ranks;
  for (int64_t rank = 1; rank < classical.basis.rank(); rank += std::max<int64_t>(1, rank * 2 / 3))
    ranks.push_back(rank);
  ranks.push_back(classical.basis.rank());
  classical.linear =
      Autoregression::select(work.steps_of(codes, work.split.training), work.validation_of(codes), ranks);
  return classical;
}

Classical Classical::refitted(const Workload& work) const {
  auto [classical, codes] = reduced(work, work.present());
  classical.linear = Autoregression::fit(work.steps_of(codes, work.present()),
                                         std::min(linear.rank(), classical.basis.rank()), linear.ridge);
  return classical;
}

Tensor Classical::climatology_forecast(const Survey& survey, const Query& query) const {
  return survey.carried(climatology, query.sites).on(query.days);
}

Tensor Classical::persistence_forecast(const Survey& survey, const Given& given, const Query& query) const {
  const Tensor last =
      survey.kriging.interpolate(given.sites.places, given.values.select(1, -1), query.sites.places).unsqueeze(1);
  // A variable with no readings has nothing to persist.
  if (count_true(last.isnan()) > 0) return at::where(last.isnan(), climatology_forecast(survey, query), last);
  return last.expand({-1, std::ssize(query.leads), -1, -1});
}

Tensor Classical::linear_forecast(const Survey& survey, const Given& given, const Query& query) const {
  Tensor codes;
  if (given.sites.unit.equal(survey.sites.unit)) {
    codes = basis.encode(as_rows((given.values - climatology.on(given.days)).flatten(0, 1), climatology));
  } else {
    const Tensor anomalies = given.values - survey.carried(climatology, given.sites).on(given.days);
    codes = basis.infer(anomalies.flatten(0, 1).flatten(1), modes_at(*this, survey, given.sites, basis.rank()),
                        survey.kriging.error);
  }
  const Tensor future = linear.forecast(codes.unflatten(0, given.days.sizes()), query.leads);
  const Tensor anomalies = at::matmul(future, modes_at(*this, survey, query.sites, linear.rank()).t());
  return anomalies.unflatten(2, {query.sites.count(), -1}).add_(climatology_forecast(survey, query));
}

}  // namespace fieldcast::dynamics
