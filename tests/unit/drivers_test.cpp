#include "base/random.h"
#include "data/point_weights.h"
#include "support.h"

namespace fieldcast {
namespace {

// As a list of points, with longitude changing fastest.
Domain globe(const std::vector<double>& longitudes, const std::vector<double>& latitudes) {
  const Tensor points = at::cartesian_prod({at::tensor(latitudes, at::kDouble), at::tensor(longitudes, at::kDouble)});
  return {{{"lat", "lat"}, {"lon", "lon"}}, points, {{"point", points.size(0)}}};
}

TEST(PointWeights, AreTheAreasOfCellsWithCapsAtThePoles) {
  // The bands' edges are at 90, 60, 15, -45 and -90 degrees.
  const Tensor bands = -at::tensor({90., 60., 15., -45., -90.}, at::kDouble).deg2rad().sin().diff() / 2;
  const Tensor shares = point_weights(globe({0, 120, 240, 360}, {90, 30, 0, -90})).view({4, 4}) / 16;
  EXPECT_LT(relative_error(shares, at::outer(bands, at::tensor({1., 2., 2., 1.}, at::kDouble) / 6)), 1e-12);
}

TEST(PointWeights, FollowARegionAcrossTheSeam) {
  EXPECT_LT(relative_error(point_weights(globe({350, 0, 30}, {5})), at::tensor({0.5, 1., 1.5})), 1e-12);
}

TEST(PointWeights, OfATurnedGridAreThoseOfItsOwnLatitudes) {
  const Tensor own = at::cartesian_prod({at::arange(40, 60, at::kDouble), at::arange(30, at::kDouble)}).deg2rad();
  const Tensor lat = own.select(1, 0);
  const Tensor lon = own.select(1, 1);
  const Tensor turned = at::stack({(lat.cos() * lon.cos()).asin(), at::atan2(lat.sin(), lat.cos() * lon.sin())}, 1);
  const Domain domain{{{"lat", "lat"}, {"lon", "lon"}}, turned.rad2deg(), {{"j", 20}, {"i", 30}}};
  EXPECT_LT(relative_error(point_weights(domain), lat.cos() / lat.cos().mean()), 1e-3);
}

TEST(PointWeights, OfScatteredPointsNeedSizes) {
  Domain domain{{{"lat", "lat"}, {"lon", "lon"}}, Random(0).uniform({3, 2}, 50).to(at::kDouble), {{"point", 3}}};
  EXPECT_FALSE(point_weights(domain).defined());
  domain.sizes = at::tensor({2., 4., 6.}, at::kDouble);
  EXPECT_THAT(to_vector<double>(point_weights(domain)), testing::ElementsAre(0.5, 1, 1.5));
}

}  // namespace
}  // namespace fieldcast
