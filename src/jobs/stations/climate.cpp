#include "jobs/stations/climate.h"

#include <numbers>

#include "base/check.h"
#include "data/clock.h"
#include "data/stations/series.h"
#include "data/tables/times.h"
#include "ops/kriging.h"

namespace fieldcast::stations {
namespace {

constexpr double kYear = 365.2425;
constexpr int64_t kNeighbours = 24;
constexpr int64_t kMostSitesLeftOut = 400;
constexpr int64_t kFewestReadings = 10;

// The steps that hold readings.
struct Steps {
  Tensor of_reading;  // [R]
  Tensor terms;       // [steps, T]

  Steps(const Readings& readings, const Cadence& cadence) {
    Tensor distinct;
    std::tie(distinct, of_reading, std::ignore) = at::unique_consecutive(cadence.step_of(readings.time), true);
    terms = cadence.terms(distinct * cadence.step + cadence.phase);
  }
};

// [groups, columns]: the sum of weights[r] · table[rows[r]] over each group's r.
Tensor sums_by_group(const Tensor& groups, int64_t count, const Tensor& table, const Tensor& rows,
                     const Tensor& weights) {
  const int64_t columns = table.size(1);
  Tensor sums = at::zeros({count, columns}, at::kDouble);
  const auto* const group = groups.const_data_ptr<int64_t>();
  const auto* const row = rows.const_data_ptr<int64_t>();
  const auto* const weight = weights.const_data_ptr<double>();
  const auto* const from = table.const_data_ptr<double>();
  auto* const to = sums.data_ptr<double>();
  for (int64_t r = 0, stop = groups.numel(); r < stop; ++r) {
    for (int64_t c = 0; c < columns; ++c) to[group[r] * columns + c] += weight[r] * from[row[r] * columns + c];
  }
  return sums;
}

// [R]: the dot product of coefficients[groups[r]] and terms[rows[r]].
Tensor evaluated(const Tensor& coefficients, const Tensor& groups, const Steps& steps) {
  Tensor total = at::zeros({groups.numel()}, at::kDouble);
  for (int64_t t = 0; t < steps.terms.size(1); ++t) {
    total.addcmul_(coefficients.select(1, t).index_select(0, groups),
                   steps.terms.select(1, t).index_select(0, steps.of_reading));
  }
  return total;
}

// Ridge regressions on the terms, one for each group of readings.
class CycleFits {
 public:
  CycleFits(Tensor groups, int64_t count, const Steps& steps, double level_penalty)
      : groups_(std::move(groups)), count_(count), steps_(steps) {
    const int64_t terms = steps.terms.size(1);
    const Tensor products = (steps.terms.unsqueeze(1) * steps.terms.unsqueeze(2)).flatten(1);
    normal_ = sums_by_group(groups_, count, products, steps.of_reading, at::ones({groups_.numel()}, at::kDouble))
                  .view({-1, terms, terms});
    penalties_ = at::full({terms}, 5, at::kDouble);
    penalties_[0] = level_penalty;
  }

  [[nodiscard]] Tensor counts() const { return normal_.select(1, 0).select(1, 0); }
  [[nodiscard]] Tensor solve(const Tensor& values) const {
    const Tensor right = sums_by_group(groups_, count_, steps_.terms, steps_.of_reading, values);
    return at::linalg_solve(normal_ + penalties_.diag(), right.unsqueeze(2)).squeeze(2);
  }

