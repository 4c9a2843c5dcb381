#include "data/stations/places.h"

#include <numbers>

#include "base/check.h"
#include "base/random.h"
#include "data/neighbours.h"

namespace fieldcast {
namespace {

constexpr double kRadian = std::numbers::pi / 180;

Tensor doubles(at::ArrayRef<double> values) { return at::tensor(values, at::kDouble); }

// [S, 3, 3]: east, north and up, in the Earth's frame.
Tensor compass(const Tensor& positions) {
  const Tensor lon = positions.select(1, 0) * kRadian;
  const Tensor lat = positions.select(1, 1) * kRadian;
  const Tensor sin_lon = lon.sin();
  const Tensor cos_lon = lon.cos();
  const Tensor sin_lat = lat.sin();
  const Tensor cos_lat = lat.cos();
  return at::stack({-sin_lon, cos_lon, at::zeros_like(lon), -sin_lat * cos_lon, -sin_lat * sin_lon, cos_lat,
                    cos_lat * cos_lon, cos_lat * sin_lon, sin_lat},
                   1)
      .view({-1, 3, 3});
}

double east_shrinkage(double latitude) { return std::max(std::cos(latitude * kRadian), 0.1); }

}  // namespace

Places Places::select(const Tensor& rows) const {
  return {positions.index_select(0, rows), points.index_select(0, rows), bearings.index_select(0, rows),
          covariates.index_select(0, rows), names.index_select(0, rows)};
}

Tensor name_digests(const std::vector<std::string>& stations) {
  std::vector<int64_t> digests;
  for (const std::string& name : stations)
    digests.push_back(name.empty() ? 0 : static_cast<int64_t>(digest(name) | 1U));
  return at::tensor(digests, at::kLong);
}

Geometry Geometry::fit(const Sites& sites) {
  Geometry geometry{.geographic = sites.geographic, .covariate_names = sites.covariate_names};
  const Tensor distinct = std::get<0>(at::unique_dim(sites.positions, 0));
  const Tensor x = distinct.select(1, 0);
  geometry.centre = {sites.geographic
                         ? as_number(at::atan2((x * kRadian).sin().sum(), (x * kRadian).cos().sum())) / kRadian
                         : as_number(x.mean()),
                     as_number(distinct.select(1, 1).mean())};
  geometry.covariate_means = to_vector<double>(sites.covariates.mean(0));
  const Tensor spreads = (sites.covariates - sites.covariates.mean(0)).square().mean(0).sqrt();
  geometry.covariate_spreads = to_vector<double>(spreads.masked_fill(spreads == 0, 1));

  const Tensor points = geometry.place(distinct, sites.covariates.narrow(0, 0, 1), {}).points;
  if (distinct.size(0) > 1) {
    const Tensor outermost = points[(points - points.mean(0)).norm(2, 1).argmax()];
    geometry.extent = as_number((points - outermost).norm(2, 1).max());
    geometry.spacing = as_number(nearest(points, points, 3).distances.select(1, -1).median()) / geometry.extent;
  } else {
    geometry.extent = sites.geographic ? 0.01 : 1;
  }
  const Tensor chart = geometry.to_chart(distinct, at::zeros({2}, at::kDouble));
  std::ranges::copy(to_vector<double>(at::cat({chart.amin(0), chart.amax(0)})), geometry.box.begin());
  return geometry;
}

Places Geometry::place(const Tensor& positions, const Tensor& covariates, const Tensor& names) const {
  Places places{
      positions, {}, {}, ((covariates - doubles(covariate_means)) / doubles(covariate_spreads)).contiguous(), names};
  if (geographic) {
    places.bearings = at::matmul(compass(positions), compass(doubles(centre).unsqueeze(0))[0].t());
    places.points = ((places.bearings.select(1, 2) - doubles({0, 0, 1})) / extent).contiguous();
  } else {
    places.bearings = at::eye(3, at::kDouble).repeat({positions.size(0), 1, 1});
    places.points = at::constant_pad_nd((positions - doubles(centre)) / extent, {0, 1}).contiguous();
  }
  return places;
}

Places Geometry::place(const Sites& sites, const std::string& source) const {
  if (sites.geographic != geographic) {
    reject("{} has positions as {}, and the model was fitted on {}", source,
           sites.geographic ? "lon and lat" : "x and y", geographic ? "lon and lat" : "x and y");
  }
  std::vector<int64_t> columns;
  for (const std::string& name : covariate_names) {
    const auto found = std::ranges::find(sites.covariate_names, name);
    if (found == sites.covariate_names.end()) reject("{} lacks the covariate {}, which the model needs", source, name);
    columns.push_back(found - sites.covariate_names.begin());
  }
  return place(sites.positions, sites.covariates.index_select(1, at::tensor(columns, at::kLong)),
               sites.stations.empty() ? at::zeros({sites.count()}, at::kLong) : name_digests(sites.stations));
}

Tensor Geometry::to_chart(const Tensor& positions, const Tensor& steps) const {
  const Tensor from_centre = positions - doubles(centre);
  if (!geographic) return from_centre / extent + steps;
  const Tensor shrinkage = (positions.select(-1, 1) * kRadian).cos().clamp_min(0.1);
  const Tensor lon = from_centre.select(-1, 0) + steps.select(-1, 0) * (extent / kRadian) / shrinkage;
  return at::stack({((lon + 180).remainder(360) - 180) * (kRadian * east_shrinkage(centre[1]) / extent),
                    from_centre.select(-1, 1) * (kRadian / extent) + steps.select(-1, 1)},
                   -1);
}

Tensor Geometry::from_chart(const Tensor& chart) const {
  const Tensor factors = geographic ? doubles({1 / east_shrinkage(centre[1]), 1}) / kRadian : doubles({1, 1});
  return chart * extent * factors + doubles(centre);
}

}  // namespace fieldcast
