#include "baselines/climatology.h"

#include <numbers>

namespace fieldcast {
namespace {

constexpr int kHarmonics = 3;
constexpr int kPhaseBins = 2;  // per harmonic
constexpr int64_t kFramesPerCoefficient = 6;

// [..., 1 + 2 H]
Tensor features(const Tensor& days, const Tensor& periods) {
  const Tensor angles = days.unsqueeze(-1) / periods * (2 * std::numbers::pi);
  return at::cat({at::ones_like(days).unsqueeze(-1), angles.sin(), angles.cos()}, -1).to(at::kFloat);
}

}  // namespace

Tensor Climatology::periods_for(const Tensor& days, double step, double year_length) {
  std::vector<double> periods;
  for (const double cycle : {year_length, 1.}) {
    // Fewer than two cycles cannot tell a season from a trend.
    if (as_number(days.max() - days.min()) + step < 1.99 * cycle) continue;
    for (int harmonic = 1; harmonic <= kHarmonics; ++harmonic) {
      const int bins = kPhaseBins * harmonic;
      const Tensor phases = (days.remainder(cycle) / cycle * bins).to(at::kLong).clamp_max(bins - 1);
      if (days.size(0) < kFramesPerCoefficient * (3 + 2 * std::ssize(periods))) break;
      if (step * bins > 1.001 * cycle || count_true(phases.bincount({}, bins) < 2) > 0) break;
      periods.push_back(cycle / harmonic);
    }
  }
  return at::tensor(periods, at::kDouble);
}

Climatology Climatology::fit(const Frames& frames, const Tensor& chosen, const Tensor& periods) {
  // Least squares at each point, over that point's own readings.
  const int64_t size = 1 + 2 * periods.size(0);
  const Tensor normal = at::zeros({frames.frame_size(), size * size}, at::kDouble);
  const Tensor moments = at::zeros({frames.frame_size(), size}, at::kDouble);
  for (const Tensor& block : in_blocks(chosen, frames.frame_size())) {
    const Tensor values = frames.read(block).flatten(1);
    const Tensor x = features(frames.days(block), periods);
    normal.add_(at::mm((~values.isnan()).to(at::kFloat).t(), (x.unsqueeze(2) * x.unsqueeze(1)).flatten(1)));
    moments.add_(at::mm(values.nan_to_num(0).t(), x));
  }
  const Tensor never = normal.narrow(1, 0, 1) == 0;
  // A light penalty on the harmonics keeps a point that is read in one season only from swinging in the others.
  const Tensor penalty = at::full({size}, 0.05, at::kDouble);
  penalty[0].fill_(1e-12);
  const Tensor solved =
      at::linalg_solve(normal.view({-1, size, size}) + penalty.diag(), moments.unsqueeze(2)).squeeze(2);
  return {periods, solved.masked_fill(never, NAN).t().to(at::kFloat).reshape({size, frames.points(), -1}).contiguous()};
}

Tensor Climatology::on(const Tensor& days) const {
  return at::matmul(features(days, periods), coefficients.flatten(1)).unflatten(-1, coefficients.sizes().slice(1));
}

Tensor Climatology::on(const Tensor& days, const Tensor& points) const {
  const Tensor chosen = coefficients.index_select(1, points.flatten()).unflatten(1, points.sizes());
  return periods.numel() == 0 ? chosen[0] : (chosen * features(days, periods).t().unsqueeze(2).unsqueeze(3)).sum(0);
}

}  // namespace fieldcast
