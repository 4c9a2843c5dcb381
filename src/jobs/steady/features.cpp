#include "jobs/steady/features.h"

#include "base/parallel.h"
#include "baselines/kernel_ridge.h"
#include "data/neighbours.h"

namespace fieldcast::steady {
namespace {

constexpr int64_t kKnots = 33;
constexpr double kWarpShare = 0.8;
constexpr int64_t kMostAnchors = 6000;
constexpr int64_t kMostSources = 2048;
constexpr int64_t kAnchorsPerBlock = 128;
constexpr int64_t kMostLocalChannels = 4;
constexpr std::array kRadii{0.5, 1.2, 3.};  // in distances to the eighth source
constexpr int64_t kModesAsTraits = 8;
constexpr int64_t kMeshNeighbours = 21;
constexpr double kFeatureSize = 0.2;

Warp warp_for(const Tensor& along) {
  const Tensor sorted = std::get<0>(along.sort());
  const Tensor knots = std::get<0>(at::_unique(at::cat({thinned(sorted, kKnots), sorted.slice(0, -1)}), true));
  // The middle of each knot's ranks, so that a regular grid stays as it is.
  const Tensor ranks = (at::searchsorted(sorted, knots) + at::searchsorted(sorted, knots, false, true)).to(at::kDouble);
  return {to_vector<double>(knots), to_vector<double>((ranks - ranks[0]) / (ranks[-1] - ranks[0]))};
}

Tensor warped(const Warp& warp, const Tensor& along) {
  if (warp.knots.size() < 2) return along;
  const Tensor knots = at::tensor(warp.knots, at::kDouble);
  const Tensor levels = at::tensor(warp.levels, at::kDouble);
  const Tensor above = at::searchsorted(knots, along.contiguous()).clamp(1, knots.size(0) - 1);
  const Tensor past = ((along - knots.take(above - 1)) / (knots.take(above) - knots.take(above - 1))).clamp(0, 1);
  return at::lerp((along - knots[0]) / (knots[-1] - knots[0]),
                  at::lerp(levels.take(above - 1), levels.take(above), past), kWarpShare);
}

Tensor some_rows(int64_t count, int64_t most) {
  return count <= most ? at::arange(count) : std::get<0>(Random(count).subset(most, count).sort());
}

// [A, scales · (1 + e), columns] from values [R, columns]: at each scale, a plane is fitted around each anchor. Its
// slopes are kept, and how far its height is from the finer scale's.
Tensor local_planes(const Tensor& sites, const Tensor& anchors, const Tensor& values) {
  const Tensor rows = some_rows(sites.size(0), kMostSources);
  const Tensor sources = sites.index_select(0, rows);
  const Tensor known = values.index_select(0, rows);
  const std::vector<Tensor> blocks = anchors.split(kAnchorsPerBlock);
  return at::cat(made_in_parallel<Tensor>(std::ssize(blocks), [&](int64_t b) {
    const Tensor centres = sites.index_select(0, blocks[b]);
    const Tensor reach = nearest(sources, centres, 9).distances.select(1, -1).clamp_min(1e-12).view({-1, 1, 1});
    const Tensor offsets = ((sources.t() - centres.unsqueeze(2)) / reach).to(at::kFloat);  // [A, e, sources]
    const Tensor design = at::cat({at::ones_like(offsets.slice(1, 0, 1)), offsets}, 1);
    const Tensor squares = offsets.square().sum(1, true);
    std::vector<Tensor> found;
    Tensor finer = values.index_select(0, blocks[b]).unsqueeze(1);
    for (const double radius : kRadii) {
      const Tensor weighted = design * (squares / (-radius * radius)).clamp_min_(-40).exp_();
      const Tensor normal = at::bmm(weighted, design.mT());
      normal.diagonal(0, 1, 2).slice(1, 1).add_(normal.select(2, 0).slice(1, 0, 1) * (1e-3 * radius * radius));
      const Tensor plane = at::linalg_solve(normal, at::matmul(weighted, known));
      found.insert(found.end(), {finer - plane.slice(1, 0, 1), plane.slice(1, 1) / reach.to(at::kFloat)});
      finer = plane.slice(1, 0, 1);
    }
    return at::cat(found, 1);
  }));
}

// [A, features, k] for the first `count` of some modes, which begin at `first` in a code of `size`.
Tensor local_map(const Survey& survey, const Tensor& anchors, const Modes& modes, int64_t first, int64_t count,
                 int64_t size) {
  if (count == 0 || modes.mean.size(1) > kMostLocalChannels) return at::zeros({anchors.size(0), 0, size}, at::kFloat);
  const Tensor columns = modes.basis.modes.slice(1, 0, count).reshape({modes.mean.size(0), -1});
  const Tensor planes = local_planes(survey.reference.sites, anchors, columns).view({anchors.size(0), -1, count});
  return at::constant_pad_nd(planes, {first, size - first - count});
}

// [R, 2 (e + 2)]: how crowded each site's neighbours are, and to which side they lie. That shows walls, and a node's
// place within its element, on which a solver's own error depends.
Tensor mesh_traits(const Tensor& sites) {
  const Neighbours around = nearest(sites, sites, kMeshNeighbours);
  const Tensor reach = around.distances.slice(1, -1).clamp_min(1e-12);
  const Tensor offsets = ((rows_at(sites, around.indices) - sites.unsqueeze(1)) / reach.unsqueeze(2)).to(at::kFloat);
  std::vector<Tensor> found;
  for (const int sharpness : {10, 2}) {
    const Tensor weights = (1 - offsets.square().sum(2, true)).relu().pow(sharpness);
    const Tensor centre = (weights * offsets).sum(1) / weights.sum(1);
    found.insert(found.end(), {centre, centre.norm(2, 1, true), weights.sum(1).log()});
  }
  const Tensor all = at::cat(found, 1);
  return all * (all.std(0) > 1e-3);
}

Tensor traits_of(const Tensor& sites, const Modes& solutions) {
  const Tensor modes = solutions.basis.modes.view({solutions.mean.size(0), solutions.mean.size(1), solutions.rank()});
  const Tensor deviation = at::matmul(modes.square(), solutions.basis.variances).sqrt();
  const Tensor leading = modes.slice(2, 0, std::max<int64_t>(1, kModesAsTraits / modes.size(1))).flatten(1);
  const Tensor all = at::cat({solutions.mean, deviation, leading, mesh_traits(sites)}, 1);
  return all - all.mean(0);
}

}  // namespace

Features Features::fit(const Survey& survey, const std::vector<Problem>& problems, const Tensor& training,
                       const Modes& solutions, int64_t input_modes) {
  const Reference& reference = survey.reference;
  const bool free = reference.meshing == Meshing::kFree;
  Features features;
  for (int64_t a = 0; const SpaceAxis& axis : survey.schema.space.axes) {
    const Tensor along = reference.unit.select(1, a++);
    features.warps.push_back(axis.periodic ? Warp() : warp_for(along));
  }
  features.anchors = some_rows(reference.sites.size(0), kMostAnchors);
  const int64_t shapes = survey.shapes.rank();
  features.local =
      at::cat({local_map(survey, features.anchors, survey.shapes, 0, shapes, shapes + input_modes),
               local_map(survey, features.anchors, survey.inputs, shapes, input_modes, shapes + input_modes)},
              1)
          .flatten(0, 1);
  features.traits = free ? at::empty({0, 0}, at::kFloat) : traits_of(reference.sites, solutions);
  features.link(survey);

  const Tensor squares = at::stack(collected(problems, thinned(training, 32), [&](const Problem& one) {
    return (free ? features.at_points(survey, one, thinned(one.specimen.unit, kMostAnchors)) : features.at_sites(one))
        .square()
        .mean(0);
  }));
  const Tensor sizes = squares.mean(0).sqrt();
  // A feature that is only rounding must not be magnified into a signal.
  features.gains = (kFeatureSize / sizes).masked_fill(sizes < 1e-6, 0);
  return features;
}

void Features::link(const Survey& survey) {
  const Tensor& sites = survey.reference.sites;
  if (anchors.size(0) < sites.size(0) && local.numel() > 0)
    to_sites = Stencil::between(sites.index_select(0, anchors), sites);
}

Tensor Features::coordinates(const Tensor& unit) const {
  std::vector<Tensor> columns = unit.unbind(1);
  for (size_t a = 0; a < columns.size(); ++a) columns[a] = warped(warps[a], columns[a]);
  return at::stack(columns, 1).to(at::kFloat);
}

Tensor Features::at_anchors(const Problem& problem) const {
  return at::mv(local, problem.code.slice(0, 0, local.size(1))).view({anchors.size(0), -1});
}

Tensor Features::joined(at::TensorList parts) const {
  const Tensor all = at::cat(parts, 1);
  return gains.defined() ? all.mul_(gains) : all;
}

Tensor Features::at_sites(const Problem& problem) const {
  if (local.numel() == 0) return joined({problem.placement.shape, problem.inputs, traits});
  return joined({problem.placement.shape, problem.inputs, traits, to_sites.apply(at_anchors(problem))});
}

Tensor Features::at_points(const Survey& survey, const Problem& problem, const Tensor& unit) const {
  const Space& space = survey.schema.space;
  const Tensor places = space.places(unit);
  const Specimen& own = problem.specimen;
  std::vector<Tensor> parts{at::empty({unit.size(0), 0}, at::kFloat)};
  if (survey.reference.outline.moves()) parts.push_back(problem.placement.walls.seen_from(places));
  if (own.inputs.size(1) > 0) {
    const Specimen sorted = own.at(canonical_order(own.unit));
    parts.push_back(survey.channels_of(Stencil::between(space.places(sorted.unit), places).apply(sorted.inputs)));
  }
  if (local.numel() > 0)
    parts.push_back(
        Stencil::between(survey.reference.sites.index_select(0, anchors), places).apply(at_anchors(problem)));
  return joined(parts);
}

}  // namespace fieldcast::steady
