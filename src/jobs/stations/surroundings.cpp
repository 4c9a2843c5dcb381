#include "jobs/stations/surroundings.h"

#include <numbers>

namespace fieldcast::stations {
namespace {

constexpr std::array kRadii{0.3, 0.15, 0.07};  // in extents
constexpr std::array<int64_t, 3> kDirections{8, 8, 6};
constexpr double kBlur = 0.42;  // in radii
constexpr int64_t kLags = 2;

}  // namespace

int64_t Surroundings::rings_for(double sensors) {
  return sensors >= 70 ? 3 : sensors >= 45 ? 2 : sensors >= 20 ? 1 : 0;
}

int64_t Surroundings::size(const Survey& survey) {
  return std::accumulate(kDirections.begin(), kDirections.begin() + survey.rings, int64_t{0}) * kLags * survey.count();
}

Surroundings::Surroundings(const Survey& survey, const Record& record) : geometry_(survey.geometry) {
  const Tensor box = at::tensor(at::ArrayRef<double>(geometry_.box), at::kDouble).view({2, 2});
  for (int64_t r = 0; r < survey.rings; ++r) {
    const double blur = kBlur * kRadii[r];
    const Tensor angles =
        (at::arange(kDirections[r], at::kDouble) + (r % 2 == 0 ? 0 : 0.5)) * (2 * std::numbers::pi) / kDirections[r];
    Ring ring{at::stack({angles.cos(), angles.sin()}, 1) * kRadii[r], box.mean(0), (box[1] - box[0]) / 2 + kRadii[r]};
    const auto axis = [&](int64_t a) {
      return at::linspace(-1, 1, 2 + static_cast<int64_t>(2 * as_number(ring.halves[a]) / blur), at::kDouble);
    };
    ring.rows = axis(1).numel();
    const Tensor chart = at::cartesian_prod({axis(1), axis(0)}).flip(1) * ring.halves + ring.centre;
    const Tensor nodes =
        geometry_.place(geometry_.from_chart(chart), record.sites.covariates.slice(0, 0, 1), {}).points;
    ring.kernel = at::cdist(record.sites.points.to(at::kFloat), nodes.to(at::kFloat), 2, 2)
                      .div_(blur)
                      .square_()
                      .div_(3)
                      .add_(1)
                      .pow_(3)
                      .reciprocal_();
    rings_.push_back(ring);
  }
}

std::vector<Tensor> Surroundings::smooth(const Scenes& scenes) const {
  const Tensor recent = scenes.anomalies.slice(3, 0, kLags).flatten(2).mT();
  const Tensor both = at::stack({recent.nan_to_num(), recent.isfinite().to(at::kFloat)});
  std::vector<Tensor> grids;
  for (const Ring& ring : rings_) {
    const Tensor sums = at::matmul(both, ring.kernel);
    grids.push_back((sums[0] / (sums[1] + 1e-3)).unflatten(2, {ring.rows, -1}));
  }
  return grids;
}

Tensor Surroundings::read(const std::vector<Tensor>& grids, const Tensor& positions) const {
  std::vector<Tensor> parts{at::empty({positions.size(0), positions.size(1), 0})};
  for (size_t r = 0; r < rings_.size(); ++r) {
    const Tensor where =
        (geometry_.to_chart(positions.unsqueeze(2), rings_[r].steps) - rings_[r].centre) / rings_[r].halves;
    constexpr int64_t kBilinear = 0;
    constexpr int64_t kBorder = 1;
    parts.push_back(
        at::grid_sampler_2d(grids[r], where.to(at::kFloat), kBilinear, kBorder, true).permute({0, 2, 1, 3}).flatten(2));
  }
  return at::cat(parts, 2);
}

}  // namespace fieldcast::stations
