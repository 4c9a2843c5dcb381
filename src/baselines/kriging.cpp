#include "baselines/kriging.h"

#include <array>

#include "base/gradients.h"
#include "base/parallel.h"
#include "data/frames.h"
#include "data/neighbours.h"
#include "data/sphere.h"
#include "ops/kriging.h"

namespace fieldcast {
namespace {

using Family = Kriging::Family;

constexpr int64_t kNeighbours = 32;
constexpr int64_t kQueriesPerBlock = 256;
constexpr size_t kMostRoutesKept = 16;
constexpr int64_t kSitesLeftOut = 192;
// Weights whose sizes sum to more than this are extrapolating a smooth covariance, and would magnify any noise.
constexpr double kLargestGain = 25;

constexpr std::array kCandidates{
    Kriging{Family::kExponential, 2, 1e-8},     Kriging{Family::kExponential, 2, 0.1},
    Kriging{Family::kExponential, 1, 1},        Kriging{Family::kMatern, 0.4, 1e-8},
    Kriging{Family::kMatern, 1.5, 1e-9},        Kriging{Family::kMatern, 1, 1e-4},
    Kriging{Family::kMatern, 1, 1e-2},          Kriging{Family::kMultiquadric, 0.5, 1e-9},
    Kriging{Family::kMultiquadric, 0.9, 1e-10}, Kriging{Family::kMultiquadric, 1.6, 1e-11}};

// Weights [Q, k] that sum to 1.
Tensor weights_for(const Kriging& kriging, const Tensor& sites, const Tensor& queries, const Neighbours& around) {
  const Tensor reach = (around.distances.amax(1, true) * kriging.range).clamp_min(kSamePlace).unsqueeze(2);
  const Tensor offsets = (rows_at(sites, around.indices) - queries.unsqueeze(1)) / reach;
  const bool matern = kriging.family == Family::kMatern;
  const Tensor weights =
      ops::kriging_weights({offsets, offsets.slice(2, 0, 0), at::full_like(around.distances, kriging.nugget),
                            matern ? 1. : 0., matern ? 1. / 3 : 0., kriging.family == Family::kMultiquadric})
          .slice(1, 0, -1);

  const Tensor wild = indices_where(~(weights.abs().sum(1) < kLargestGain));
  if (wild.numel() == 0 || kriging.family == Family::kExponential) return weights;
  const Neighbours of_wild{around.indices.index_select(0, wild), around.distances.index_select(0, wild)};
  return weights.index_copy(0, wild, weights_for(Kriging(), sites, queries.index_select(0, wild), of_wild));
}

// Some sites, each with the values of the others around it.
class LeftOut {
 public:
  LeftOut(const Tensor& sites, const Tensor& values, const Tensor& chosen)
      : sites_(sites), queries_(sites.index_select(0, chosen)), truth_(values.transpose(0, 1).index_select(0, chosen)) {
    const Neighbours found = nearest(sites, queries_, kNeighbours + 1);
    others_ = {found.indices.slice(1, 1), found.distances.slice(1, 1)};
    known_ = values.transpose(0, 1).flatten(1).index({others_.indices}).to(at::kDouble);
  }

  [[nodiscard]] Tensor errors(const Kriging& kriging) const {
    return (at::bmm(weights_for(kriging, sites_, queries_, others_).unsqueeze(1), known_).view(truth_.sizes()) - truth_)
        .square();
  }

