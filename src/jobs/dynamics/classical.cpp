#include "jobs/dynamics/classical.h"

#include <algorithm>

#include "base/check.h"
#include "jobs/dynamics/anomalies.h"

namespace fieldcast::dynamics {
namespace {

constexpr int64_t kHighestRank = 128;

// Columns [N · V, count], such as modes, as [N' · V, count] at other points.
Tensor carried_columns(const Classical& classical, const Survey& survey, const Sites& sites, const Tensor& columns) {
  const Tensor never = classical.climatology.coefficients[0].isnan();
  return survey.carried(columns.t().unflatten(1, never.sizes()).masked_fill(never, NAN), sites)
      .flatten(1)
      .t()
      .contiguous();
}

// Given frames as rows of anomalies, and how to find their codes.
struct Readout {
  Tensor rows;   ///< [B, history, N · V]
  Tensor modes;  ///< at those entries
  bool at_sites;

  Readout(const Classical& classical, const Survey& survey, const Given& given)
      : at_sites(given.sites.unit.equal(survey.sites.unit)) {
    const Climatology& climatology = classical.climatology;
    const Tensor anomalies =
        (given.values - (at_sites ? climatology : survey.carried(climatology, given.sites)).on(given.days))
            .flatten(0, 1);
    rows = (at_sites ? as_rows(anomalies, climatology) : anomalies.flatten(1)).unflatten(0, given.days.sizes());
    modes = at_sites ? classical.basis.modes : carried_columns(classical, survey, given.sites, classical.basis.modes);
  }

  [[nodiscard]] Tensor codes(const Components& basis, const Survey& survey) const {
    const Tensor flat = rows.flatten(0, 1);
    return (at_sites ? basis.encode(flat) : basis.infer(flat, modes, survey.kriging.error))
        .unflatten(0, rows.sizes().slice(0, 2));
  }
};

}  // namespace

std::pair<Classical, Tensor> Classical::reduced(const Workload& work, const Tensor& usable, int64_t rank) {
  const Anomalies anomalies(work.frames, work.climatology
                                             ? *work.climatology
                                             : Climatology::fit(work.frames, frames_in(usable), work.periods));
  const Components basis =
      anomalies.components(work.sample_for_components(usable), work.affordable_rank(rank), work.random["linear"]);
  return {{anomalies.climatology(), basis, {}}, anomalies.codes(basis, frames_in(work.present()))};
}

Classical Classical::fit(const Workload& work) {
  auto [classical, codes] = reduced(work, work.split.training, kHighestRank);
  std::vector<int64_t> ranks;
  for (int64_t rank = 1; rank < classical.basis.rank(); rank += std::max<int64_t>(1, rank * 2 / 3))
    ranks.push_back(rank);
  ranks.push_back(classical.basis.rank());
  classical.linear = Autoregression::select(work.steps_of(codes, work.split.training), work.validation_of(codes), ranks,
                                            work.couplings());
  return classical;
}

Classical Classical::refitted(const Workload& work) const {
  auto [classical, codes] = reduced(work, work.present(), kHighestRank);
  classical.linear =
      Autoregression::fit(work.steps_of(codes, work.present()), std::min(linear.rank(), classical.basis.rank()),
                          linear.ridge, linear.coupling);
  return classical;
}

Tensor Classical::climatology_forecast(const Survey& survey, const Query& query) const {
  return survey.carried(climatology, query.sites).on(query.days);
}

Tensor Classical::persistence_forecast(const Survey& survey, const Given& given, const Query& query) const {
  const Tensor last =
      survey.kriging
          .interpolate(given.sites.places, given.values.select(1, -1), query.sites.places, query.sites.memory.get())
          .unsqueeze(1);
  // A variable with no readings has nothing to persist.
  if (count_true(last.isnan()) > 0) return at::where(last.isnan(), climatology_forecast(survey, query), last);
  return last.expand({-1, std::ssize(query.leads), -1, -1});
}

Tensor Classical::states_of(const Survey& survey, const Given& given) const {
  return Readout(*this, survey, given).codes(basis, survey).slice(2, 0, linear.rank());
}

Tensor Classical::fields_of(const Survey& survey, const Tensor& future, const Query& query) const {
  // Carrying to other points is linear, so it takes whichever are fewer: the frames or the modes.
  const Tensor codes = future.flatten(0, 1);
  const Tensor modes = basis.modes.slice(1, 0, linear.rank());
  const Tensor anomalies = codes.size(0) < linear.rank() ? at::mm(modes, codes.t()) : modes;
  const Tensor there = carried_columns(*this, survey, query.sites, anomalies).t();
  return (codes.size(0) < linear.rank() ? there : at::mm(codes, there))
      .reshape({future.size(0), future.size(1), query.sites.count(), -1})
      .add(climatology_forecast(survey, query));
}

Appraisal Classical::appraise(const Survey& survey, const Given& given) const {
  const Readout readout(*this, survey, given);
  const Tensor states = linear.forecast(readout.codes(basis, survey), {0, 1}, given.drives);
  const Tensor last = readout.rows.select(1, -1);
  const int64_t variables = given.values.size(3);
  Tensor doubts = at::zeros({last.size(0), variables});
  if (!readout.at_sites || count_true(last.isnan()) > 0) {
    const Tensor shares = basis.modes.square().unflatten(0, {-1, variables}).mean(0);
    doubts = at::mm(basis.doubt(last, readout.modes, readout.at_sites ? 0 : survey.kriging.error), shares.t());
  }
  return {doubts, states.diff(1, 1).square().sum({1, 2})};
}

}  // namespace fieldcast::dynamics
