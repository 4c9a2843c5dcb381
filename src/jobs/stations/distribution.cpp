#include "jobs/stations/distribution.h"

namespace fieldcast::stations {
namespace {

// [N, P] at normal scores [P]. The outermost lines run on.
Tensor at_scores(const Distributions& from, const Tensor& scores) {
  const Tensor knots = normal_scores();
  const Tensor left = (at::searchsorted(knots, scores) - 1).clamp(0, kLevels - 2);
  const Tensor share = (scores - rows_at(knots, left)) / rows_at(knots.diff(), left);
  return at::lerp(from.quantiles.index_select(1, left), from.quantiles.index_select(1, left + 1), share)
      .clamp_min(from.least.unsqueeze(1))
      .clamp_max(from.most);
}

// A rule for integrals over the level.
Tensor nodes() { return at::linspace(-3.6, 3.6, 37); }
Tensor node_weights() { return (nodes().square() / -2).softmax(0); }

}  // namespace

Tensor levels() { return at::tensor({0.005F, 0.02F, 0.05F, 0.12F, 0.25F, 0.5F, 0.75F, 0.88F, 0.95F, 0.98F, 0.995F}); }
Tensor normal_scores() { return at::special_ndtri(levels()); }

Tensor widened(const Tensor& quantiles, const Tensor& doubt) {
  const Tensor median = quantiles.narrow(-1, kMedian, 1);
  const Tensor scores = normal_scores();
  return median + scores.sign() * at::hypot(quantiles - median, doubt.unsqueeze(-1) * scores);
}

Distributions Distributions::slice(int64_t first, int64_t stop) const {
  return {means.slice(0, first, stop), quantiles.slice(0, first, stop), least.slice(0, first, stop), most};
}

Tensor Distributions::at_levels(const std::vector<double>& wanted) const {
  return at_scores(*this, at::special_ndtri(at::tensor(wanted, at::kDouble)).to(at::kFloat));
}

Tensor Distributions::cover(const Tensor& truth, double share) const {
  constexpr double kRounding = 1e-5;
  const Tensor ends = at_levels({(1 - share) / 2, (1 + share) / 2});
  return (truth >= ends.select(1, 0) - kRounding) & (truth <= ends.select(1, 1) + kRounding);
}

Tensor Distributions::deviations() const {
  const Tensor values = at_scores(*this, nodes());
  const Tensor gaps = values - values.narrow(1, values.size(1) / 2, 1);
  return (at::mv(gaps.square(), node_weights()) - at::mv(gaps, node_weights()).square()).clamp_min(0).sqrt();
}

Tensor Distributions::chances_above(double threshold) const {
  const auto edge = static_cast<float>(threshold);
  const Tensor left = ((quantiles <= edge).sum(1, true) - 1).clamp(0, kLevels - 2);
  const Tensor low = quantiles.gather(1, left);
  const Tensor share = (edge - low) / (quantiles.gather(1, left + 1) - low);
  const Tensor score = rows_at(normal_scores(), left) + share.nan_to_num(1e6) * rows_at(normal_scores().diff(), left);
  return at::special_ndtr(-score).squeeze(1).masked_fill(least > edge, 1) * (threshold < most ? 1 : 0);
}

// Twice the pinball loss, over all levels.
Tensor Distributions::scores(const Tensor& truth) const {
  const Tensor misses = truth.unsqueeze(1) - at_scores(*this, nodes());
  return 2 * at::mv(misses * at::special_ndtr(nodes()) - misses.clamp_max(0), node_weights());
}

}  // namespace fieldcast::stations