 private:
  Tensor groups_, normal_, penalties_;
  int64_t count_;
  const Steps& steps_;
};

// [S, F]
Tensor trend_terms(const Places& places) {
  return at::cat({at::ones({places.count(), 1}, at::kDouble), 4 * places.points.clamp(-1.5, 1.5), places.covariates},
                 1);
}

struct Trend {
  Tensor slopes;    // [F, T]
  Tensor left_out;  // [S, T], each site's error when it is left out
};

// The ridge regression of `field` [S, T] with the least error at sites that are left out. A trend found from all sites
// is far steadier than one from each query's neighbours.
Trend best_trend(const Tensor& terms, const Tensor& field) {
  Trend best{at::zeros({terms.size(1), field.size(1)}, at::kDouble), field};
  double least = INFINITY;
  for (const double penalty : {1e4, 30., 10., 3., 1., 0.3, 0.03}) {
    if (field.size(0) < 3) break;
    const Tensor penalties = at::full({terms.size(1)}, penalty, at::kDouble);
    penalties[0] = 0;
    const Tensor solver = at::linalg_solve(at::mm(terms.t(), terms) + penalties.diag(), terms.t());
    const Tensor slopes = at::mm(solver, field);
    const Tensor errors = (field - at::mm(terms, slopes)) / (1 - (terms * solver.t()).sum(1, true));
    // A weaker penalty must gain more than chance would give it.
    const double error = as_number(errors.square().mean());
    if (!(error < least * (1 - 0.5 / static_cast<double>(field.size(0))))) continue;
    least = error;
    best = {slopes, errors};
  }
  return best;
}

Stencils known_around(const Climate& climate, int64_t variable, const Places& places, const Tensor& except) {
  return Stencils::find(climate.known[variable], climate.sites, places, at::ones({1, climate.sites.count()}, at::kBool),
                        at::zeros({places.count()}, at::kLong), except, std::min(kNeighbours, climate.sites.count()));
}

}  // namespace

Cadence Cadence::fit(const Readings& readings, int64_t step) {
  Cadence cadence{step > 0 ? step : usual_step(readings)};
  if (cadence.step == 0) {
    reject("{} has no sensor with two readings, and a fit needs readings over time", readings.source);
  }
  if (step == 0)
    cadence.step =
        calendar_step(cadence.step, std::span(readings.time.const_data_ptr<int64_t>(), readings.time.numel()));
  // Steps begin after the longest lull, so that readings with jitter fall in one step together.
  const Tensor phases =
      std::get<0>(at::_unique(cadence.own_times(thinned(readings.time, 100000)).remainder(cadence.step), true));
  cadence.phase = phases[(phases - phases.roll(1) - 1).remainder(cadence.step).argmax()].item<int64_t>();
  const double days = as_number(readings.time[-1] - readings.time[0]) / kSecondsPerDay;
  const double step_days = static_cast<double>(cadence.step) / kSecondsPerDay;
  // A cycle must have been seen whole before it can be carried into the future.
  if (days >= 0.97 * kYear && step_days < 0.3 * kYear) cadence.periods.push_back(kYear);
  if (days >= 3.9 * kYear && step_days < 0.15 * kYear) cadence.periods.push_back(kYear / 2);
  if (days >= 3 && step_days < 0.3) cadence.periods.push_back(1);
  if (days >= 10 && step_days < 0.15) cadence.periods.push_back(0.5);
  return cadence;
}

Tensor Cadence::own_times(const Tensor& times) const {
  if (!is_months(step)) return times;
  std::vector<int64_t> even = to_vector<int64_t>(times);
  for (int64_t& time : even) time = on_even_months(time);
  return at::tensor(even, at::kLong);
}

std::string Cadence::stamp(int64_t time) const { return iso_time(is_months(step) ? from_even_months(time) : time); }

Tensor Cadence::terms(const Tensor& times) const {
  const Tensor days = (step_of(times) * step + phase).to(at::kDouble).unsqueeze(-1) / kSecondsPerDay;
  const Tensor angles = 2 * std::numbers::pi * days / at::tensor(periods, at::kDouble);
  return at::cat({at::ones_like(days), angles.sin(), angles.cos()}, -1);
}

// A reading is the network's level at that step plus its site's addition. Taking turns at the two keeps a site with
// a short record from taking the weather of those days for its climate.
Climate Climate::fit(const Readings& readings, const Places& sites, const Cadence& cadence) {
  const auto variables = std::ssize(readings.variables);
  const Steps steps(readings, cadence);
  const Tensor sensors = sensors_of(readings);
  const Tensor cells = steps.of_reading * variables + readings.variable;
  const Tensor counts = at::bincount(cells);
  const CycleFits by_sensor(sensors, sites.count() * variables, steps, 0.1);
  Tensor additions = at::zeros_like(readings.value);
  Climate climate{sites};
  for (int round = 0; round < 4; ++round) {
    const Tensor levels = at::bincount(cells, readings.value - additions) / counts.clamp_min(1);
    climate.local = by_sensor.solve(readings.value - levels.index_select(0, cells));
    additions = evaluated(climate.local, sensors, steps);
  }
  climate.common = CycleFits(readings.variable.to(at::kLong), variables, steps, 1e-9).solve(readings.value - additions);
  const int64_t fewest = std::clamp<int64_t>(steps.terms.size(0) / 10, 1, kFewestReadings);
  climate.local =
      climate.local.masked_fill((by_sensor.counts() < fewest).unsqueeze(1), NAN).unflatten(0, {-1, variables});
  climate.noise = at::ones({sites.count(), variables}, at::kDouble);
  climate.doubt = at::zeros({variables}, at::kDouble);
  const Tensor sizes = steps.terms.square().mean(0).sqrt().clamp_min(1e-6);
  const Tensor terms = trend_terms(sites);
  climate.trends = at::zeros({variables, terms.size(1), sizes.numel()}, at::kDouble);
  climate.index_sites();
  for (int64_t v = 0; v < variables; ++v) {
    const Tensor field = climate.local.select(1, v) * sizes;
    const Tensor rows = indices_where(field.select(1, 0).isfinite());
    const Trend trend = best_trend(rows_at(terms, rows), rows_at(field, rows));
    climate.trends[v].copy_(trend.slopes / sizes);
    const Tensor left_out = thinned(rows, kMostSitesLeftOut);
    const Stencils stencils = known_around(climate, v, sites.select(left_out), left_out);
    const LeftOut cases{stencils, stencils.gather(field - at::mm(terms, trend.slopes)),
                        thinned(trend.left_out, kMostSitesLeftOut)};
    climate.carriers.push_back(plausible_covariances(cases));
    if (left_out.numel() < 2) continue;
    // The trend and the covariances were chosen on these same errors, which flatters them, and most with few sites.
    const double allowance = 1.15 + 10 / static_cast<double>(left_out.numel());
    climate.doubt[v] =
        (cases.errors(solve_all(climate.carriers[v], stencils).weights).square().sum(1).mean() * allowance).sqrt();
  }
  climate.index_sites();
  return climate;
}

void Climate::index_sites() {
  known.clear();
  residuals = local.transpose(0, 1) - at::matmul(trend_terms(sites), trends);
  for (const Tensor& level : local.select(2, 0).unbind(1))
    known.emplace_back(sites.points, indices_where(level.isfinite()));
}

Normals Climate::at(const Places& places, int64_t variable, const Geometry& geometry) const {
  const Stencils stencils = known_around(*this, variable, places, at::full({places.count()}, -1, at::kLong));
  const KrigingWeights solved = solve_all(carriers[variable], stencils);
  const Tensor own = at::full({places.count(), 1}, -1, at::kLong);
  const auto near = stencils.sites.accessor<int64_t, 2>();
  const auto* const names = sites.names.const_data_ptr<int64_t>();
  const auto* const asked = places.names.const_data_ptr<int64_t>();
  const auto* const points = sites.points.const_data_ptr<double>();
  const auto* const from = places.points.const_data_ptr<double>();
  auto* const to = own.data_ptr<int64_t>();
  for (int64_t q = 0; q < near.size(0); ++q) {
    for (int64_t k = 0; to[q] < 0 && k < std::min<int64_t>(near.size(1), 6) && near[q][k] >= 0; ++k) {
      const int64_t site = near[q][k];
      if (geometry.same_site(asked[q], names[site], distance_between(from + 3 * q, points + 3 * site))) to[q] = site;
    }
  }
  const Tensor is_known = own.squeeze(1) >= 0;
  const Tensor site = own.squeeze(1).clamp_min(0);
  const Tensor carried =
      at::addmm(ops::weighted_rows(residuals[variable].nan_to_num(), stencils.sites.clamp_min(0), solved.weights),
                trend_terms(places), trends[variable]);
  return {at::where(own >= 0, rows_at(local.select(1, variable), site), carried) + common[variable],
          (solved.variance.clamp_max(1e4).sqrt() * doubt[variable]).masked_fill(is_known, 0),
          rows_at(noise.select(1, variable), site).masked_fill(~is_known, 1)};
}

Tensor usual_values(const Readings& readings, const Tensor& coefficients, const Cadence& cadence) {
  return evaluated(coefficients.flatten(0, 1), sensors_of(readings), Steps(readings, cadence));
}

}  // namespace fieldcast::stations
