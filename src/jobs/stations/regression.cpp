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

struct Moments {
  Tensor sums;  // [terms, target]ᵀ [terms, target]; undefined without examples
  double count = 0;
};

void add_moments(std::vector<Moments>& all, const std::vector<Lesson>& lessons) {
  const auto joined = [&](const auto& part) {
    std::vector<Tensor> parts;
    for (const Lesson& lesson : lessons) parts.push_back(part(lesson));
    return at::cat(parts);
  };
  const Tensor targets = joined([](const Lesson& lesson) { return lesson.anomalies - lesson.evidence.offsets; });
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
    std::vector<Tensor> columns{rows_at(own, rows), rows_at(targets.flatten(), rows).unsqueeze(1)};
    if (which / variables % kSituations >= kStale)
      columns.insert(columns.begin() + 1, rows_at(cross, rows.floor_divide(variables)));
    const Tensor table = at::cat(columns, 1).to(at::kDouble) / rows_at(reaches, rows);
    Moments& moments = all[which];
    moments.sums = moments.sums.defined() ? moments.sums.addmm_(table.t(), table) : at::mm(table.t(), table);
    moments.count += static_cast<double>(rows.numel());
  }
}

// Moves `coefficients` from their prior to the ridge solution, and returns the sum of the squared errors.
double solve(const Moments& moments, const Tensor& coefficients, int64_t scenes) {
  if (moments.count == 0) return 0;
  const int64_t terms = moments.sums.size(0) - 1;
  const Tensor normal = moments.sums.slice(0, 0, terms).slice(1, 0, terms);
  const Tensor used = coefficients.slice(0, 0, terms);
  // Sites see the same weather, so the scenes bound the independent examples.
  const double independent = std::min(moments.count, 4 * static_cast<double>(scenes));
  const Tensor penalties = normal.diagonal() * (2e-4 + 4 / independent) + 1e-6;
  const Tensor solved =
      at::linalg_solve(normal + penalties.diag(), moments.sums[terms].slice(0, 0, terms) + penalties * used);
  used.copy_(solved);
  const Tensor full = at::constant_pad_nd(solved, {0, 1}, -1);
  return std::max(as_number(full.dot(at::mv(moments.sums, full))), 0.);
}

}  // namespace

Regression Regression::fit(const Survey& survey, const Lessons& lessons, const Random& random, int64_t queries) {
  const int64_t per_lead = kSituations * survey.count();
  const int64_t cases = (survey.horizon + 1) * per_lead;
  std::vector<Moments> all(cases);
  for (int64_t done = 0; done < queries && lessons.moments() > 0; done += kQueriesAtOnce) {
    add_moments(all, lessons.draw_many(random[done], std::min(kQueriesAtOnce, queries - done),
                                       {.absent = 0.35, .sparse = 0.04}));
  }
  const Regression regression{at::zeros({cases, kOwnTerms + 3 * survey.count()}), at::empty({cases})};
  for (int64_t which = 0; which < cases; ++which) {
    // With few examples it stays near a prior: the latest anomaly, fading with its age.
    const int64_t situation = which / survey.count() % kSituations;
    const int64_t channel = situation >= kStale ? 1 : 0;
    const int64_t age = which / per_lead + channel;
    const double fading = std::pow(0.7, age);
    for (const int64_t term : {channel, kChannels + channel}) regression.coefficients[which][term] = fading;
    const double left = solve(all[which], regression.coefficients[which], lessons.moments());
    const double guess = situation == kAbsent
                             ? 1
                             : std::max(std::pow(survey.traits[which % survey.count()].stray, 2), 1 - fading * fading);
    const double few = std::max(3 * kOwnTerms - all[which].count, 0.);
    regression.scales[which] = std::max(std::sqrt((left + few * guess) / (all[which].count + few)), 1e-3);
  }
  return regression;
}

Regression::Estimate Regression::estimate(const Evidence& evidence) const {
  const Tensor cases = cases_of(evidence);
  const Tensor chosen = rows_at(coefficients, cases);
  const Tensor own = (chosen.slice(2, 0, kOwnTerms) * own_terms(evidence)).sum(2);
  return {evidence.offsets + own + (chosen.slice(2, kOwnTerms) * cross_terms(evidence).unsqueeze(1)).sum(2),
          (rows_at(scales, cases) * evidence.reaches).clamp_max(kWidestScale)};
}

}  // namespace fieldcast::stations
