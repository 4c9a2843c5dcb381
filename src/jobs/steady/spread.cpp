#include "jobs/steady/spread.h"

#include <algorithm>
#include <numbers>

#include "base/random.h"

namespace fieldcast::steady {
namespace {

constexpr double kPriorCases = 0.4;  // how many cases' worth pull a site's variance towards the mean of all
constexpr int64_t kMostPoints = 100000;
constexpr int64_t kLevels = 33;
constexpr double kWidestScore = 4;
constexpr int kRounds = 40;
constexpr double kLeastVariance = 1e-14;  // float32's rounding

// [3, Q, targets]
Tensor terms_of(const Tensor& pattern, const Doubts& doubts, double farthest) {
  const Tensor usual = doubts.to_points.nearest_of(pattern);
  return at::stack({usual, usual * (doubts.remoteness / farthest), doubts.disagreement.square()});
}

// The weights [3, targets] that make errors [n, targets] most likely, by multiplicative updates. The errors are taken
// as Laplace's, so that the few largest do not decide all.
Tensor likeliest_weights(const Tensor& terms, const Tensor& errors) {
  const Tensor sizes = errors.abs().nan_to_num(0) * std::numbers::sqrt2;
  const Tensor present = terms * ~errors.isnan();
  Tensor weights = sizes.square().sum(0) / present.sum(1).clamp_min(1e-300) / 3;
  for (int round = 0; round < kRounds; ++round) {
    const Tensor variances = (terms * weights.unsqueeze(1)).sum(0) + kLeastVariance;
    weights = weights * (present * sizes / variances.pow(1.5)).sum(1) / (present / variances).sum(1).clamp_min(1e-300);
  }
  return weights;
}

}  // namespace

Spread Spread::fit(const std::vector<Trial>& trials) {
  Spread spread{.farthest = 1e-30};
  std::vector<Tensor> squares;
  std::vector<Tensor> disagreements;
  for (const Trial& trial : trials) {
    spread.farthest = std::max(spread.farthest, trial.doubts.remoteness);
    disagreements.push_back(trial.doubts.disagreement.square().nanmean(0));
    squares.push_back(trial.to_sites.nearest_of(trial.errors).square());
  }
  spread.widest = at::stack(disagreements).nan_to_num(0).amax(0);
  const Tensor all = at::stack(squares);
  const Tensor sums = all.nansum(0);
  const Tensor counts = (~all.isnan()).sum(0);
  // Without any validation, the data's own variance is all that is known.
  const Tensor overall = (sums.sum(0) / counts.sum(0)).nan_to_num(1);
  const auto pattern_of = [&](const Tensor& sum, const Tensor& count) {
    return (sum + kPriorCases * overall) / (count + kPriorCases);
  };
  spread.pattern = pattern_of(sums, counts);

  int64_t each = 0;  // every case has the same weight
  for (const Trial& trial : trials)
    each = std::max(each, std::min(trial.errors.size(0), kMostPoints / std::ssize(trials) + 1));
  std::vector<Tensor> terms;
  std::vector<Tensor> errors;
  for (int64_t t = 0; t < std::ssize(trials); ++t) {
    // A case's own errors are left out of the pattern that it is judged by.
    const Tensor others = pattern_of((sums - all[t].nan_to_num(0)).relu(), counts - (~all[t].isnan()).to(at::kLong));
    const int64_t points = trials[t].errors.size(0);
    const Tensor some = points == each ? at::arange(points) : Random(t).integers(each, points);
    terms.push_back(terms_of(others, trials[t].doubts, spread.farthest).index_select(1, some));
    errors.push_back(trials[t].errors.index_select(0, some));
  }
  const Tensor all_terms = at::cat(terms, 1).nan_to_num(0).to(at::kDouble);
  const Tensor all_errors = at::cat(errors).to(at::kDouble);
  const Tensor weights = likeliest_weights(all_terms, all_errors);
  const Tensor scores = all_errors / ((all_terms * weights.unsqueeze(1)).sum(0) + kLeastVariance).sqrt();
  const Tensor normal = at::linspace(-kWidestScore, kWidestScore, kLevels, at::kDouble);
  const Tensor unscored = all_errors.isnan().all(0);
  // Few cases cannot show a bias, and their own spread is uncertain, as in Student's t.
  const double caution = 1 + 1.5 / static_cast<double>(trials.size());
  const Tensor found = at::nanquantile(at::cat({scores, -scores}), at::special_ndtr(normal), 0) * caution;
  spread.quantiles = at::where(unscored, normal.unsqueeze(1), found).to(at::kFloat);
  spread.weights = at::where(unscored, 1. / 3, weights).to(at::kFloat);
  return spread;
}

Tensor Spread::deviations(const Doubts& doubts, const Tensor& overall) const {
  // Where the methods disagree far more than they ever did, nothing says which of them is right.
  const Tensor squares = doubts.disagreement.square();
  const Tensor unheard_of =
      (1 - 2 * widest / (overall.defined() ? overall : squares.nanmean(0))).nan_to_num(0, 0, 0).relu();
  const Tensor variances =
      (terms_of(pattern, doubts, farthest) * weights.unsqueeze(1)).sum(0) + unheard_of * squares / 2;
  // Beyond all that was tried, the error is taken to grow as the square of the distance.
  return at::hypot((variances + kLeastVariance).sqrt() * std::max(1., doubts.remoteness / farthest), doubts.untried);
}

Tensor Spread::reach(double level) const {
  const double score = as_number(at::special_ndtri(at::scalar_tensor(level, at::kDouble)));
  const double position = std::clamp((score / kWidestScore + 1) / 2, 0., 1 - 1e-9) * (kLevels - 1);
  const auto below = static_cast<int64_t>(position);
  return at::lerp(quantiles[below], quantiles[below + 1], position - static_cast<double>(below));
}

double interpolation_share(const Tensor& sites, const Tensor& values) {
  if (sites.size(0) < 8) return 1;
  const Tensor order = Random(0).subset(sites.size(0), sites.size(0));
  const int64_t count = std::min<int64_t>(sites.size(0) / 8, 512);
  const Tensor out = order.slice(0, 0, count);
  const Tensor in = order.slice(0, count);
  const Stencil stencil = Stencil::between(sites.index_select(0, in), sites.index_select(0, out));
  const Tensor found = stencil.apply(values.index_select(0, in));
  const double change = as_number((found - stencil.nearest_of(values.index_select(0, in))).abs().mean());
  // Leaving a site out doubles the gap.
  return std::min(1., as_number((found - values.index_select(0, out)).abs().mean()) / (2 * change + 1e-30));
}

}  // namespace fieldcast::steady
