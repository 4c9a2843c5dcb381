#include "jobs/steady/mirror.h"

#include <algorithm>

#include "base/check.h"
#include "base/parallel.h"
#include "baselines/kernel_ridge.h"
#include "data/neighbours.h"

namespace fieldcast::steady {
namespace {

constexpr int64_t kFewestCases = 24;
constexpr int64_t kMostCases = 240;
constexpr int64_t kMostSites = 512;
constexpr double kLeastGain = 0.03;

// The middle of the sites that move least: walls and inlets stay where the designer put them.
double centre_along(const Reference& reference, int64_t axis) {
  Tensor along = reference.unit.select(1, axis);
  if (reference.meshing == Meshing::kFree) return 0.5;
  if (reference.meshing == Meshing::kMorphing) {
    const Tensor motion = at::mv(reference.morph.moves.modes.square(), reference.morph.moves.variances)
                              .view(reference.sites.sizes())
                              .sum(1);
    const Tensor still = along.masked_select(motion < 1e-6 * motion.max());
    if (still.numel() > 1 && as_number(still.max() - still.min()) > kSamePlace) along = still;
  }
  return as_number(along.max() + along.min()) / 2;
}

// Whether a shared mesh is its own image.
bool match_nodes(Mirror& mirror, const Survey& survey) {
  const Reference& reference = survey.reference;
  if (reference.meshing == Meshing::kFree) return true;
  const Space& space = survey.schema.space;
  if (reference.meshing == Meshing::kMorphing && std::ranges::any_of(space.axes, &SpaceAxis::periodic)) return false;
  const Placement placement = reference.place(space.places(mirror.reflected(reference.unit)));
  mirror.partners = placement.to_sites.indices.select(1, 0).contiguous();
  return placement.on_mesh;
}

Examples examples_of(const std::vector<Problem>& problems) {
  const auto stacked = [&](const std::function<Tensor(const Problem&)>& get) {
    const Tensor all = at::stack(collected(problems, at::arange(std::ssize(problems)), get));
    return all.dim() == 3 ? thinned(all.transpose(0, 1), kMostSites).transpose(0, 1) : all;
  };
  return {at::cat({stacked([](const Problem& one) { return one.placement.shape; }).flatten(1),
                   stacked([](const Problem& one) { return one.inputs; }).flatten(1),
                   stacked([](const Problem& one) { return one.specimen.parameters; })},
                  1),
          stacked(solution_of).nan_to_num(0)};
}

// Puts the shape, the input fields and each parameter on one footing.
Tensor input_scales(const Problem& like, const Tensor& inputs) {
  const int64_t sites = std::min(kMostSites, like.inputs.size(0));
  std::vector<Tensor> scales;
  for (const Tensor& part : inputs.split_with_sizes(
           {sites * like.placement.shape.size(1), sites * like.inputs.size(1), like.specimen.parameters.size(0)}, 1)) {
    scales.push_back(((part - part.mean(0)).square().sum() / part.size(0) + 1e-20).rsqrt().expand({part.size(1)}));
  }
  return at::cat(scales);
}

// The error on the last quarter of `own` of a regression on the rest, and on their `images` if there are any.
double trial_error(const Examples& own, const Examples& images) {
  const int64_t count = own.inputs.size(0) * 3 / 4;
  const Tensor mean = own.outputs.mean(0);
  const auto part = [&](const Examples& all, int64_t first, int64_t stop) {
    return Examples{all.inputs.slice(0, first, stop).to(at::kDouble),
                    (all.outputs.slice(0, first, stop) - mean).flatten(1)};
  };
  Examples training = part(own, 0, count);
  if (images.inputs.defined()) {
    const Examples more = part(images, 0, count);
    training = {at::cat({training.inputs, more.inputs}), at::cat({training.outputs, more.outputs})};
  }
  const Examples held = part(own, count, own.inputs.size(0));
  return KernelRidge(training, held).error_on(held);
}

// Chooses the mirror's signs, and returns the share of the error that its images leave.
double try_out(Mirror& mirror, const Survey& survey, const std::vector<Problem>& some) {
  Examples own = examples_of(some);
  const Tensor scales = input_scales(some[0], own.inputs);
  own.inputs *= scales;
  const Examples images = examples_of(
      made_in_parallel<Problem>(std::ssize(some), [&](int64_t c) { return mirror.image(survey, some[c]); }));
  const Scaling& scaling = survey.schema.targets.scaling;
  const Tensor negated = scaling.scaled(-scaling.restored(images.outputs));
  double with = 0;
  double without = 0;
  for (int64_t v = 0; v < mirror.signs.size(0); ++v) {
    const Examples one{own.inputs, own.outputs.select(2, v)};
    const double even = trial_error(one, {images.inputs * scales, images.outputs.select(2, v)});
    const double odd = trial_error(one, {images.inputs * scales, negated.select(2, v)});
    if (odd < even) mirror.signs[v].fill_(-1);
    with += std::min(even, odd);
    without += trial_error(one, {});
  }
  return with / without;
}

}  // namespace

std::optional<Mirror> Mirror::find(const Survey& survey, const std::vector<Problem>& problems, const Tensor& training) {
  if (training.size(0) < kFewestCases) return std::nullopt;
  std::vector<Problem> some;
  for (const int64_t c : to_vector<int64_t>(thinned(training, kMostCases))) some.push_back(problems[c]);
  const std::vector<SpaceAxis>& axes = survey.schema.space.axes;
  std::optional<Mirror> best;
  double least = 1 - kLeastGain;
  for (int64_t a = 0; a < std::ssize(axes); ++a) {
    for (int64_t b = a; b < std::ssize(axes); ++b) {
      if (axes[a].periodic != axes[b].periodic || std::abs(axes[a].length / axes[b].length - 1) > 0.01) continue;
      Mirror mirror{
          a, b, centre_along(survey.reference, a), {}, at::ones({survey.schema.targets.count()}, at::kDouble)};
      if (!match_nodes(mirror, survey)) continue;
      if (const double left = try_out(mirror, survey, some); left < least) {
        least = left;
        best = mirror;
      }
    }
  }
  return best;
}

Tensor Mirror::reflected(const Tensor& unit) const {
  std::vector<Tensor> columns = unit.unbind(1);
  if (axis == other) columns[axis] = 2 * centre - columns[axis];
  std::swap(columns[axis], columns[other]);
  return at::stack(columns, 1);
}

Tensor Mirror::signed_values(const Survey& survey, const Tensor& values) const {
  const Scaling& scaling = survey.schema.targets.scaling;
  return at::where(signs > 0, values, scaling.scaled(-scaling.restored(values)));
}

Problem Mirror::image(const Survey& survey, const Problem& problem) const {
  Problem made = problem;
  if (made.specimen.targets.defined()) made.specimen.targets = signed_values(survey, made.specimen.targets);
  if (partners.defined()) {
    // On a shared mesh only the sites matter, so the points stay as they are and each site reads its partner's.
    Placement& placement = made.placement;
    placement.to_sites = {placement.to_sites.indices.index_select(0, partners),
                          placement.to_sites.weights.index_select(0, partners)};
    made.inputs = made.inputs.index_select(0, partners);
    if (survey.reference.meshing == Meshing::kMorphing) {
      const Tensor lengths = survey.schema.space.places(at::ones({1, placement.sites.size(1)}, at::kDouble));
      placement.sites = reflected(placement.sites.index_select(0, partners) / lengths) * lengths;
      placement.shape = (placement.sites - survey.reference.sites).to(at::kFloat);
    }
    made.code = survey.code_of(made);
  } else {
    made.specimen.unit = reflected(made.specimen.unit);
    made = survey.pose(made.specimen);
  }
  made.mirrored = true;
  return made;
}

std::string Mirror::description(const Space& space) const {
  if (axis == other) return fmt::format("{} reversed", space.axes[axis].name);
  return fmt::format("{} and {} swapped", space.axes[axis].name, space.axes[other].name);
}

}  // namespace fieldcast::steady
