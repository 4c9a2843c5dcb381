#include "jobs/dynamics/field_samples.h"

#include <algorithm>

#include "data/neighbours.h"

namespace fieldcast::dynamics {
namespace {

constexpr int64_t kFramesPerCodeEntry = 24;  // with fewer, the field could learn the frames by heart
constexpr int64_t kSitesPerPointBetween = 6;

// Random points in small triangles of sites. They fill the domain as the sites do, and stay out of its holes.
Tensor points_between(const Survey& survey, int64_t count, const Random& random) {
  const Sites& sites = survey.sites;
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
    : anomalies_(anomalies),
      table_(table),
      offsets_(symmetry.offsets.to(at::kFloat)),
      unit_(work.survey.sites.unit.to(at::kFloat)) {
  if (symmetry.count() > 1) return;
  // Left to itself, a field that fits its sites well may ripple between them.
  const Survey& survey = work.survey;
  const int64_t count =
      std::min(std::max<int64_t>(4 * survey.sites.count(), 512), work.affordable(0.003, 1e6, 1024, 16384));
  const Tensor between = points_between(survey, count, work.random["between"]);
  between_ = survey.kriging.stencils(survey.sites.places, survey.space.places(between));
  unit_ = at::cat({unit_, between.to(at::kFloat)});

  const Components& basis = table.stored.basis;
  if (table.curved || count_true(work.split.training) >= kFramesPerCodeEntry * basis.rank()) return;
  const Tensor at_sites = (basis.modes / table.stored.gain).view({survey.sites.count(), -1});
  const Tensor kriged =
      std::get<0>(at::embedding_bag(at_sites, between_.indices.flatten(), at::arange(count) * between_.indices.size(1),
                                    false, 0, false, between_.weights.flatten()));
  modes_ = at::cat({at_sites, kriged}).unflatten(1, {-1, basis.rank()});
}

FieldSample FieldSamples::plain(const Tensor& frames, const Tensor& points) const {
  return {rows_at(unit_, points), table_.codes[0].index_select(0, frames), anomalies_.read(frames, points)};
}

// Frames are linear in their components, so adding modes to one makes another. The weak modes are raised, because
// later frames often have more of them than a few earlier ones do.
void FieldSamples::add_modes(FieldSample& sample, const Tensor& rows, const Random& random) const {
  const Tensor more = random.normal(sample.codes.sizes()) * (0.5 * table_.stored.prior.variances.pow(0.25));
  const Tensor there = rows_at(modes_, rows).flatten(1, 2);
  sample.codes.add_(more);
  sample.values.add_((there.size(0) == 1 ? at::mm(more, there[0].t()) : at::bmm(there, more.unsqueeze(2)))
                         .view(sample.values.sizes()));
}

FieldSample FieldSamples::varied(const Tensor& frames, const Tensor& points, const Random& random) const {
  FieldSample sample = plain(frames, points);
  if (offsets_.size(0) > 1) {
    // A shifted frame has this frame's readings, at sites that are shifted back.
    const Tensor shifts = random["shifts"].integers(frames.size(0), offsets_.size(0));
    return {sample.unit - offsets_.index_select(0, shifts).unsqueeze(1), table_.codes.index({shifts, frames}),
            sample.values};
  }
  // The whole batch shares these points, so that their neighbours are gathered once.
  const Tensor extra = random["between"].integers(4 + points.size(1) / kSitesPerPointBetween, between_.indices.size(0));
  const Tensor weights = between_.weights.index_select(0, extra);
  const Tensor around =
      anomalies_.read(frames, between_.indices.index_select(0, extra).view({1, -1})).unflatten(1, weights.sizes());
  const Tensor rows = at::cat({points, (extra + anomalies_.frames().points()).expand({points.size(0), -1})}, 1);
  sample.unit = rows_at(unit_, rows);
  sample.values = at::cat({sample.values, (around * weights.unsqueeze(2)).sum(2)}, 1);
  if (modes_.defined()) add_modes(sample, rows, random["modes"]);
  return sample;
}

}  // namespace fieldcast::dynamics
