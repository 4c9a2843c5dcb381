#include "jobs/steady/reference.h"

#include <algorithm>

#include "base/parallel.h"

namespace fieldcast::steady {
namespace {

constexpr int64_t kMostKnownShapes = 256;
constexpr int64_t kCasesForOutline = 24;
constexpr int64_t kCasesToRecognise = 8;
constexpr int64_t kMostNodesToRecognise = 1 << 20;
constexpr int64_t kMostNodesToGuess = 30000;
constexpr int64_t kMostFreeSites = 4096;
constexpr double kMostMisfit = 0.1;
constexpr int64_t kMostKnownValues = 1 << 26;

// The places of some of the cases.
class Shapes {
 public:
  Shapes(const std::vector<Specimen>& specimens, const Space& space) : specimens_(specimens), space_(space) {}

  [[nodiscard]] const Space& space() const { return space_; }
  [[nodiscard]] int64_t count() const { return std::ssize(specimens_); }
  [[nodiscard]] const Tensor& unit(int64_t c) const { return specimens_[c].unit; }
  [[nodiscard]] Tensor places(int64_t c) const { return space_.places(unit(c)); }
  [[nodiscard]] std::vector<int64_t> some(int64_t most) const {
    return to_vector<int64_t>(thinned(at::arange(count()), most));
  }
  /// How many of them a `Morph` learns from.
  [[nodiscard]] int64_t most_known() const {
    return std::clamp<int64_t>(kMostKnownValues / unit(0).numel(), 16, kMostKnownShapes);
  }
  [[nodiscard]] Tensor sorted_unit(int64_t c) const { return unit(c).index_select(0, canonical_order(unit(c))); }
  [[nodiscard]] std::vector<SearchTree> sorted(int64_t most) const {
    const std::vector<int64_t> chosen = some(most);
    return made_in_parallel<SearchTree>(std::ssize(chosen),
                                        [&](int64_t c) { return space_.places(sorted_unit(chosen[c])); });
  }

