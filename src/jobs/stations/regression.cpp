#include "jobs/stations/regression.h"

namespace fieldcast::stations {
namespace {

constexpr int64_t kOwnTerms = 2 * kChannels;
constexpr int64_t kQueriesAtOnce = 16384;
constexpr double kWidestScale = 3;  // in deviations of the anomalies

// [N, V]: each query's row of the tables.
Tensor cases_of(const Evidence& evidence) {
  const int64_t variables = evidence.situations.size(1);
  return (evidence.leads.unsqueeze(1) * int64_t{kSituations} + evidence.situations) * variables + at::arange(variables);
}

Tensor own_terms(const Evidence& evidence) { return at::cat({evidence.local, evidence.departures}, 2); }

// [N, 3 V]. They serve only where a variable has no current reading. Elsewhere they would carry one variable's noise
// into the others, which the network can learn to avoid and a linear map cannot.
Tensor cross_terms(const Evidence& evidence) {
  return at::cat({evidence.local.select(2, 0), evidence.local.select(2, 1), evidence.departures.select(2, 0)}, 1);
}

// Adds [terms, target]ᵀ [terms, target] to each case's sum.
void add_moments(const Tensor& sums, const Tensor& counts, const std::vector<Lesson>& lessons) {
  const auto joined = [&](const auto& part) {
    std::vector<Tensor> parts;
    for (const Lesson& lesson : lessons) parts.push_back(part(lesson));
    return at::cat(parts);
  };
  const Tensor targets = joined([](const Lesson& lesson) { return lesson.anomalies; });
  const Tensor own = joined([](const Lesson& lesson) { return own_terms(lesson.evidence); }).flatten(0, 1);
  const Tensor cross = joined([](const Lesson& lesson) { return cross_terms(lesson.evidence); });
  const Tensor reaches = joined([](const Lesson& lesson) { return lesson.evidence.reaches; }).view({-1, 1});
const Tensor told = indices_where(targets.flatten().isfinite());
  const auto [cases, order] =
      rows_at(joined([](const Lesson& lesson) { return cases_of(lesson.evidence); }).flatten(), told)
          .sort(true, 0, false);
  const auto [distinct, unused, sizes] = at::unique_consecutive(cases, false, true);
  const std::vector<Tensor> groups = rows_at(told, order).split_with_sizes(to_vector<int64_t>(sizes));
  const int64_t variables = targets.size(1);
  for (size_t g = 0; const int64_t which : to_vector<int64_t>(distinct)) {
    const Tensor& rows = groups[g++];
    const bool crossed = which / variables % kSituations >= kStale;
    const Tensor table = at::cat({rows_at(own, rows), rows_at(cross, rows.floor_divide(variables)) * (crossed ? 1 : 0),
                                  rows_at(targets.flatten(), rows).unsqueeze(1)},
                                 1)
                             .to(at::kDouble) / rows_at(reaches, rows); sums[which].addmm_(table.t(), table);
    counts[which].add_(rows.numel());
  }
}

}  // namespace

Regression Regression::fit(const Survey& survey, const Lessons& lessons, const Random& random, int64_t queries) {
  const int64_t per_lead = kSituations * survey.count();
  const int64_t cases = (survey.horizon + 1) * per_lead;
  const int64_t terms = kOwnTerms + 3 * survey.count();
  const Tensor sums = at::zeros({cases, terms + 1, terms + 1}, at::kDouble);
  const Tensor counts = at::zeros({cases}, at::kDouble);
  for (int64_t done = 0; done < queries && lessons.moments() > 0; done += kQueriesAtOnce) {
    add_moments(
        sums, counts,
        lessons.draw_many(random[done], std::min(kQueriesAtOnce, queries - done), {.absent = 0.3, .sparse = 0.04}));
  }

  // With few examples it stays near a prior: the last anomaly, fading with the lead.
  const Tensor fading = at::pow(0.7, at::arange(cases).floor_divide(per_lead).to(at::kDouble));
  const Tensor prior = at::zeros({cases, terms}, at::kDouble);
  prior.select(1, 0).copy_(fading);
  prior.select(1, kChannels).copy_(fading);
  const Tensor normal = sums.slice(1, 0, terms).slice(2, 0, terms);
  const Tensor right = sums.select(2, terms).slice(1, 0, terms);
  // Sites see the same weather, so the moments of training bound the independent examples.
  const Tensor independent = counts.clamp(1, 4 * lessons.moments() + 1).unsqueeze(1);
  const Tensor penalties = normal.diagonal(0, 1, 2) * (2e-4 + 4 / independent) + 1e-6;
  const Tensor solved = at::linalg_solve(normal + at::diag_embed(penalties), (right + penalties * prior).unsqueeze(2));
  const Tensor full = at::cat({solved, -at::ones({cases, 1, 1}, at::kDouble)}, 1);
  const Tensor left = at::bmm(full.mT(), at::bmm(sums, full)).flatten().clamp_min(0);
  const Tensor guess =
      at::maximum(survey.each(&Traits::stray).repeat({cases / survey.count()}).square(), 1 - fading.square())
          .masked_fill(at::arange(cases).floor_divide(survey.count()).remainder(int64_t{kSituations}) >= kStale, 1);
  const Tensor few = (3 * kOwnTerms - counts).clamp_min(0);
  return {solved.squeeze(2).to(at::kFloat),
          ((left + few * guess) / (counts + few)).sqrt().clamp_min(1e-3).to(at::kFloat)};
}

Regression::Estimate Regression::estimate(const Evidence& evidence) const {
  const Tensor cases = cases_of(evidence);
  const Tensor chosen = rows_at(coefficients, cases);
  const Tensor own = (chosen.slice(2, 0, kOwnTerms) * own_terms(evidence)).sum(2);
  return {own + (chosen.slice(2, kOwnTerms) * cross_terms(evidence).unsqueeze(1)).sum(2), (rows_at(scales, cases) * evidence.reaches).clamp_max(kWidestScale)};
}

}  // namespace fieldcast::stations
