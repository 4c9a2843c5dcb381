#include "jobs/dynamics/code_table.h"

#include <algorithm>
#include <cstdlib>

#include "baselines/kernel_ridge.h"

namespace fieldcast::dynamics {
namespace {

constexpr int64_t kLargestCode = 128;
constexpr int64_t kLargestCurvedCode = 24;
constexpr int64_t kAnchors = 256;
constexpr double kNegligibleLoss = 2e-6;  // of the variance
constexpr double kCurvedGain = 30;        // by which a nonlinear map must beat the components on a curved surface

// [K, all frames, r]. Projecting a shifted frame is projecting the frame on modes that are shifted back.
Tensor shifted_codes(const Workload& work, const Anomalies& anomalies, const Symmetry& symmetry,
                     const Components& basis) {
  const Tensor present = frames_in(work.present());
  if (symmetry.maps.empty()) return anomalies.codes(basis, present).unsqueeze(0);
  const Tensor by_site = basis.modes.view({work.frames.points(), -1});
  std::vector<Tensor> modes;
  modes.reserve(symmetry.maps.size());
  for (const Tensor& map : symmetry.maps) modes.push_back(at::mm(map.t(), by_site).view(basis.modes.sizes()));
  const Components all{at::cat(modes, 1), basis.variances.repeat(symmetry.count())};
  return anomalies.codes(all, present).unflatten(1, {symmetry.count(), -1}).transpose(0, 1);
}

// Rows of the table for some of the `frames`, each under a random shift.
Tensor sampled(const Tensor& table, const Tensor& frames, int64_t most, const Random& random) {
  const int64_t all = table.size(0) * frames.size(0);
  const Tensor chosen = random.subset(std::min(most, all), all);
  return table.index({chosen.remainder(table.size(0)), frames.index_select(0, chosen.floor_divide(table.size(0)))});
}

struct SizeChoice {
  int64_t size;
  bool curved;
};

SizeChoice choose_size(const Workload& work, const Tensor& table, const Components& basis) {
  const Tensor training =
      sampled(table, frames_in(work.split.training), work.affordable(0.002, 5e7, 500, 1500), work.random["size"]);
  const Tensor validation = sampled(table, frames_in(work.split.validation), 400, work.random["size"]);
  const Tensor energies = validation.square().mean(0);
  const double negligible = kNegligibleLoss * as_number(energies.sum());
  const auto beyond = [&](int64_t size) { return as_number(energies.slice(0, size).sum()); };

  // Where the entries beyond the first few follow from those, the field can supply them.
  SizeChoice curved{0, true};
  double lowest = INFINITY;
  for (int64_t size = 2; size <= kLargestCurvedCode && size < basis.rank() && beyond(size) > negligible;
       size += size < 8 ? 2 : size / 2) {
    const auto cut = [&](const Tensor& codes) { return Examples{codes.slice(1, 0, size), codes.slice(1, size)}; };
    const double error = KernelRidge(cut(training), cut(validation)).error_on(cut(validation));
    if (error * kCurvedGain < beyond(size) && std::max(error, negligible) < lowest / 2) {
      lowest = error;
      curved.size = size;
    }
  }
  // Past a floor of noise, more entries buy almost nothing.
  int64_t size = std::min<int64_t>(2, basis.rank());
  while (size < basis.rank() && beyond(size) > std::max(negligible, 0.1 * basis.rest)) ++size;
  return curved.size > 0 && curved.size < size ? curved : SizeChoice{size, false};
}

}  // namespace

CodeTable CodeTable::build(const Workload& work, const Anomalies& anomalies, const Symmetry& symmetry,
                           int64_t code_size) {
  // With few readings in a frame, the weak components are aliases that new points would not reproduce.
  const int64_t supported = std::max<int64_t>(32, work.frames.frame_size() / 3);
  const int64_t most = std::min(supported, work.affordable(1, 5e10, 48, kLargestCode));
  const Components all = anomalies.components(work.sample_for_components(work.split.training),
                                              code_size > 0 ? code_size : most, work.random["codes"], symmetry.maps);
  const Tensor table = shifted_codes(work, anomalies, symmetry, all);
  SizeChoice choice = choose_size(work, table, all);
  if (code_size > 0) choice.size = all.rank();

  // The ODE sees the components on one scale, on which the first four have a deviation of a half. The field sees them
  // partly evened out, so that it learns the weak ones in time.
  const Components basis = all.leading(choice.size);
  const Tensor deviations = basis.variances.sqrt();
  const double strong = as_number(deviations.slice(0, 0, 4).mean());
  const Tensor spread =
      (strong / deviations.clamp_min(1e-3 * strong)).pow(std::getenv("WH") ? std::atof(std::getenv("WH")) : 0.5);
  const Tensor gain = spread / (2 * strong);
  const Tensor codes = table.slice(2, 0, choice.size) * gain;
  const Tensor anchors = marble::spread_anchors(
      sampled(codes, frames_in(work.split.training), 16 * kAnchors, work.random["anchors"]), kAnchors);
  return {{basis, gain, {anchors, basis.variances * gain.square()}}, codes.contiguous(), spread, choice.curved};
}

}  // namespace fieldcast::dynamics
