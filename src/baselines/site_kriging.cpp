#include "baselines/site_kriging.h"

#include <ATen/Parallel.h>

#include <algorithm>

#include "base/gradients.h"
#include "ops/kriging.h"

namespace fieldcast {
namespace {

constexpr int64_t kPlausible = 3;

// A parameter that the search moves, on a scale where 1 is a large step.
struct Knob {
  double Covariance::* field;
  bool logarithmic;
  double unit, least, most;

  [[nodiscard]] double read(const Covariance& from) const {
    return (logarithmic ? std::log(from.*field) : from.*field) / unit;
  }
  void write(Covariance& to, double value) const {
    to.*field = std::clamp(logarithmic ? std::exp(value * unit) : value * unit, least, most);
  }
};

std::vector<Knob> knobs_for(const LeftOut& cases, bool directions) {
  std::vector<Knob> knobs{{&Covariance::nugget, true, 1.5, 1e-6, 30},
                          {&Covariance::range, true, 1, 1e-3, 3},
                          {&Covariance::smoothness, false, 0.3, 0, 1},
                          {&Covariance::drift, true, 1.5, 0.02, 50}};
  if (cases.stencils.offsets.size(2) > 3) {
    knobs.push_back({&Covariance::covariate_drift, true, 1.5, 1e-3, 50});
    knobs.push_back({&Covariance::covariate_distance, true, 1.5, 1e-3, 10});
  }
  if (directions) {
    knobs.push_back({&Covariance::stretch, false, 0.15, -1, 1});
    knobs.push_back({&Covariance::shear, false, 0.25, -1.5, 1.5});
  }
  if (cases.noise.defined()) knobs.push_back({&Covariance::noise_power, false, 0.7, 0, 3});
  return knobs;
}

Covariance with_usual_variance(Covariance covariance, const LeftOut& cases) {
  covariance.usual_variance = as_number(covariance.solve(cases.stencils, cases.noise).variance.mean());
  return covariance;
}

}  // namespace

Stencils Stencils::find(const PointIndex& index, const Places& sites, const Places& queries, const Tensor& usable,
                        const Tensor& rows, const Tensor& except, int64_t count) {
  const int64_t covariates = sites.covariates.size(1);
  const Stencils found{at::full({queries.count(), count}, -1, at::kLong),
                       at::zeros({queries.count(), count, 3 + covariates}, at::kDouble)};
  const std::vector<uint8_t> any = to_vector<uint8_t>(usable.any(1));
  const Tensor flags = usable.contiguous();
  const auto row = rows.accessor<int64_t, 1>();
  const auto left_out = except.accessor<int64_t, 1>();
  const auto* const points = sites.points.const_data_ptr<double>();
  const auto* const known = sites.covariates.const_data_ptr<double>();
  at::parallel_for(0, queries.count(), 256, [&](int64_t begin, int64_t end) {
    const auto* const is_usable = flags.const_data_ptr<bool>();
    const int64_t site_count = sites.count();
    const double* from = queries.points.const_data_ptr<double>() + 3 * begin;
    const double* axes = queries.bearings.const_data_ptr<double>() + 9 * begin;
    const double* own = queries.covariates.const_data_ptr<double>() + covariates * begin;
    int64_t* near = found.sites.data_ptr<int64_t>() + count * begin;
    double* const offsets = found.offsets.data_ptr<double>();
    for (int64_t q = begin; q < end; ++q, from += 3, axes += 9, own += covariates, near += count) {
      if (any[row[q]] == 0) continue;
      const int64_t got = index.find(from, is_usable + row[q] * site_count, left_out[q], std::span(near, count));
      double* to = offsets + q * count * (3 + covariates);
      for (int64_t k = 0; k < got; ++k) {
        const double* const point = points + 3 * near[k];
        const std::array gap{point[0] - from[0], point[1] - from[1], point[2] - from[2]};
        for (int64_t a = 0; a < 9; a += 3) *to++ = axes[a] * gap[0] + axes[a + 1] * gap[1] + axes[a + 2] * gap[2];
        for (int64_t c = 0; c < covariates; ++c) *to++ = known[near[k] * covariates + c] - own[c];
      }
    }
  });
  if (!needs_gradient({queries.points, queries.covariates})) return found;
  const Tensor gaps = at::bmm(found.gather(sites.points) - queries.points.unsqueeze(1), queries.bearings.mT());
  const Tensor offsets = at::cat({gaps, found.gather(sites.covariates) - queries.covariates.unsqueeze(1)}, 2);
  return {found.sites, with_slopes_of(found.offsets, offsets * (found.sites >= 0).unsqueeze(2))};
}

Tensor Stencils::gather(const Tensor& table, double fill) const {
  std::vector<int64_t> shape = table.sizes().vec();
  shape[0] = 1;
  return rows_at(at::cat({at::full(shape, fill, table.options()), table}), sites + 1);
}

Tensor Stencils::inverse_distance_weights() const {
  const Tensor weights = (sites >= 0) / (offsets.slice(2, 0, 3).square().sum(2) + 1e-14);
  return weights / weights.sum(1, true).clamp_min(1e-300);
}

KrigingWeights Covariance::solve(const Stencils& stencils, const Tensor& noise) const {
  const int64_t count = stencils.sites.size(1);
  const int64_t axes = stencils.offsets.size(2);
  const Tensor to_ranges = at::zeros({axes, axes}, at::kDouble);
  const Tensor to_drifts = at::zeros({axes, axes - 1}, at::kDouble);
  auto ranges = to_ranges.accessor<double, 2>();
  auto drifts = to_drifts.accessor<double, 2>();
  ranges[0][0] = std::exp(stretch) / range;
  ranges[1][0] = shear / range;
  ranges[1][1] = std::exp(-stretch) / range;
  ranges[2][2] = 1 / range;
  drifts[0][0] = drifts[1][1] = drift;
  for (int64_t c = 3; c < axes; ++c) {
    ranges[c][c] = covariate_distance;
    drifts[c][c - 1] = covariate_drift;
  }
  const Tensor nuggets = noise.defined() ? noise.to(at::kDouble).log().mul_(noise_power).exp_().mul_(nugget)
                                         : at::full(stencils.sites.sizes(), nugget, at::kDouble);
  const Tensor solved =
      ops::kriging_weights({at::matmul(stencils.offsets, to_ranges), at::matmul(stencils.offsets, to_drifts),
                            nuggets.masked_fill_(stencils.sites < 0, ops::kAbsentNugget), smoothness});
  return {solved.slice(1, 0, count).masked_fill(stencils.sites < 0, 0),
          (solved.select(1, count).clamp_min(0) + nugget) / usual_variance};
}

LeftOut LeftOut::thinned_to(int64_t most) const {
  const Tensor rows = thinned(at::arange(truth.size(0)), most);
  return {stencils.select(rows), rows_at(around, rows), rows_at(truth, rows),
          noise.defined() ? rows_at(noise, rows) : noise};
}

Covariance best_covariance(const LeftOut& cases, int64_t stations, bool directions) {
  const Covariance start;
  if (cases.truth.size(0) == 0) return start;
  const auto errors_of = [&](const Covariance& trial) {
    return cases.errors(trial.solve(cases.stencils, cases.noise).weights);
  };
  const double large = 4 * as_number(errors_of(start).square().mean().sqrt()) + 1e-12;
  const std::vector<Knob> knobs = knobs_for(cases, directions);
  // A few storms must not decide, and a few stations can support only small moves.
  const auto cost = [&](const Covariance& trial) {
    const Tensor errors = errors_of(trial);
    double total =
        std::log(as_number(at::huber_loss(errors, at::zeros_like(errors), at::Reduction::Mean, large)) + 1e-30);
    for (const Knob& knob : knobs)
      total += 0.02 * std::pow(knob.read(trial) - knob.read(start), 2) / static_cast<double>(stations);
    return total;
  };
  Covariance best = start;
  double least = cost(best);
  for (const double stride : {1., 1., 0.6, 0.4}) {
    for (const Knob& knob : knobs) {
      for (const double direction : {stride, -stride}) {
        const double before = least;
        for (Covariance trial = best;;) {
          knob.write(trial, knob.read(trial) + direction);
          const double tried = cost(trial);
          if (!(tried < least - 1e-4)) break;
          least = tried;
          best = trial;
        }
        if (least < before) break;
      }
    }
  }
  return with_usual_variance(best, cases);
}

std::vector<Covariance> plausible_covariances(const LeftOut& cases) {
  if (cases.truth.size(0) < 3) return {{.nugget = 1, .drift = 0, .covariate_drift = 0}};
  const bool covariates = cases.stencils.offsets.size(2) > 3;
  std::vector<std::pair<double, Covariance>> scored;
  for (const double range : {0.04, 0.1, 0.25, 0.6, 1.5}) {
    for (const double nugget : {1e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1., 4.}) {
      for (int form = 0; form < (covariates ? 6 : 2); ++form) {
        const Covariance trial{.range = range,
                               .smoothness = form % 2 == 0 ? 0. : 1.,
                               .nugget = nugget,
                               .drift = 0,
                               .covariate_drift = std::array{0., 0.5, 5.}[form / 2],
                               .covariate_distance = 0};
        const Tensor errors = cases.errors(trial.solve(cases.stencils).weights);
        scored.emplace_back(std::log(as_number(errors.square().mean()) + 1e-30), trial);
      }
    }
  }
  std::ranges::stable_sort(scored, {}, &std::pair<double, Covariance>::first);
  // Evenly spaced draws from the likelihood of the errors, tempered by 3.
  std::vector<double> mass;
  for (const auto& [score, trial] : scored) {
    mass.push_back((mass.empty() ? 0 : mass.back()) +
                   std::exp((scored[0].first - score) * static_cast<double>(cases.truth.size(0)) / 6));
  }
  std::vector<Covariance> chosen;
  for (int64_t draw = 0; draw < kPlausible; ++draw) {
    const auto at = std::ranges::lower_bound(mass, mass.back() * (static_cast<double>(draw) + 0.5) / kPlausible);
    chosen.push_back(with_usual_variance(scored[at - mass.begin()].second, cases));
  }
  return chosen;
}

KrigingWeights solve_all(const std::vector<Covariance>& covariances, const Stencils& stencils) {
  KrigingWeights total{at::zeros(stencils.sites.sizes(), at::kDouble),
                       at::zeros({stencils.sites.size(0)}, at::kDouble)};
  double shares = 0;
  for (const Covariance& covariance : covariances) {
    const KrigingWeights one = covariance.solve(stencils);
    total.weights.add_(one.weights, covariance.share);
    total.variance.add_(one.variance, covariance.share);
    shares += covariance.share;
  }
  return {total.weights / shares, total.variance / shares};
}

}  // namespace fieldcast
