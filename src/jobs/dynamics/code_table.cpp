#include "jobs/dynamics/code_table.h"

#include <algorithm>

#include "base/scratch.h"
#include "baselines/kernel_ridge.h"
#include "jobs/dynamics/long_waves.h"

namespace fieldcast::dynamics {
namespace {

constexpr int64_t kLargestCode = 128;
constexpr int64_t kLargestCurvedCode = 24;
constexpr int64_t kAnchors = 256;
constexpr int64_t kModeValuesAtOnce = 1 << 25;
constexpr double kNegligibleLoss = 2e-6;  // of the variance
constexpr double kPoorComponents = 0.3;   // of the variance, left over by as many components as long waves

// [K, all frames, r]. Projecting a shifted frame is projecting the frame on modes that are shifted back.
Tensor shifted_codes(const Workload& work, const Anomalies& anomalies, const Symmetry& symmetry,
                     const Components& basis) {
  const Tensor present = frames_in(work.present());
  if (symmetry.maps.empty()) return anomalies.codes(basis, present).unsqueeze(0);
  const Tensor by_site = basis.modes.view({work.frames.points(), -1});
  Tensor table = empty_codes({symmetry.count(), work.frames.count(), basis.rank()});
  const int64_t at_once = std::max<int64_t>(1, kModeValuesAtOnce / basis.modes.numel());
  for (int64_t first = 0; first < symmetry.count(); first += at_once) {
    const Tensor part = table.slice(0, first, first + at_once);
    std::vector<Tensor> modes(part.size(0));
    for (size_t k = 0; k < modes.size(); ++k)
      modes[k] = at::mm(symmetry.maps[first + k].t(), by_site).view(basis.modes.sizes());
    const Components some{at::cat(modes, 1), basis.variances.repeat(part.size(0))};
    copy_in_tiles(part, anomalies.codes(some, present).unflatten(1, {part.size(0), -1}).transpose(0, 1));
  }
  return table;
}

// Rows of the table for some of the `frames`, each under a random shift.
Tensor sampled(const Tensor& table, const Tensor& frames, int64_t most, const Random& random) {
  const int64_t all = table.size(0) * frames.size(0);
  const Tensor chosen = random.subset(std::min(most, all), all);
  return table.index({chosen.remainder(table.size(0)), frames.index_select(0, chosen.floor_divide(table.size(0)))});
}

// Codes [K, all frames, r] in a basis, and a sample of them on each side of the split.
struct Coded {
  Components basis;
  Tensor table, training, validation;

  Coded(const Workload& work, Components modes, Tensor codes)
      : basis(std::move(modes)),
        table(std::move(codes)),
        training(sampled(table, frames_in(work.split.training), work.affordable(0.002, 5e7, 800, 1500),
                         work.random["size"])),
        validation(sampled(table, frames_in(work.split.validation), 400, work.random["size"])) {}

