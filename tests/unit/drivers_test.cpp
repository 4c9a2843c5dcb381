#include "base/random.h"
#include "baselines/autoregression.h"
#include "data/point_weights.h"
#include "data/timeline.h"
#include "fieldcast/simulate.h"
#include "marble/latent_ode.h"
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

TEST(Timeline, InterpolatesAQuinticAndBridgesNoHole) {
  const Tensor times = at::tensor({0., 0.7, 1.1, 1.1001, 2.3, 2.9, 4., 4.6, 30., 30.5}, at::kDouble);
  const Timeline timeline(at::ones({1, 10}, at::kBool), times.unsqueeze(0), 1);
  const Tensor values = (times - 1).pow(5).view({-1, 1, 1});
  const Stencil stencil = timeline.at(0, 2);
  EXPECT_NEAR(as_number(stencil.applied(rows_at(values, at::tensor(stencil.frames)))), 1, 1e-9);
  EXPECT_THAT(to_vector<int64_t>(indices_where(timeline.reached()[0])), testing::ElementsAre(0, 1, 2, 3, 4, 30));
  EXPECT_THAT(timeline.before(5, 1).frames,
              testing::AllOf(testing::SizeIs(testing::Gt(2)), testing::Each(testing::Le(5))));
  EXPECT_FALSE(timeline.can_start(9, 2));
}

TEST(Autoregression, FindsARateThatADriveSets) {
  const Tensor drives = Random(0).uniform({200, 1, 2}, 1);
  const Tensor states = Random(1).normal({200, 1, 1});
  const CodeWindows steps{states, (0.7 + 0.2 * drives.narrow(2, 0, 1)) * states + drives.narrow(2, 1, 1), drives};
  const Autoregression model = Autoregression::select(steps, steps, {1}, {{2}, {2, 1}});
  const Tensor planned = at::tensor({1.F, 0.F, -1.F, 2.F}).view({1, 2, 2});
  EXPECT_LT(relative_error(model.forecast(at::ones({1, 1, 1}), {1, 2}, planned).flatten(), at::tensor({0.9, 2.45})),
            1e-4);
}

TEST(LatentOde, ImitatesADrivenLinearMap) {
  const Coupling coupling{3, 2, 1};
  marble::LatentOde ode({marble::Velocity::kQuadratic, marble::RungeKutta::kClassical, 4, 8, 2, 3, 1, coupling},
                        Random(0));
  const Autoregression linear{0.3 * Random(1).normal({8 + coupling.size(8) + 1, 4}), 0, 1e3, coupling};
  ode.imitate(linear.map);
  const Tensor history = Random(2).normal({5, 2, 4});
  const Tensor drives = Random(3).normal({5, 1, 3});
  EXPECT_LT(
      relative_error(ode.advance(history, 1, drives.squeeze(1)), linear.forecast(history, {1}, drives).squeeze(1)),
      1e-4);
}

TEST(NavierStokesRuns, OverARangeEachHaveTheirOwnViscosity) {
  Observer silent;
  const Dataset range =
      simulate({.runs = 3, .frames = 2, .resolution = 16, .highest_viscosity = 0.02, .burn_in = 2}, silent);
  const Tensor viscosities = range.find("viscosity")->values;
  EXPECT_EQ(count_true((viscosities > 1e-3) & (viscosities < 0.02)), 3);
  const Dataset one = simulate(
      {.runs = 3, .frames = 2, .resolution = 16, .viscosity = as_number(viscosities[2]), .burn_in = 2}, silent);
  EXPECT_LT(relative_error(range.find("vorticity")->values[2], one.find("vorticity")->values[2]), 1e-5);
  EXPECT_GT(relative_error(range.find("vorticity")->values[1], one.find("vorticity")->values[1]), 1e-2);
}

}  // namespace
}  // namespace fieldcast
