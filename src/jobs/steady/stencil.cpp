#include "jobs/steady/stencil.h"

#include "base/gradients.h"
#include "data/neighbours.h"
#include "ops/kriging.h"

namespace fieldcast::steady {
namespace {

constexpr int64_t kQueriesPerBlock = 1 << 15;
constexpr int64_t kQueriesToTry = 16;
constexpr double kRange = 4;  // in radii of the neighbourhood, so that it suits graded meshes
// Weights whose sizes sum to more than this are extrapolating far, and would magnify any roughness.
constexpr double kLargestGain = 8;

Tensor weights_for(const Tensor& sites, const Tensor& queries, const Neighbours& around) {
  const Tensor reach = (around.distances.amax(1, true) * kRange).clamp_min(1e-300).unsqueeze(2);
  const Tensor offsets = (rows_at(sites, around.indices) - queries.unsqueeze(1)) / reach;
  const Tensor nuggets = at::full_like(around.distances, 1e-9);
  const Tensor smooth = ops::kriging_weights({offsets, offsets * 10, nuggets, 1}).slice(1, 0, -1);
  const Tensor inverse = (around.distances / reach.squeeze(2) + 1e-9).pow(-2);
  return at::where(smooth.abs().sum(1, true) < kLargestGain, smooth, inverse / inverse.sum(1, true)).to(at::kFloat);
}

}  // namespace

Stencil Stencil::between(const SearchTree& tree, const Tensor& queries) {
  const Tensor& sites = tree.sites();
  const auto at_sites = [](const Neighbours& closest) { return count_true(closest.distances > kSamePlace) == 0; };
  const bool sloped = needs_gradient({sites, queries});
  if (!sloped && at_sites(nearest(tree, thinned(queries, kQueriesToTry), 1))) {
    if (const Neighbours closest = nearest(tree, queries, 1); at_sites(closest))
      return taking(closest.indices.flatten());
  }
  const Neighbours around = nearest(tree, queries, 8 * std::min<int64_t>(sites.size(1), 3));
  Stencil stencil{around.indices, at::empty(around.indices.sizes(), at::kFloat)};
  for (int64_t first = 0; first < queries.size(0); first += kQueriesPerBlock) {
    const auto block = [&](const Tensor& all) { return all.slice(0, first, first + kQueriesPerBlock); };
    block(stencil.weights).copy_(weights_for(sites, block(queries), {block(around.indices), block(around.distances)}));
  }
  if (!sloped) return stencil;
  if (const Neighbours closest = nearest(tree, queries, 1); at_sites(closest))
    stencil.weights = with_slopes_of((around.indices == closest.indices).to(at::kFloat), stencil.weights);
  return stencil;
}

Tensor Stencil::apply(const Tensor& values) const {
  if (!indices.defined() || indices.size(1) == 1 || values.numel() == 0) return nearest_of(values);
  const Tensor flat = values.reshape({values.size(0), -1}).contiguous();
  const auto summed = [&](const Tensor& table) { return ops::weighted_rows(table, indices, weights); };
  std::vector<int64_t> shape = values.sizes().vec();
  shape[0] = indices.size(0);
  const Tensor gaps = flat.isnan();
  if (count_true(gaps) == 0) return summed(flat).view(shape);
  // The nearest site stands in for each missing one.
  return (summed(flat.nan_to_num(0)) + summed(gaps.to(at::kFloat)) * nearest_of(flat)).view(shape);
}

Tensor spacing_at(const SearchTree& places, const Tensor& queries) {
  const Tensor closest = places.sites().index_select(0, nearest(places, queries, 1).indices.flatten());
  const int64_t dimensions = std::min<int64_t>(places.sites().size(1), 3);
  return nearest(places, closest, 2 * dimensions * dimensions + 1).distances.select(1, -1) * 0.7;
}

}  // namespace fieldcast::steady
