#include "baselines/zonal_stencils.h"

#include <array>

#include "data/frames.h"
#include "data/neighbours.h"
#include "data/sphere.h"
#include "ops/kriging.h"

namespace fieldcast::zonal {
namespace {

constexpr int64_t kNeighbours = 22;
constexpr int64_t kKnots = 13;
constexpr double kZonalReach = 3;  // neighbours are sought so much further along a circle of latitude than across it

// Logarithms of inverse lengths, but for the drift (spacings in a lag) and the tilt (longitude per latitude).
enum Parameter : uint8_t { kEast, kNorth, kTime, kGuide, kDrift, kTilt, kSlope, kCurve, kGuideSlope, kNugget };
constexpr std::array kInitial{-1.5F, -0.7F, -2.F, -1.F, 0.F, 0.F, -1.F, -2.F, -2.F, -8.F};

Tensor search_space(const Tensor& positions) {
  const Tensor lat = positions.slice(1, 1);
  return at::cat({on_sphere(positions.slice(1, 0, 1), lat).slice(1, 0, 2) / kZonalReach, lat}, 1);
}

// [Q, 1, parameters]. With a mirror, the south takes the north's, and the tilt turns over at the equator.
Tensor parameters_at(const ZonalKriging::Layout& layout, const Tensor& knots, const Tensor& lat) {
  const bool mirror = !layout.parities.empty();
  const Tensor index = ((mirror ? lat.abs() : lat) - layout.south) / (layout.north - layout.south) * (kKnots - 1);
  const Tensor shares = (1 - (index.clamp(0, kKnots - 1) - at::arange(kKnots)).abs()).clamp_min(0);
  Tensor own = at::mm(shares, knots.to(at::kDouble));
  if (mirror) own = at::where(at::arange(own.size(1)) == kTilt, own * (2 * lat / layout.spacing).tanh(), own);
  return own.unsqueeze(1);
}

// Weights [F, Q, M + 1], with the variance last, for readings that are `absent` [F, Q, M].
Tensor weights_for(const ZonalKriging::Layout& layout, const Tensor& knots, const Stencils& stencils,
                   const Tensor& absent, const Tensor& gaps) {
  const Tensor& positions = stencils.positions;
  const Tensor lat = stencils.queries.slice(1, 1);
  const Tensor parameters = parameters_at(layout, knots, lat);
  const auto scale = [&](Parameter which) { return parameters.select(2, which).exp(); };

  // Each circle of latitude turns back by its drift and tilt. As circles they have no seam, and meet at the poles.
  const Tensor northward = positions.select(2, 1) - lat;
  const Tensor turn = positions.select(2, 0) - stencils.queries.slice(1, 0, 1) -
                      parameters.select(2, kDrift) * layout.spacing * stencils.times -
                      parameters.select(2, kTilt) * northward;
  const Tensor ring = positions.select(2, 1).cos();
  const Tensor east = scale(kEast) / layout.spacing;
  const Tensor north = northward / layout.spacing;
  std::vector<Tensor> offsets{ring * turn.sin() * east, (ring * turn.cos() - lat.cos()) * east, north * scale(kNorth),
                              stencils.times * scale(kTime)};
  std::vector<Tensor> drifts{north * scale(kSlope), north.square() * scale(kCurve)};
  if (gaps.defined()) {
    offsets.push_back(gaps * scale(kGuide));
    drifts.push_back(gaps * scale(kGuideSlope));
  }
  const auto joined = [](const std::vector<Tensor>& parts) {
    return at::stack(at::broadcast_tensors(parts), -1).flatten(0, -3);
  };
  const auto for_each_frame = [&](const Tensor& rows) {
    return gaps.defined() ? rows : rows.repeat({absent.size(0), 1, 1});
  };
  const ops::KrigingSystems systems{for_each_frame(joined(offsets)), for_each_frame(joined(drifts)),
                                    at::where(absent, ops::kAbsentNugget, scale(kNugget) + 1e-6).flatten(0, 1), 1};
  return ops::kriging_weights(systems).unflatten(0, absent.sizes().slice(0, 2));
}

}  // namespace

Tensor initial_knots() { return at::tensor(at::ArrayRef<float>(kInitial)).repeat({kKnots, 1}); }

Stencils Stencils::find(const ZonalKriging::Sheets& sheets, const Tensor& queries, bool mirror, const Tensor& own) {
  std::array<std::vector<Tensor>, 5> parts;
  int64_t before = 0;
  for (const auto& [sites, values, time] : sheets) {
    const Tensor all = mirror ? at::cat({sites, sites * at::tensor({1., -1.}, at::kDouble)}) : sites;
    const Tensor used = uncrowded(on_sphere(all.slice(1, 0, 1), all.slice(1, 1)));
    const Tensor around =
        used.take(nearest(search_space(rows_at(all, used)), search_space(queries), kNeighbours).indices);
    const Tensor sources = around.remainder(sites.size(0));
    const std::array found{rows_at(all, around), before + sources, around >= sites.size(0),
                           own.defined() ? sources == own.unsqueeze(1) : at::zeros_like(sources, at::kBool),
                           at::full({around.size(1)}, time, at::kDouble)};
    for (size_t p = 0; p < parts.size(); ++p) parts.at(p).push_back(found.at(p));
    before += sites.size(0);
  }
  return {queries,          at::cat(parts[0], 1), at::cat(parts[1], 1), at::cat(parts[2], 1), at::cat(parts[3], 1),
          at::cat(parts[4])};
}

Stencils Stencils::rows(const Tensor& chosen) const {
  return {rows_at(queries, chosen),  rows_at(positions, chosen), rows_at(sources, chosen),
          rows_at(mirrored, chosen), rows_at(barred, chosen),    times};
}

Tensor Stencils::read(const ZonalKriging::Layout& layout, int64_t variable, const Tensor& values,
                      const Tensor& cases) const {
  Tensor found = values[variable].take(cases.unsqueeze(2) * values.size(2) + sources);
  if (!layout.parities.empty() && layout.parities[variable] < 0)
    found = at::where(mirrored, 2 * layout.zeros[variable] - found, found);
  return found.masked_fill_(barred, NAN);
}

Tensor joined_values(const ZonalKriging::Sheets& sheets) {
  std::vector<Tensor> all;
  for (const ZonalKriging::Sheet& sheet : sheets) all.push_back(sheet.values.permute({2, 0, 1}));
  return at::cat(all, 2).contiguous();
}

ZonalKriging::Estimates estimate(const ZonalKriging::Layout& layout, const Tensor& knots, const Stencils& stencils,
                                 const Tensor& readings, const Tensor& gaps) {
  const Tensor absent = readings.isnan();
  Tensor weights;
  if (gaps.defined()) {
    // A reading still counts where its guide is missing.
    weights = weights_for(layout, knots, stencils, absent, gaps.nan_to_num(0));
  } else {
    // Frames that lack the same readings share their weights.
    const Tensor kinds = at::empty({absent.size(0)}, at::kLong);
    std::vector<Tensor> firsts;
    for (const Tensor& alike : rows_by_gaps(absent.flatten(1))) {
      kinds.index_fill_(0, alike, std::ssize(firsts));
      firsts.push_back(absent.index({alike[0]}));
    }
    weights = weights_for(layout, knots, stencils, at::stack(firsts), {}).index_select(0, kinds);
  }
  const Tensor values = (weights.slice(2, 0, -1) * readings.nan_to_num(0)).sum(2);
  return {values.masked_fill(absent.all(2), NAN).to(at::kFloat), weights.select(2, -1).to(at::kFloat)};
}

}  // namespace fieldcast::zonal
