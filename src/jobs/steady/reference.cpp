#include "jobs/steady/reference.h"

#include <algorithm>

#include "data/neighbours.h"
#include "jobs/steady/registration.h"

namespace fieldcast::steady {
namespace {

constexpr int64_t kMostMoves = 64;
constexpr int64_t kMostKnownShapes = 256;
constexpr int64_t kCasesForOutline = 24;
constexpr int64_t kCasesToRecognise = 8;
constexpr int64_t kMostFreeSites = 4096;
constexpr double kMostMisfit = 0.1;
constexpr int64_t kValuesPerBlock = 1 << 22;

// The places of some of the cases.
class Shapes {
 public:
  Shapes(const std::vector<Specimen>& specimens, const Space& space) : specimens_(specimens), space_(space) {}

  [[nodiscard]] int64_t count() const { return std::ssize(specimens_); }
  [[nodiscard]] const Tensor& unit(int64_t c) const { return specimens_[c].unit; }
  [[nodiscard]] Tensor places(int64_t c) const { return space_.places(unit(c)); }
  [[nodiscard]] std::vector<int64_t> some(int64_t most) const {
    return to_vector<int64_t>(thinned(at::arange(count()), most));
  }
  [[nodiscard]] std::vector<Tensor> sorted(int64_t most) const {
    std::vector<Tensor> found;
    for (const int64_t c : some(most)) found.push_back(places(c).index_select(0, canonical_order(unit(c))));
    return found;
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

// Whether points with the same numbers are neighbours in every case.
bool share_topology(const Shapes& shapes) {
  const Tensor first = shapes.places(0);
  const Tensor some = thinned(canonical_order(first), 256);
  const Neighbours around = nearest(first, first.index_select(0, some), 4);
  const Tensor reach = around.distances.select(1, -1);
  for (int64_t c = 1; c < shapes.count(); ++c) {
    if (shapes.unit(c).size(0) != first.size(0)) return false;
    const Tensor own = shapes.places(c);
    const Tensor apart = (rows_at(own, around.indices) - own.index_select(0, some).unsqueeze(1)).norm(2, 2).amax(1);
    const double growth = as_number(own.std(at::IntArrayRef{0}).norm() / first.std(at::IntArrayRef{0}).norm());
    if (10 * count_true(apart > 4 * std::max(growth, 1.) * reach) > some.size(0)) return false;
  }
  return true;
}

Reference shared(Meshing meshing, const Tensor& unit, const Space& space) {
  const Tensor rows = canonical_order(unit);
  return {.meshing = meshing,
          .unit = unit.index_select(0, rows),
          .sites = space.places(unit.index_select(0, rows)),
          .rows = rows};
}

void learn_moves(Reference& reference, const Shapes& shapes, const std::vector<int64_t>& cases, const Random& random) {
  const auto moves_of = [&](const Tensor& chosen) {
    std::vector<Tensor> rows;
    for (const int64_t c : to_vector<int64_t>(chosen))
      rows.push_back((shapes.places(c).index_select(0, reference.rows) - reference.sites).flatten().to(at::kFloat));
    return at::stack(rows);
  };
  const Tensor known = thinned(at::tensor(cases), kMostKnownShapes);
  const std::vector<Tensor> blocks = known.split(std::max<int64_t>(1, kValuesPerBlock / reference.sites.numel()));
  const Components all =
      Components::fit(std::ssize(blocks), [&](int64_t b) { return moves_of(blocks[b]); }, kMostMoves, random);
  reference.moves = all.leading(
      std::max<int64_t>(1, count_true(all.variances > std::max(1e-9 * as_number(all.variances[0]), 2e-12))));
  std::vector<Tensor> depths;
  std::vector<Tensor> codes;
  for (const Tensor& c : known.split(1)) {
    depths.push_back(reference.outline.depths(shapes.places(c.item<int64_t>())).to(at::kFloat));
    codes.push_back(reference.moves.encode(moves_of(c)));
  }
  reference.known_depths = at::stack(depths);
  reference.known_codes = at::cat(codes);
}

// Order must never matter, so a shared topology counts only if the nodes of unseen shapes can be told without it.
std::optional<Reference> morphing(const Shapes& shapes, const Space& space, const Outline& outline,
                                  const Random& random) {
  Tensor mean = at::zeros_like(shapes.unit(0));
  for (int64_t c = 0; c < shapes.count(); ++c) mean += shapes.unit(c) / shapes.count();
  Reference reference = shared(Meshing::kMorphing, mean, space);
  reference.outline = outline;
  const Tensor distances = nearest(reference.sites, reference.sites, 4).distances;
  reference.gaps = distances.masked_fill(distances < 1e-12, INFINITY).amin(1).clamp_max(1);

  const std::vector<int64_t> tried = shapes.some(std::clamp<int64_t>(shapes.count() / 8, 1, kCasesToRecognise));
  std::vector<int64_t> others = shapes.some(shapes.count());
  std::erase_if(others, [&](int64_t c) { return std::ranges::count(tried, c) > 0; });
  learn_moves(reference, shapes, others, random);
  for (const int64_t c : tried) {
    const Tensor places = shapes.places(c);
    const Tensor found = registered(reference, places).sites;
    if (as_number((found - places.index_select(0, reference.rows)).abs().max()) > kSamePlace) return std::nullopt;
  }
  if (shapes.count() <= kMostKnownShapes) learn_moves(reference, shapes, shapes.some(shapes.count()), random);
  return reference;
}

// One case's points, and those of others that lie where it has none.
Tensor covering(const Shapes& shapes, const Space& space, const Random& random) {
  Tensor unit;
  for (const int64_t c : shapes.some(kCasesForOutline)) {
    const Tensor all = shapes.unit(c).index_select(0, canonical_order(shapes.unit(c)));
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

Reference Reference::fit(const std::vector<Specimen>& specimens, const Space& space, const Random& random) {
  const Shapes shapes(specimens, space);
  if (std::ranges::all_of(specimens, [&](const Specimen& one) { return same_points(one.unit, specimens[0].unit); }))
    return shared(Meshing::kFixed, specimens[0].unit, space);
  const Outline outline = Outline::fit(shapes.sorted(kCasesForOutline), random["outline"]);
  if (share_topology(shapes)) {
    if (auto reference = morphing(shapes, space, outline, random["moves"])) return *reference;
  }
  const Tensor unit = covering(shapes, space, random["sites"]);
  return {.meshing = Meshing::kFree, .unit = unit, .sites = space.places(unit), .rows = {}, .outline = outline};
}

Placement Reference::place(const Tensor& places, bool of_the_fit) const {
  Placement placement{sites, at::empty({sites.size(0), 0}, at::kFloat)};
  const bool may_be_in_order = rows.defined() && places.size(0) == rows.size(0);
  const Tensor in_order = may_be_in_order ? places.index_select(0, rows) : Tensor();
  const bool morphs = meshing == Meshing::kMorphing;
  if (may_be_in_order && (morphs ? of_the_fit || is_a_move(*this, in_order) : in_order.equal(sites))) {
    placement.sites = in_order;
    placement.to_sites = Stencil::taking(rows);
  } else {
    // Of equally near points, a search takes the first.
    const Tensor order = canonical_order(places);
    const Tensor sorted = places.index_select(0, order);
    if (morphs) {
      const Registration found = registered(*this, sorted);
      placement.sites = found.sites;
      placement.on_mesh = found.exact;
      placement.misfit = found.misfit;
      // A wall's points lie off it by the square of their spacing.
      const double fewer = std::max(1., static_cast<double>(sites.size(0)) / static_cast<double>(places.size(0)));
      placement.fits = found.beside_slack < kMostMisfit * std::pow(fewer, 2 / static_cast<double>(unit.size(1)));
    } else if (meshing == Meshing::kFixed) {
      placement.on_mesh = same_points(sorted, sites);
    }
    placement.to_sites = Stencil::between(sorted, placement.sites);
    placement.to_sites.indices = order.take(placement.to_sites.indices);
  }
  if (morphs) placement.shape = (placement.sites - sites).to(at::kFloat);
  if (meshing == Meshing::kFree && outline.moves()) {
    placement.walls = outline.walls(places);
    placement.shape = placement.walls.seen_from(sites).slice(1, 0, 1);
  }
  return placement;
}

}  // namespace fieldcast::steady