 private:
  Tensor sites_, queries_, truth_;
  Neighbours others_;
  Tensor known_;  // [Q, k, F · V]
};

Kriging::Stencils stencils_of(const Kriging& kriging, const SearchTree& tree, const Tensor& queries) {
  const Tensor& sites = tree.sites();
  const Tensor used = kriging.spherical ? uncrowded(sites) : Tensor();
  Neighbours around = nearest(used.defined() ? SearchTree(sites.index_select(0, used)) : tree, queries, kNeighbours);
  if (used.defined()) around.indices = used.take(around.indices);
  const int64_t blocks = (queries.size(0) + kQueriesPerBlock - 1) / kQueriesPerBlock;
  return {around.indices, at::cat(made_in_parallel<Tensor>(blocks, [&](int64_t b) {
            const auto block = [&](const Tensor& all) {
              return all.slice(0, b * kQueriesPerBlock, (b + 1) * kQueriesPerBlock);
            };
            return weights_for(kriging, sites, block(queries), {block(around.indices), block(around.distances)})
                .to(at::kFloat);
          }))};
}

Kriging::Route route_of(const Kriging& kriging, const SearchTree& sites, const Tensor& queries) {
  const Neighbours closest = nearest(sites, queries, 1);
  Kriging::Route route{closest.indices.flatten(), closest.distances.flatten() < kSamePlace};
  const bool sloped = needs_gradient({queries});
  route.between = sloped ? at::arange(queries.size(0)) : indices_where(~route.at_site);
  if (route.between.numel() > 0) route.around = stencils_of(kriging, sites, queries.index_select(0, route.between));
  // At a site, the value is the site's and the slopes are the kriging's.
  if (Tensor& weights = route.around.weights; sloped) weights = weights - weights.detach() * route.at_site.unsqueeze(1);
  return route;
}

const Kriging::Route& recalled(Kriging::Memory& memory, const Kriging& kriging, const Tensor& sites,
                               const Tensor& queries) {
  for (const auto& [from, route] : memory.routes) {
    if (from.equal(sites)) return route;
  }
  if (memory.routes.size() == kMostRoutesKept) memory.routes.erase(memory.routes.begin());
  return memory.routes.emplace_back(sites, route_of(kriging, sites, queries)).second;
}

// [Q, C] from a table [N, C].
Tensor carried(const Kriging::Route& route, const Tensor& table) {
  Tensor own = table.index_select(0, route.closest) * route.at_site.unsqueeze(1);
  if (route.between.numel() == 0) return own;
  return own.index_add_(0, route.between, ops::weighted_rows(table, route.around.indices, route.around.weights));
}

Kriging best_covariance(const Tensor& sites, const Tensor& values) {
  if (sites.size(0) < 3) return {};
  const LeftOut left_out(sites, values, thinned(at::arange(sites.size(0)), kSitesLeftOut));
  Kriging best;
  best.error = INFINITY;
  for (Kriging candidate : kCandidates) {
    candidate.error = as_number(left_out.errors(candidate).nanmean());
    if (candidate.error < best.error) best = candidate;
  }
  // With gaps in every neighbourhood nothing can be compared, so the safest covariance stands.
  return std::isfinite(best.error) ? best : Kriging{Family::kExponential, 2, 1e-8, 1};
}

}  // namespace

Kriging Kriging::fit(const Tensor& sites, const Tensor& values, bool spherical) {
  if (!spherical) return best_covariance(sites, values);
  const Tensor used = uncrowded(sites);
  Kriging best = best_covariance(sites.index_select(0, used), values.index_select(1, used));
  best.spherical = true;
  return best;
}

Tensor Kriging::errors_left_out(const Tensor& sites, const Tensor& values, const Tensor& chosen) const {
  return LeftOut(sites, values, chosen).errors(*this);
}

Kriging::Stencils Kriging::stencils(const Tensor& sites, const Tensor& queries) const {
  return stencils_of(*this, sites, queries);
}

Tensor Kriging::map(const Tensor& sites, const Tensor& queries) const {
  const auto [closest, at_site, between, around] = route_of(*this, sites, queries);
  std::vector<Tensor> rows{indices_where(at_site)};
  std::vector<Tensor> columns{closest.masked_select(at_site)};
  std::vector<Tensor> weights{at::ones({rows[0].size(0)}, at::kFloat)};
  if (between.numel() > 0) {
    rows.push_back(between.repeat_interleave(around.indices.size(1)));
    columns.push_back(around.indices.flatten());
    weights.push_back(around.weights.flatten());
  }
  return at::_sparse_coo_tensor_unsafe(at::stack({at::cat(rows), at::cat(columns)}), at::cat(weights),
                                       {queries.size(0), sites.size(0)}, at::dtype(at::kFloat).layout(at::kSparse));
}

Tensor Kriging::interpolate(const Tensor& sites, const Tensor& values, const Tensor& queries, Memory* memory) const {
  const Tensor series = values.transpose(1, 2).flatten(0, 1);  // [F · V, N]
  const Tensor observed = ~series.isnan();
  if (count_true(~observed) == 0 && sites.equal(queries) && !needs_gradient({queries})) return values;
  const Tensor result = at::full({series.size(0), queries.size(0)}, NAN, values.options());
  for (const Tensor& rows : rows_by_gaps(observed)) {
    const Tensor used = indices_where(observed.index({rows[0]}));
    if (used.numel() == 0) continue;
    const Tensor from = sites.index_select(0, used);
    const Route route = memory != nullptr ? recalled(*memory, *this, from, queries) : route_of(*this, from, queries);
    result.index_copy_(0, rows, carried(route, series.index_select(0, rows).t().index_select(0, used)).t());
  }
  return result.unflatten(0, {values.size(0), values.size(2)}).transpose(1, 2);
}

Tensor mapped(const Tensor& map, const Tensor& values) {
  return at::mm(map, values.transpose(0, 1).flatten(1).contiguous())
      .unflatten(1, {values.size(0), values.size(2)})
      .transpose(0, 1);
}

}  // namespace fieldcast
