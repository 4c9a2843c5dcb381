#include "jobs/stations/targets.h"

#include "base/check.h"
#include "data/tables/directions.h"
#include "data/tables/times.h"

namespace fieldcast::stations {

Tensor positions_of(const Domain& domain, const Geometry& geometry, const std::string& source) {
  const std::array roles = geometry.geographic ? std::array{"lon", "lat"} : std::array{"x", "y"};
  std::vector<Tensor> columns;
  for (const char* role : roles) {
    const auto axis = std::ranges::find(domain.axes, role, &Axis::role);
    if (axis == domain.axes.end() || axis->assumed || domain.axes.size() != 2) {
      reject("{} needs coordinates for the axes {} and {}, as the readings have, and no others", source, roles[0],
             roles[1]);
    }
    columns.push_back(domain.points.select(1, axis - domain.axes.begin()));
  }
  if (geometry.geographic && as_number(columns[1].abs().max()) > 90) reject("{} has latitudes beyond 90", source);
  return at::stack(columns, 1);
}

Targets::Targets(const Survey& survey, const Runs& runs) : survey_(survey), runs_(runs) {
  if (!survey.geometry.covariate_names.empty())
    reject("the published network uses no covariates; leave out --covariates");
  const Tensor positions = positions_of(runs.domain, survey.geometry, runs.source);
  places_ = survey.geometry.place(positions, at::zeros({positions.size(0), 0}, at::kDouble),
                                  at::zeros({positions.size(0)}, at::kLong));
  steps_ = survey.cadence.step_of(survey.cadence.own_times(at::tensor(times_of(runs), at::kLong)));
  columns_ = at::zeros({survey.count()}, at::kLong);
  for (int64_t column = 0; const Variable& variable : runs.variables) {
    const auto known = std::ranges::find(survey.variables, variable.name, &Variable::name);
    ++column;
    if (known == survey.variables.end()) continue;
    if (is_direction(*known))
      reject("{} has the direction {}, which cannot be a target; leave it out", runs.source, known->name);
    columns_[known - survey.variables.begin()] = column;
  }
  if (count_true(columns_) == 0) reject("{} has no field named like a variable of the readings", runs.source);
}

Tensor Targets::read(const Tensor& times, const Tensor& points) const {
  const Tensor wanted = survey_.cadence.step_of(times);
  const Tensor frames = at::searchsorted(steps_, wanted).clamp_max(steps_.numel() - 1);
  const Tensor values =
      at::constant_pad_nd(runs_.values->read(frames, points).to(at::kDouble), {1, 0}, NAN).index_select(2, columns_);
  const Tensor scaled = ((values - survey_.each(&Traits::mean)) / survey_.each(&Traits::scale)).to(at::kFloat);
  return scaled.masked_fill((rows_at(steps_, frames) != wanted).view({-1, 1, 1}), NAN);
}

}  // namespace fieldcast::stations
