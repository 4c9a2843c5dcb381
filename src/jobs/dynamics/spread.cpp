#include "jobs/dynamics/spread.h"

#include <algorithm>

#include "data/neighbours.h"

namespace fieldcast::dynamics {
namespace {

// Rows [leads, V] of a table [1 + known leads, V]. All of the first step takes lead 1's, since noise needs no time to
// grow, and the last row holds from there on.
Tensor rows_by_lead(const Tensor& table, const Tensor& leads) {
  const Tensor places = at::where(leads > 0, leads.clamp_min(1), leads).clamp_max(table.size(0) - 1);
  const auto at = [&](const Tensor& whole) { return table.index_select(0, whole.to(at::kLong)); };
  return at(places.floor()).lerp(at(places.ceil()), places.frac().unsqueeze(1).to(at::kFloat));
}

// The errors [scores + 1, leads, 1, V] at the score 0 and at each known one.
Tensor knots_of(const Tensor& shapes, const std::vector<double>& leads) {
  const Tensor known = rows_by_lead(shapes.transpose(0, 1).flatten(1), at::tensor(leads, at::kDouble));
  return at::constant_pad_nd(known.unflatten(1, {shapes.size(0), 1, -1}).transpose(0, 1), {0, 0, 0, 0, 0, 0, 1, 0});
}

double score_below(size_t knot) { return knot == 0 ? 0 : ErrorCurve::kScores.at(knot - 1); }

// [B, 1, Q, V] bool: the start has a reading at this very place.
Tensor has_reading(const Given& given, const Sites& sites) {
  const Neighbours closest = nearest(given.sites.places, sites.places, 1);
  return ~given.values.slice(1, -1).index_select(2, closest.indices.flatten()).isnan() &
         (closest.distances < kSamePlace);
}

}  // namespace

Tensor ErrorCurve::deviations_at(const std::vector<double>& leads) const {
  const Tensor all = at::tensor(leads, at::kDouble);
  const Tensor known = rows_by_lead(deviations, all);
  // Beyond the last lead, they go on with the power of the lead that they had over the second half.
  const int64_t last = std::max<int64_t>(1, deviations.size(0) - 1);
  const Tensor power = (deviations[-1] / deviations[last / 2]).log2().nan_to_num(1, 1, 0).clamp(0.5, 2);
  const Tensor grown = known * (all / last).clamp_min(1).unsqueeze(1).to(at::kFloat).pow(power);
  return at::minimum(grown, at::maximum(known, ceilings)).unsqueeze(1);
}

Tensor ErrorCurve::quantile(double level, const std::vector<double>& leads) const {
  const double score = as_number(at::special_ndtri(at::scalar_tensor(level, at::kDouble)));
  const Tensor knots = knots_of(shapes, leads);
  if (std::abs(score) >= kScores.back()) return knots[-1] * (score / kScores.back());
  const auto knot = std::ranges::upper_bound(kScores, std::abs(score)) - kScores.begin();
  const double share = (std::abs(score) - score_below(knot)) / (kScores.at(knot) - score_below(knot));
  return knots[knot].lerp(knots[knot + 1], share) * (score < 0 ? -1 : 1);
}

Tensor ErrorCurve::chance_above(const Tensor& errors, const std::vector<double>& leads) const {
  const Tensor knots = knots_of(shapes, leads);
  const Tensor sizes = errors.abs();
  const Tensor scores = (sizes / knots[-1].clamp_min(1e-20) - 1).clamp_min_(0) * kScores.back();
  for (int64_t knot = 0; knot < std::ssize(kScores); ++knot) {
    const Tensor share = (sizes - knots[knot]) / (knots[knot + 1] - knots[knot]).clamp_min(1e-20);
    scores.add_(share.clamp_(0, 1), kScores.at(knot) - score_below(knot));
  }
  return at::special_ndtr(-scores * errors.sign());
}

Tensor Spread::pace_factors(const Tensor& paces) const {
  return (paces.clamp_min(least_pace) / usual_pace).unsqueeze(1).pow(pace_powers);
}

Tensor Spread::deviations(const Survey& survey, const Appraisal& start, const Given& given, const Query& query) const {
  const auto by_start = [](const Tensor& values) { return values.unsqueeze(1).unsqueeze(1); };
  const Neighbours closest = nearest(survey.sites.places, query.sites.places, 1);
  const Tensor site = closest.indices.flatten();
  const Tensor by_lead = curve.deviations_at(query.leads).square();
  const Tensor usual = by_lead * pattern.index_select(0, site) * by_start(pace_factors(start.paces));

  // What the start leaves open counts for as long as the forecast beats the climatology.
  const Tensor skill = (1 - by_lead / curve.ceilings.square()).nan_to_num(0).clamp_min(0);
  Tensor variances = usual + by_start((start.doubts - usual_doubt).clamp_min(0)) * skill;
  if (count_true(closest.distances >= kSamePlace) > 0) {
    const int64_t around = 1 + 2 * survey.sites.unit.size(1);
    const Tensor spacing = nearest(survey.sites.places, survey.sites.places.index_select(0, site), around)
                               .distances.slice(1, -1)
                               .clamp_min(kSamePlace);
    const Tensor between = (closest.distances / spacing).clamp_max(1).square().to(at::kFloat) * survey.kriging.error;
    const Tensor beyond = (closest.distances - spacing).clamp_min(0).square().to(at::kFloat);
    variances = at::maximum(variances, between) + at::minimum(beyond * slopes, sills);
  }
  for (const int64_t first : to_vector<int64_t>(indices_where(at::tensor(query.leads, at::kDouble) == 0))) {
    const Tensor filled = variances.narrow(1, first, 1);
    filled.copy_(
        at::where(has_reading(given, query.sites), usual.narrow(1, first, 1), filled.clamp_min(survey.kriging.error)));
  }
  return variances.sqrt_();
}

}  // namespace fieldcast::dynamics