 private:
  const std::vector<Specimen>& specimens_;
  const Space& space_;
};

bool same_points(const Tensor& a, const Tensor& b) {
  if (a.size(0) != b.size(0)) return false;
  return a.equal(b) || (as_number(nearest(a, b, 1).distances.max()) < kSamePlace &&
                        as_number(nearest(b, a, 1).distances.max()) < kSamePlace);
}

// The cases in which points with the same numbers are neighbours, as they are in the first.
std::vector<int64_t> numbered_alike(const Shapes& shapes) {
  const Tensor first = shapes.places(0);
  const Tensor some = thinned(canonical_order(first), 256);
  const Neighbours around = nearest(first, first.index_select(0, some), 4);
  const Tensor centred = first - first.mean(0);
  const double variance = as_number(centred.square().mean());
  const std::vector<int> fits = made_in_parallel<int>(shapes.count(), [&](int64_t c) {
    Tensor own = shapes.places(c);
    own -= own.mean(0);
    const Tensor apart = (rows_at(own, around.indices) - own.index_select(0, some).unsqueeze(1)).norm(2, 2).amax(1);
    const double growth = std::max(1., std::sqrt(as_number(own.square().mean()) / variance));
    // A reversed or transposed numbering keeps neighbours too, but takes the points far from the first's.
    const bool near = as_number(own.sub_(centred).square_().mean()) < growth * growth * variance;
    return near && 10 * count_true(apart > 4 * growth * around.distances.select(1, -1)) <= some.size(0);
  });
  std::vector<int64_t> alike{0};
  for (int64_t c = 1; c < shapes.count(); ++c) {
    if (fits[c] != 0) alike.push_back(c);
  }
  return alike;
}

Reference shared(Meshing meshing, const Tensor& unit, const Space& space) {
  const Tensor rows = canonical_order(unit);
  return {.meshing = meshing,
          .unit = unit.index_select(0, rows),
          .sites = space.places(unit.index_select(0, rows)),
          .rows = rows};
}

Morph morph_of(const Shapes& shapes, const std::vector<int64_t>& cases, const Tensor& rows, const Outline& outline) {
  const std::vector<int64_t> chosen = to_vector<int64_t>(thinned(at::tensor(cases), shapes.most_known()));
  return Morph::fit(at::stack(made_in_parallel<Tensor>(
                        std::ssize(chosen), [&](int64_t c) { return shapes.places(chosen[c]).index_select(0, rows); })),
                    outline);
}

// Puts every case into the first's order, beginning with those most like the ones already done. False if it cannot.
bool renumber(std::vector<Specimen>& specimens, const Shapes& shapes, const Outline& outline) {
  std::vector<int64_t> done = numbered_alike(shapes);
  // From one case, the others are found only if they moved by less than a cell. On a fine mesh that is a long vain try.
  if (done.size() == 1 && shapes.unit(0).size(0) > kMostNodesToGuess) return false;
  std::vector<Specimen> trial = specimens;
  const Shapes trial_shapes(trial, shapes.space());
  while (std::ssize(done) < shapes.count()) {
    const Morph morph = morph_of(trial_shapes, done, at::arange(shapes.unit(0).size(0)), outline);
    std::vector<std::pair<double, int64_t>> waiting;
    for (int64_t c = 0; c < shapes.count(); ++c) {
      if (std::ranges::count(done, c) > 0) continue;
      waiting.emplace_back(as_number((morph.known_profiles - morph.profile(shapes.places(c))).square().sum(1).min()),
                           c);
    }
    std::ranges::sort(waiting);
    waiting.resize(std::min(waiting.size(), std::max<size_t>(4, 2 * done.size())));
    const auto found = made_in_parallel<std::optional<Tensor>>(
        std::ssize(waiting), [&](int64_t w) { return morph.rows_in(shapes.places(waiting[w].second), outline); });
    const size_t before = done.size();
    for (size_t w = 0; const std::optional<Tensor>& rows : found) {
      const int64_t c = waiting[w++].second;
      if (!rows) continue;
      trial[c] = specimens[c].at(*rows);
      done.push_back(c);
    }
    if (4 * (done.size() - before) < waiting.size()) return false;
  }
  specimens = trial;
  return true;
}

// Order must never matter, so a shared topology counts only if the nodes of unseen shapes can be told without it.
std::optional<Reference> morphing(const Shapes& shapes, const Outline& outline) {
  Tensor mean = at::zeros_like(shapes.unit(0));
  for (int64_t c = 0; c < shapes.count(); ++c) mean.add_(shapes.unit(c), 1 / static_cast<double>(shapes.count()));
  Reference reference = shared(Meshing::kMorphing, mean, shapes.space());
  reference.outline = outline;

  const int64_t affordable = std::max<int64_t>(2, kMostNodesToRecognise / mean.size(0));
  const std::vector<int64_t> tried =
      shapes.some(std::clamp<int64_t>(shapes.count() / 8, 1, std::min(kCasesToRecognise, affordable)));
  std::vector<int64_t> others = shapes.some(shapes.count());
  std::erase_if(others, [&](int64_t c) { return std::ranges::count(tried, c) > 0; });
  reference.morph = morph_of(shapes, others, reference.rows, outline);
  for (const int64_t c : tried) {
    const auto rows = reference.morph.rows_in(shapes.places(c), outline);
    if (!rows || count_true((*rows != reference.rows) & reference.morph.single) > 0) return std::nullopt;
  }
  if (shapes.count() <= shapes.most_known())
    reference.morph = morph_of(shapes, shapes.some(shapes.count()), reference.rows, outline);
  return reference;
}

// [Q]: the distance from each of some queries to the nearest of the places, in spacings of those or of the queries'
// own.
Tensor gaps_between(const SearchTree& places, const Tensor& queries, const Tensor& spacing) {
  return nearest(places, queries, 1).distances.flatten() /
         at::maximum(spacing, spacing_at(places, queries)).clamp_min(1e-12);
}

// One case's points, and those of others that lie where it has none.
Tensor covering(const Shapes& shapes, const Space& space, const Random& random) {
  Tensor unit;
  for (const int64_t c : shapes.some(kCasesForOutline)) {
    const Tensor all = shapes.sorted_unit(c);
    const Tensor own =
        all.size(0) > kMostFreeSites ? all.index_select(0, random[c].subset(kMostFreeSites, all.size(0))) : all;
    const Tensor places = space.places(own);
    if (!unit.defined()) unit = own;
    const Tensor apart = nearest(space.places(unit), places, 1).distances.flatten() > 0.7 * spacing_at(places, places);
    unit = at::cat({unit, own.index_select(0, indices_where(apart))});
  }
  return unit.index_select(0, canonical_order(unit));
}

}  // namespace

Reference Reference::fit(std::vector<Specimen>& specimens, const Space& space, const Random& random) {
  const Shapes shapes(specimens, space);
  if (std::ranges::all_of(specimens, [&](const Specimen& one) { return same_points(one.unit, specimens[0].unit); }))
    return shared(Meshing::kFixed, specimens[0].unit, space);
  std::vector<SearchTree> samples = shapes.sorted(kCasesForOutline);
  const Outline outline = Outline::fit(samples, random["outline"]);
  const bool same_counts = std::ranges::all_of(
      specimens, [&](const Specimen& one) { return one.unit.size(0) == specimens[0].unit.size(0); });
  if (same_counts) {
    samples.clear();  // a moving mesh needs their memory
    if (renumber(specimens, shapes, outline)) {
      if (auto reference = morphing(shapes, outline)) return *reference;
    }
    samples = shapes.sorted(kCasesForOutline);
  }
  const Tensor unit = covering(shapes, space, random["sites"]);
  Reference reference{
      .meshing = Meshing::kFree, .unit = unit, .sites = space.places(unit), .rows = {}, .outline = outline};
  const Tensor spacing = spacing_at(reference.sites, reference.sites);
  Tensor within = at::ones({unit.size(0)}, at::kBool);
  for (const SearchTree& sample : samples) within &= gaps_between(sample, reference.sites, spacing) < 1;
  reference.covered = indices_where(within);
  return reference;
}

double Reference::widest_gap(const Tensor& places, const Placement& placement) const {
  const auto widest = [](const SearchTree& from, const Tensor& some, const SearchTree& to) {
    if (some.size(0) == 0) return 0.;
    // One stray point is not a shape.
    const Tensor gaps = gaps_between(to, some, spacing_at(from, some));
    return as_number(std::get<0>(gaps.topk(std::min<int64_t>(3, gaps.size(0)))).min());
  };
  const SearchTree own(places.index_select(0, canonical_order(places)));
  const SearchTree all(placement.sites);
  const Tensor shared = covered.defined() ? placement.sites.index_select(0, covered) : placement.sites;
  return std::max(widest(own, thinned(own.sites(), 4096), all), widest(all, thinned(shared, 4096), own));
}

Placement Reference::place(const Tensor& places, bool of_the_fit) const {
  Placement placement{sites, at::empty({sites.size(0), 0}, at::kFloat)};
  const bool may_be_in_order = rows.defined() && places.size(0) == rows.size(0);
  const Tensor in_order = may_be_in_order ? places.index_select(0, rows) : Tensor();
  const bool morphs = meshing == Meshing::kMorphing;
  placement.in_order = may_be_in_order && (morphs ? of_the_fit : in_order.equal(sites));
  if (!placement.in_order) {
    // Of equally near points, a search takes the first.
    const Tensor order = canonical_order(places);
    const SearchTree sorted(places.index_select(0, order));
    if (meshing == Meshing::kFixed) {
      placement.on_mesh = same_points(sorted.sites(), sites);
    } else if (!morphs) {
      if (outline.moves()) {
        placement.walls = outline.walls(sorted);
        placement.shape = placement.walls.seen_from(sites).slice(1, 0, 1);
      }
    } else if (const auto matched = morph.rows_in(sorted, outline, in_order)) {
      placement.sites = sorted.sites().index_select(0, *matched);
      placement.in_order = as_number((placement.sites - in_order).abs().max()) < 1e-12;
    } else {
      const WallFit found = morph.fit_walls(sorted, outline);
      placement.sites = found.sites;
      placement.on_mesh = false;
      placement.misfit = found.misfit;
      // A wall's points lie off it by the square of their spacing.
      const double fewer = std::max(1., static_cast<double>(sites.size(0)) / static_cast<double>(places.size(0)));
      placement.fits = found.beside_slack < kMostMisfit * std::pow(fewer, 2 / static_cast<double>(unit.size(1)));
    }
    if (!placement.in_order) {
      placement.to_sites = Stencil::between(sorted, placement.sites);
      placement.to_sites.indices = order.take(placement.to_sites.indices);
    }
  }
  if (placement.in_order) {
    placement.sites = morphs ? in_order : sites;
    placement.to_sites = Stencil::taking(rows);
  }
  if (morphs) placement.shape = (placement.sites - sites).to(at::kFloat);
  return placement;
}

}  // namespace fieldcast::steady
