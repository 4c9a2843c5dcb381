#include "data/scaling.h"

namespace fieldcast {

Scaling Scaling::fit(const Census& census, const std::string& rule) {
  const Tensor readings = census.counts.sum(0);
  const Tensor mean = (census.means * census.counts).sum(0) / readings;
  const Tensor in_time = (census.squares.sum(0) / readings).sqrt();
  const Tensor overall = (in_time.square() + ((census.means - mean).square() * census.counts).sum(0) / readings).sqrt();
  const Tensor constant = census.lowest == census.highest;
  const Tensor spread = rule == "anomaly" ? at::where(in_time > 1e-6 * overall, in_time, overall) : overall;
  Scaling scaling{at::where(constant, census.lowest, mean), spread.masked_fill(constant, 0)};
  if (rule == "if-needed") {
    const Tensor fine = (scaling.spread > 0.1) & (overall + mean.abs() < 10);
    scaling = {scaling.offset.masked_fill(fine, 0), scaling.spread.masked_fill(fine, 1)};
  }
  return scaling;
}

Tensor Scaling::scaled(const Tensor& values) const {
  return (values - offset).div_(spread.masked_fill(spread == 0, 1)).to(at::kFloat);
}

}  // namespace fieldcast
