#include "marble/encoders.h"

#include <algorithm>

namespace fieldcast::marble {
namespace {

constexpr int64_t kPointsToChooseAnchor = 384;
constexpr double kSmallestGain = 0.01;  // of the loss; a sample that gains less has converged

Tensor nearest_anchors(const Field& field, const Tensor& points, const ops::Targets& targets, const Tensor& anchors) {
  const Tensor read = indices_where(targets.weights.sum(at::IntArrayRef{0, 2}) > 0);
  const Tensor some = read.index_select(
      0, Random(0).subset(std::min(kPointsToChooseAnchor, read.size(0)), read.size(0)).to(read.device()));
  const Tensor fields = field.decode(field.locate(points.index_select(0, some)), anchors).flatten(1);
  const Tensor weights = targets.weights.index_select(1, some).flatten(1);
  const Tensor values = targets.values.index_select(1, some).flatten(1);
  // Σ w (f − y)², less the term that is the same for every anchor.
  const Tensor distances = at::mm(weights, fields.square().t()) - 2 * at::mm(weights * values, fields.t());
  return anchors.index_select(0, distances.argmin(1));
}

// Minimises Σ (f − y)² + σ² Σ z² / variance. While the fit is poor, its own mean squared error stands in for σ², which
// keeps the early steps short and suits readings that are noisier than the training data was.
Tensor refined(const Field& field, const ops::Points& points, const ops::Targets& targets, const Tensor& start,
               const CodePrior& prior, const ops::GridSlope& slope, int64_t steps) {
  const int64_t d = start.size(1);
  const Tensor precision = prior.variances.to(at::kDouble).reciprocal();
  const Tensor all_codes = start.clone();
  const Tensor all_damping = at::zeros({start.size(0), 1}, precision.options());
  Tensor active = at::arange(start.size(0), start.options().dtype(at::kLong));
  for (int64_t step = 0; step < steps && active.numel() > 0; ++step) {
    const ops::Targets own{targets.values.index_select(0, active), targets.weights.index_select(0, active)};
    const Tensor codes = all_codes.index_select(0, active);
    const Tensor damping = all_damping.index_select(0, active);
    const Tensor sums = ops::normal_equations(field.layers(), points, field.grids(codes), own, slope).to(at::kDouble);
    const Tensor normal = sums.slice(1, 0, d).slice(2, 0, d);
    const Tensor error = sums.select(1, d).narrow(1, d, 1);
    const Tensor noise = (error / own.weights.sum({1, 2}).clamp_min(1).unsqueeze(1)).clamp_min(prior.noise);
    const Tensor pull = noise * precision;

    const Tensor diagonal = pull + (damping + 1e-6) * normal.diagonal(0, 1, 2);
    const Tensor slope_of_loss = sums.select(1, d).slice(1, 0, d) + pull * codes;
    const Tensor move = std::get<0>(at::linalg_solve_ex(normal + at::diag_embed(diagonal), slope_of_loss.unsqueeze(2)));
    const Tensor trial = codes - move.squeeze(2).to(codes.dtype());

    const Tensor trial_error =
        ((field.decode(points, trial) - own.values).square() * own.weights).sum({1, 2}).unsqueeze(1);
    const Tensor before = error + (pull * codes.square()).sum(1, true);
    const Tensor gain = 1 - (trial_error + (pull * trial.square()).sum(1, true)) / before;
    const Tensor better = gain > 0;
    all_codes.index_copy_(0, active, at::where(better, trial, codes));
    all_damping.index_copy_(0, active, at::where(better, damping / 10, damping * 10 + 0.03));
    active = active.masked_select(~(gain.abs() < kSmallestGain).flatten());
  }
  return all_codes;
}

}  // namespace

ops::Targets averaged_by_sample(const ops::Targets& targets) {
  return {targets.values, targets.weights / targets.weights.sum({1, 2}, true).clamp_min(1)};
}

Tensor encode_by_descent(const Field& field, const ops::Points& points, const ops::Targets& targets,
                         const Tensor& alpha, int64_t steps) {
  // One row serves the whole batch in the first step, which lets the operator share its work.
  Tensor codes = at::zeros({1, field.shape().code_size}, targets.values.options());
  for (int64_t step = 0; step < steps; ++step) {
    codes = codes - alpha * field.pull_back(ops::grid_gradient(field.layers(), points, field.grids(codes), targets));
  }
  return codes;
}

Tensor meta_loss(const Field& field, const ops::Points& points, const Tensor& values, const Tensor& alpha,
                 int64_t steps) {
  const ops::Targets targets = averaged_by_sample(targets_of(values));
  return field.squared_error(points, encode_by_descent(field, points, targets, alpha, steps), targets);
}

Tensor encode_by_least_squares(const Field& field, const Tensor& points, const Tensor& values, const CodePrior& prior,
                               int64_t steps) {
  const at::NoGradGuard no_grad;
  const ops::Targets targets = targets_of(values);
  const Tensor starts = nearest_anchors(field, points, targets, prior.anchors);
  const ops::Points located = field.locate(points);
  const ops::GridSlope slope = field.slope();
  std::vector<Tensor> codes;
  for (const Tensor& block :
       at::arange(values.size(0), values.options().dtype(at::kLong)).split(field.samples_per_block())) {
    codes.push_back(refined(field, located,
                            {targets.values.index_select(0, block), targets.weights.index_select(0, block)},
                            starts.index_select(0, block), prior, slope, steps));
  }
  return at::cat(codes);
}

Tensor spread_anchors(const Tensor& codes, int64_t count) {
  if (codes.size(0) <= count) return codes;
  std::vector<int64_t> chosen{codes.norm(2, 1).argmin().item<int64_t>()};
  Tensor distances = at::full({codes.size(0)}, INFINITY, codes.options());
  while (std::ssize(chosen) < count) {
    distances = at::minimum(distances, (codes - codes[chosen.back()]).norm(2, 1));
    chosen.push_back(distances.argmax().item<int64_t>());
  }
  return codes.index_select(0, at::tensor(chosen));
}

}  // namespace fieldcast::marble