  // What the first `size` entries miss of the validation frames' codes.
  [[nodiscard]] double beyond(int64_t size) const {
    return as_number(validation.slice(1, size).square().mean(0).sum());
  }
};

// Past a floor of noise, more components buy almost nothing.
int64_t enough_components(const Coded& components) {
  const double negligible = std::max(kNegligibleLoss * components.beyond(0), 0.1 * components.basis.rest);
  int64_t size = std::min<int64_t>(2, components.basis.rank());
  while (size < components.basis.rank() && components.beyond(size) > negligible) ++size;
  return size;
}

// The first `size` modes, turned to the principal axes of their codes. Axes that never vary are dropped.
Coded on_principal_axes(const Workload& work, const Coded& waves, int64_t size) {
  const Tensor codes = waves.training.slice(1, 0, size).to(at::kDouble);
  const auto [variances, axes] = at::linalg_eigh(at::mm(codes.t(), codes) / codes.size(0));
  const Tensor kept = indices_where(variances > kNegligibleLoss * variances.max()).flip(0);
  const Tensor turn = axes.index_select(1, kept).to(at::kFloat);
  return {work,
          {at::mm(waves.basis.modes.slice(1, 0, size), turn), variances.index_select(0, kept).to(at::kFloat),
           waves.basis.rest},
          at::matmul(waves.table.slice(2, 0, size), turn)};
}

// Codes of a few long waves, if components describe the frames badly and yet those few determine the rest.
std::optional<Coded> curved_codes(const Workload& work, const Anomalies& anomalies, const Symmetry& symmetry,
                                  const Coded& components) {
  const double rest = components.basis.rest;
  const double total = components.beyond(0) + rest;
  const auto missed = [&](int64_t size) { return (components.beyond(size) + rest) / total; };
  const LongWaves long_waves = LongWaves::fit(work.survey, kLargestCurvedCode);
  if (long_waves.sizes.empty() || !(missed(long_waves.sizes[0]) > kPoorComponents)) return std::nullopt;

  const Coded waves(work, long_waves.basis, shifted_codes(work, anomalies, symmetry, long_waves.basis));
  int64_t best = 0;
  double lowest = INFINITY;
  for (const int64_t size : long_waves.sizes) {
    if (missed(size) < kPoorComponents) break;
    const Examples held{waves.validation.slice(1, 0, size), components.validation};
    const double error = KernelRidge({waves.training.slice(1, 0, size), components.training}, held).error_on(held) /
                         components.beyond(0);
    // The quick regression must be far ahead of as many components, or else no worse than all that there are.
    const bool wins = error < std::max(missed(size) / 15, std::min(missed(size) / 3, rest / total));
    if (wins && error < lowest / 2) {
      lowest = std::max(error, 1e-3);
      best = size;
    }
  }
  return best == 0 ? std::nullopt : std::optional(on_principal_axes(work, waves, best));
}

}  // namespace

CodeTable CodeTable::build(const Workload& work, const Anomalies& anomalies, const Symmetry& symmetry,
                           int64_t code_size) {
  // With few readings in a frame, the weak components are aliases that new points would not reproduce.
  const int64_t supported = std::max<int64_t>(32, work.frames.frame_size() / 2);
  const int64_t most = work.affordable_rank(std::min(supported, work.affordable(1, 4e10, 64, kLargestCode)));
  const Components all = anomalies.components(work.sample_for_components(work.split.training),
                                              code_size > 0 ? code_size : most, work.random["codes"], symmetry.maps);
  const Coded components(work, all, shifted_codes(work, anomalies, symmetry, all));
  const std::optional<Coded> curved =
      code_size > 0 ? std::nullopt : curved_codes(work, anomalies, symmetry, components);
  const Components basis =
      curved ? curved->basis : all.leading(code_size > 0 ? code_size : enough_components(components));

  // The ODE sees the components on one scale, on which the first four have a deviation of a half. The field sees them
  // partly evened out, so that it learns the weak ones in time.

  const Tensor deviations = basis.variances.sqrt();
  const double strong = as_number(deviations.slice(0, 0, 4).mean());
  const Tensor spread = (strong / deviations.clamp_min(1e-3 * strong)).sqrt();
  const Tensor gain = spread / (2 * strong);
  const Tensor codes = scaled_codes((curved ? *curved : components).table.slice(2, 0, basis.rank()), gain);
  const Tensor anchors = marble::spread_anchors(
      sampled(codes, frames_in(work.split.training), 16 * kAnchors, work.random["anchors"]), kAnchors);
  return {{basis, gain, {anchors, basis.variances * gain.square()}}, codes, spread, curved.has_value()};
}

CodeTable CodeTable::like(const Network& network, const Workload& work, const Anomalies& anomalies,
                          const Symmetry& symmetry) {
  TORCH_CHECK(network.stored.has_value(), "CodeTable::like: needs stored codes");
  StoredCodes stored = *network.stored;
  const Tensor codes = scaled_codes(shifted_codes(work, anomalies, symmetry, stored.basis), stored.gain);
  const Tensor training = frames_in(work.split.training);
  stored.prior.anchors = marble::spread_anchors(
      at::cat({stored.prior.anchors, sampled(codes, training, 16 * kAnchors, work.random["anchors"])}), kAnchors);
  const Tensor some = thinned(training, 32);
  const double explained = as_number((rows_at(codes[0], some) / stored.gain).square().sum(1).mean());
  const double total = as_number(anomalies.rows(some).square().nanmean());
  return {stored, codes, network.spread, explained < (1 - kPoorComponents) * total};
}

}  // namespace fieldcast::dynamics
