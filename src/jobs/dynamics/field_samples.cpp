#include "jobs/dynamics/field_samples.h"

#include <algorithm>

#include "data/neighbours.h"
#include "data/sphere.h"

namespace fieldcast::dynamics {
namespace {

constexpr double kNothingLeft = 1e-5;  // of the variance, outside the components
constexpr int64_t kSitesPerPointBetween = 6;

// Random points in small triangles of sites. They fill the domain as the sites do, and stay out of its holes.
Tensor points_between(const Survey& survey, int64_t count, const Random& random) {
  const Sites sites = survey.space.spherical()
                          ? Sites(survey.space, rows_at(survey.sites.unit, uncrowded(survey.sites.places)))
                          : survey.sites;
  const Tensor from = random["from"].integers(count, sites.count());
  const int64_t axes = sites.unit.size(1);
  const Tensor around = nearest(sites.places, sites.places.index_select(0, from), 1 + 3 * axes).indices;
  const Tensor corners = around.gather(1, random["corners"].integers(2 * count, around.size(1)).view({count, 2}));
  const Tensor origins = sites.unit.index_select(0, from);
  const Tensor edges = rows_at(sites.unit, corners) - origins.unsqueeze(1);
  for (int64_t a = 0; a < axes; ++a) {
    if (survey.space.axes[a].periodic) edges.select(2, a).sub_(edges.select(2, a).round());
  }
  return origins + (edges * (random["along"].uniform({count, 2, 1}, 0.25) + 0.25)).sum(1);
}

}  // namespace

FieldSamples::FieldSamples(const Workload& work, const Anomalies& anomalies, const Symmetry& symmetry,
                           const CodeTable& table)
    : anomalies_(anomalies.sampled_on(work.device)),
      codes_(table.codes),
      // The weak modes are raised, because later frames often have more of them than earlier ones do.
      reach_(0.7 * table.stored.prior.variances.pow(0.25)),
      offsets_(symmetry.offsets.to(at::kFloat)),
      unit_(work.survey.sites.unit.to(at::kFloat)) {
  const Survey& survey = work.survey;
  const Components& basis = table.stored.basis;
  const bool shifted = symmetry.count() > 1;
  // Made-up frames hold the field to the components. Shifted copies are plenty to learn what lies beyond those from.
  if (!table.curved && (!shifted || basis.rest < kNothingLeft * as_number(basis.variances.sum()))) {
    modes_ = (basis.modes / table.stored.gain).view({survey.sites.count(), -1, basis.rank()});
  }
  if (!shifted) choose_points_between(work);
  for (Tensor* const tensor : {&codes_, &offsets_, &unit_, &between_.indices, &between_.weights, &modes_}) {
    if (tensor->defined()) *tensor = tensor->to(work.device);
  }
}

// Left to itself, a field that fits its sites well may ripple between them.
void FieldSamples::choose_points_between(const Workload& work) {
  const Survey& survey = work.survey;
  const int64_t count =
      std::min(std::max<int64_t>(4 * survey.sites.count(), 512), work.affordable(0.003, 1e6, 1024, 16384));
  const Tensor between = points_between(survey, count, work.random["between"]);
  between_ = survey.kriging.stencils(survey.sites.places, survey.space.places(between));
  unit_ = at::cat({unit_, between.to(at::kFloat)});
  if (!modes_.defined()) return;
  const Tensor kriged = std::get<0>(at::embedding_bag(modes_.flatten(1), between_.indices.flatten(),
                                                      at::arange(count) * between_.indices.size(1), false, 0, false,
                                                      between_.weights.flatten()));
  modes_ = at::cat({modes_, kriged.view({count, -1, modes_.size(2)})});
}

FieldSample FieldSamples::plain(const Tensor& frames, const Tensor& points) const {
  return {rows_at(unit_, points), codes_[0].index_select(0, frames), anomalies_.read(frames, points)};
}

// Frames are linear in their components, so adding modes to one makes another, and the field learns to decode codes
// beyond those it saw.
void FieldSamples::add_modes(const FieldSample& sample, const Tensor& rows, const Tensors& draws) const {
  if (!draws.contains("modes")) return;
  const Tensor& more = draws.at("modes");
  const int64_t count = more.size(0);
  const Tensor there = rows_at(modes_, rows.slice(0, 0, count)).flatten(1, 2);
  const Tensor values = sample.values.slice(0, 0, count);
  sample.codes.slice(0, 0, count).add_(more);
  values.add_(
      (there.size(0) == 1 ? at::mm(more, there[0].t()) : at::bmm(more.unsqueeze(1), there.mT())).view(values.sizes()));
}

Tensors FieldSamples::draw(const Tensor& frames, const Tensor& points, const Random& random) const {
  Tensors draws{{"frames", frames}, {"points", points}};
  const int64_t made_up = modes_.defined() ? frames.size(0) / 2 : 0;
  if (made_up > 0) draws["modes"] = random["modes"].normal({made_up, modes_.size(2)}) * reach_;
  if (offsets_.size(0) > 1) {
    draws["shifts"] = random["shifts"].integers(frames.size(0), offsets_.size(0));
    draws["shifts"].slice(0, 0, made_up).zero_();  // modes are known only unshifted
  } else {
    // The whole batch shares these points, so that their neighbours are gathered once.
    draws["between"] = random["between"].integers(4 + points.size(1) / kSitesPerPointBetween, between_.indices.size(0));
  }
  return draws;
}

FieldSample FieldSamples::varied(const Tensors& draws) const {
  const Tensor& frames = draws.at("frames");
  const Tensor& points = draws.at("points");
  FieldSample sample = plain(frames, points);
  if (draws.contains("shifts")) {
    // A shifted frame has this frame's readings, at sites that are shifted back.
    const Tensor& shifts = draws.at("shifts");
    sample = {sample.unit - offsets_.index_select(0, shifts).unsqueeze(1), codes_.index({shifts, frames}),
              sample.values};
    add_modes(sample, points, draws);
    return sample;
  }
  const Tensor& extra = draws.at("between");
  const Tensor weights = between_.weights.index_select(0, extra);
  const Tensor around =
      anomalies_.read(frames, between_.indices.index_select(0, extra).view({1, -1})).unflatten(1, weights.sizes());
  const Tensor rows = at::cat({points, (extra + anomalies_.frames().points()).expand({points.size(0), -1})}, 1);
  sample.unit = rows_at(unit_, rows);
  sample.values = at::cat({sample.values, (around * weights.unsqueeze(2)).sum(2)}, 1);
  add_modes(sample, rows, draws);
  return sample;
}

}  // namespace fieldcast::dynamics
