#include "jobs/steady/morph.h"

#include <algorithm>
#include <numeric>

#include "base/parallel.h"
#include "base/random.h"

namespace fieldcast::steady {
namespace {

constexpr int64_t kMostMoves = 64;
constexpr int64_t kDirections = 8;
constexpr int64_t kMostBins = 64;
constexpr int64_t kMostNodesForSlopes = 1 << 14;
constexpr int64_t kStarts = 3;
constexpr int kFittingSteps = 12;
constexpr int kMatchingSteps = 6;
constexpr double kIndependentErrors = 20;  // neighbouring probes or quantiles share theirs

Tensor moved_by(const Morph& morph, const Tensor& code) {
  return morph.mean + at::mv(morph.moves.modes, code).view(morph.mean.sizes());
}

// The nearest shape that the mesh is known to take.
Tensor projected(const Morph& morph, const Tensor& nodes) {
  return moved_by(morph, at::mv(morph.moves.modes.t(), (nodes - morph.mean).flatten()) / morph.mean.numel());
}

std::vector<Tensor> starts_near(const Morph& morph, const Tensor& known, const Tensor& own) {
  return morph.known_codes.index_select(0, (known - own).square().sum(1).argsort(true, 0, false).slice(0, 0, kStarts))
      .unbind();
}

struct Linearised {
  Tensor residuals, slopes;  // [n], and [n, modes]
};

// Gauss-Newton under the modes' own variances. Returns the best code, and its mean squared residual.
std::pair<Tensor, double> least_squares(const Morph& morph, Tensor code,
                                        const std::function<Linearised(const Tensor&)>& at_code) {
  std::pair<Tensor, double> best{code, INFINITY};
  for (int step = 0; step < kFittingSteps; ++step) {
    const auto [residuals, slopes] = at_code(code);
    if (residuals.numel() == 0) break;
    const double misfit = as_number(residuals.square().mean());
    const bool settled = misfit > 0.9 * best.second && step > 3;
    if (misfit < best.second) best = {code, misfit};
    if (settled || misfit < 1e-20 || code.numel() == 0) break;
    const Tensor pull = misfit * static_cast<double>(residuals.numel()) / kIndependentErrors / morph.moves.variances;
    code =
        code - at::linalg_solve(at::mm(slopes.t(), slopes) + pull.diag(), at::mv(slopes.t(), residuals) + pull * code);
  }
  return best;
}

// [directions, e]: the axes and then others, as if the mesh were equally wide along all axes.
Tensor directions_of(const Morph& morph) {
  const int64_t size = morph.mean.size(1);
  return at::cat({at::eye(size, at::kDouble), Random(0).normal({kDirections - size, size}).to(at::kDouble)}) /
         (morph.mean.std(0) + 1e-9);
}

// The sums of the bins from `first` to `stop`, of equal shares of `values` in rising order. Splitting at the bins'
// edges is several times faster than sorting.
void add_shares(double* values, int64_t count, int64_t bins, int64_t first, int64_t stop, double* sums) {
  const auto edge = [&](int64_t bin) { return values + (bin * count + bins - 1) / bins; };
  if (stop - first == 1) {
    sums[first] = std::accumulate(edge(first), edge(stop), 0.);
    return;
  }
  const int64_t middle = (first + stop) / 2;
  std::nth_element(edge(first), edge(middle), edge(stop));
  add_shares(values, count, bins, first, middle, sums);
  add_shares(values, count, bins, middle, stop, sums);
}

// [directions · bins, columns]: the means of values [R, e, columns] along each direction, over each of equal shares of
// the places in that direction's order. Without values, [directions · bins] of the places themselves.
Tensor binned(const Morph& morph, const Tensor& places, const Tensor& values) {
  const int64_t count = places.size(0);
  const int64_t bins = std::clamp<int64_t>(count / 4, 1, kMostBins);
  const Tensor bin_of_rank = (at::arange(count) * bins).floor_divide(count);
  std::vector<Tensor> means;
  for (const Tensor& direction : directions_of(morph).unbind()) {
    const Tensor along = at::mv(places, direction);
    Tensor sums;
    if (values.defined()) {
      const Tensor bin = at::empty_like(bin_of_rank).index_copy_(0, canonical_order(along.unsqueeze(1)), bin_of_rank);
      sums = at::matmul(direction,
                        at::zeros({bins, values.size(1), values.size(2)}, at::kDouble).index_add_(0, bin, values));
    } else {
      sums = at::empty({bins}, at::kDouble);
      add_shares(along.data_ptr<double>(), count, bins, 0, bins, sums.data_ptr<double>());
    }
    means.push_back(sums * (static_cast<double>(bins) / static_cast<double>(count)));
  }
  return at::cat(means);
}

// Each node's nearest place, if that makes a one-to-one match.
std::optional<Tensor> one_to_one(const Morph& morph, const Neighbours& found) {
  Tensor rows = found.indices.flatten();
  const Tensor shared = at::bincount(rows).take(rows) > 1;
  if (count_true((shared & morph.single) | (found.distances.flatten() > morph.reach)) > 0) return std::nullopt;
  return rows;
}

// In a boundary layer, a guess may be off by many cells, but by the same for all of a cluster of close nodes. So each
// cluster moves onto the centre of the places that it attracts.
Tensor recentred(const Tensor& places, const Tensor& guess, const Neighbours& among, double link) {
  const Tensor own = at::arange(guess.size(0));
  const Tensor linked = at::where(among.distances < link, among.indices, own.unsqueeze(1));
  Tensor cluster = own;
  for (Tensor before; !before.defined() || !before.equal(cluster);) {
    before = cluster;
    cluster = cluster.take(cluster.take(linked).amin(1));
  }
  const Tensor attracted = cluster.take(nearest(guess, places, 1).indices.flatten());
  const Tensor counts = at::bincount(cluster, {}, own.size(0));
  const Tensor shifts =
      at::zeros_like(guess).index_add_(0, attracted, places).index_add_(0, cluster, -guess) / counts.unsqueeze(1);
  const Tensor whole = (at::bincount(attracted, {}, own.size(0)) == counts).unsqueeze(1);
  return guess + at::where(whole, shifts, 0).index_select(0, cluster);
}

// Takes each node's nearest place, fits a move to those, and repeats until the match is one to one.
std::optional<Tensor> match(const Morph& morph, const SearchTree& tree, Tensor guess) {
  const Tensor& places = tree.sites();
  const Tensor first = guess;
  for (int step = 0; step < kMatchingSteps; ++step) {
    const Neighbours found = nearest(tree, guess, 1);
    if (auto rows = one_to_one(morph, found)) return rows;
    const Tensor before = std::exchange(guess, projected(morph, places.index_select(0, found.indices.flatten())));
    if (guess.equal(before)) break;
  }
  const Neighbours among = nearest(first, first, 5);
  const double closest = as_number(among.distances.select(1, 1).masked_fill(~morph.single, INFINITY).min());
  for (const double link : {1e-7, 1e-6, 1e-5, 1e-4, 1e-3}) {
    if (link < closest) continue;
    if (auto rows = one_to_one(morph, nearest(tree, recentred(places, first, among, link), 1))) return rows;
  }
  return std::nullopt;
}

}  // namespace

Morph Morph::fit(const Tensor& shapes, const Outline& outline) {
  Morph morph{shapes.mean(0)};
  const auto of_each = [&](const auto& describe) {
    return at::stack(made_in_parallel<Tensor>(shapes.size(0), [&](int64_t k) { return describe(shapes[k]); }))
        .to(at::kFloat);
  };
  morph.known_profiles = of_each([&](const Tensor& shape) { return morph.profile(shape); });
  morph.known_depths = of_each([&](const Tensor& shape) { return outline.depths(shape); });

  const Tensor moves = shapes.sub_(morph.mean).flatten(1);
  const auto [values, vectors] = at::linalg_eigh(at::mm(moves, moves.t()));
  const int64_t rank = std::min(kMostMoves, count_true(values > std::max(1e-13 * as_number(values[-1]), 1e-20)));
  const Tensor squares = values.flip(0).slice(0, 0, rank) / moves.size(1);
  const Tensor leading = vectors.flip(1).slice(1, 0, rank);
  morph.moves = {at::mm(moves.t(), leading / squares.sqrt()).contiguous(), squares / moves.size(0)};
  morph.known_codes = leading * squares.sqrt();

  const Tensor distances = nearest(morph.mean, morph.mean, 9).distances;
  morph.single = distances.select(1, 1) >
                 (1e-3 * distances.select(1, std::min<int64_t>(2, distances.size(1) - 1))).clamp_min(1e-12);
  morph.reach = (distances.select(1, -1) / 2).clamp_min(kSamePlace);
  return morph;
}

Tensor Morph::profile(const Tensor& places) const { return binned(*this, places, {}); }

std::optional<Tensor> Morph::rows_in(const SearchTree& places, const Outline& outline, const Tensor& hint) const {
  if (places.sites().size(0) != mean.size(0)) return std::nullopt;
  if (hint.defined()) {
    if (auto rows = one_to_one(*this, nearest(places, projected(*this, hint), 1))) return rows;
  }
  // Unlike matching points, fitting the profile cannot lock onto the wrong row of a regular mesh.
  const Tensor wanted = profile(places.sites());
  // Rough slopes lead to the same fit, so a large mesh takes them from some of its nodes.
  const int64_t count = mean.size(0);
  const Tensor some = count > kMostNodesForSlopes ? Random(0).subset(kMostNodesForSlopes, count) : at::arange(count);
  const Tensor modes = moves.modes.unflatten(0, mean.sizes()).index_select(0, some);
  const auto at_code = [&](const Tensor& code) {
    const Tensor nodes = moved_by(*this, code);
    return Linearised{profile(nodes) - wanted, binned(*this, nodes.index_select(0, some), modes)};
  };
  for (const Tensor& start : starts_near(*this, known_profiles, wanted)) {
    if (auto rows = match(*this, places, moved_by(*this, least_squares(*this, start, at_code).first))) return rows;
  }
  return outline.moves() ? match(*this, places, fit_walls(places, outline).sites) : std::nullopt;
}

WallFit Morph::fit_walls(const SearchTree& places, const Outline& outline) const {
  WallFit best{mean, outline.moves() ? INFINITY : 0};
  if (!outline.moves()) return best;
  const Tensor distances = nearest(places, outline.probes, 1).distances.flatten();
  Tensor slack;  // of the probes in the latest residuals
  const auto at_code = [&](const Tensor& code) {
    const Tensor nodes = moved_by(*this, code);
    const Neighbours found = nearest(nodes, outline.probes, 1);
    const Tensor outside = indices_where(found.distances.flatten() > outline.slack);
    const Tensor node = found.indices.take(outside);
    const Tensor own = found.distances.take(outside);
    const Tensor away = (nodes.index_select(0, node) - outline.probes.index_select(0, outside)) / own.unsqueeze(1);
    slack = outline.slack.take(outside);
    return Linearised{own - distances.take(outside),
                      (moves.modes.unflatten(0, mean.sizes()).index_select(0, node) * away.unsqueeze(2)).sum(1)};
  };
  for (const Tensor& start : starts_near(*this, known_depths, (distances - outline.slack).relu())) {
    const Tensor code = least_squares(*this, start, at_code).first;
    const Tensor residuals = at_code(code).residuals;
    const auto size_of = [](const Tensor& values) { return as_number(values.square().mean().nan_to_num(0).sqrt()); };
    if (size_of(residuals) < best.misfit)
      best = {moved_by(*this, code), size_of(residuals), size_of(residuals / slack)};
  }
  return best;
}

}  // namespace fieldcast::steady
