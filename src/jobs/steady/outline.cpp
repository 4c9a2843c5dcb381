#include "jobs/steady/outline.h"

#include "baselines/kernel_ridge.h"
#include "jobs/steady/stencil.h"

namespace fieldcast::steady {
namespace {

constexpr int64_t kCandidates = 16384;
constexpr int64_t kMostProbes = 1536;
constexpr int64_t kCasesForSlack = 5;
constexpr int64_t kPairsPerBlock = 1 << 18;
constexpr double kLeastSharedMovement = 0.8;  // of the variance, in the leading sixth of the modes
constexpr double kLeastMovement = 0.3;        // of the slack; a fixed wall seems to move less as its points change

Tensor distances_to(const SearchTree& places, const Tensor& probes) {
  return nearest(places, probes, 1).distances.flatten();
}

// Probes by walls that move less than a spacing. Such moves show only in that many probes make them together, whereas
// the noise of a new mesh is local.
Tensor slightly_moving(const Tensor& depths, const Tensor& slack) {
  const Tensor outside = indices_where((depths > slack / 2).all(0));
  const Tensor some = depths.index_select(1, outside) / slack.take(outside);
  const Tensor changes = some - some.mean(0);
  const Tensor strengths = at::linalg_eigvalsh(at::mm(changes, changes.t())).flip(0);
  const double leading =
      as_number(strengths.slice(0, 0, std::max<int64_t>(1, depths.size(0) / 6)).sum() / strengths.sum());
  if (!(leading > kLeastSharedMovement)) return outside.slice(0, 0, 0);
  const Tensor sizes = changes.square().mean(0).sqrt();
  return outside.masked_select(sizes > std::max(1e-4, 0.3 * as_number(sizes.mean())));
}

}  // namespace

Tensor Walls::seen_from(const Tensor& places) const {
  if (radii.size(0) == 0) return at::zeros({places.size(0), places.size(1) + 2}, at::kFloat);
  std::vector<Tensor> blocks;
  for (const Tensor& block : places.split(std::max<int64_t>(1, kPairsPerBlock / radii.size(0)))) {
    const Tensor squares = squared_distances(block, centres).to(at::kFloat);
    const auto [distance, ball] = (squares.sqrt_() - radii.to(at::kFloat)).min(1);
    const Tensor towards = centres.index_select(0, ball) - block;
    const Tensor nearness = (distance.clamp_min(0) / slack.take(ball) / -2).exp().unsqueeze(1);
    blocks.push_back(
        at::cat({distance.unsqueeze(1), nearness, nearness * towards / towards.norm(2, 1, true).clamp_min(1e-300)}, 1));
  }
  return at::cat(blocks).to(at::kFloat);
}

Outline Outline::fit(const std::vector<SearchTree>& shapes, const Random& random) {
  // Points of the cases, each moved by a few spacings or by a good part of the domain: so probes are dense where the
  // mesh is, and reach every hollow.
  std::vector<Tensor> strewn;
  for (int64_t c = 0; c < std::ssize(shapes); ++c) {
    const int64_t count = kCandidates / std::ssize(shapes);
    const Tensor& places = shapes[c].sites();
    const Tensor from = places.index_select(0, random["from"][c].integers(count, places.size(0)));
    const Tensor far = random["far"][c].uniform({count, 1}, 1) > 0.5;
    const Tensor reach = (2 * spacing_at(shapes[c], from)).unsqueeze(1).masked_fill(far, 0.15);
    strewn.push_back(from + reach * random["step"][c].normal(from.sizes()));
  }
  const Tensor probes = at::cat(strewn);
  std::vector<Tensor> spacings;
  std::vector<Tensor> distances;
  for (const SearchTree& shape : shapes) {
    if (std::ssize(spacings) < kCasesForSlack) spacings.push_back(spacing_at(shape, probes));
    distances.push_back(distances_to(shape, probes));
  }
  const Tensor slack = at::stack(spacings).mean(0).clamp_min(1e-12);
  const Tensor depths = (at::stack(distances) - slack).relu();
  Tensor moving = indices_where(depths.std(at::IntArrayRef{0}, false) > kLeastMovement * slack);
  // A few stray probes find only the chance gaps among scattered points.
  if (moving.size(0) < kCandidates / 200) moving = slightly_moving(depths, slack);
  const Tensor kept = thinned(moving, kMostProbes);
  return {probes.index_select(0, kept), slack.index_select(0, kept)};
}

Tensor Outline::depths(const SearchTree& places) const { return (distances_to(places, probes) - slack).relu(); }

Walls Outline::walls(const SearchTree& places) const {
  const Tensor depth = depths(places);
  const Tensor empty = indices_where(depth > 0);
  return {probes.index_select(0, empty), (depth + slack).take(empty), slack.take(empty)};
}

}  // namespace fieldcast::steady
