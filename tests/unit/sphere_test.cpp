#include "data/sphere.h"

#include <numbers>

#include "baselines/kernel_steps.h"
#include "baselines/zonal_kriging.h"
#include "data/space.h"
#include "marble/field.h"
#include "support.h"

namespace fieldcast {
namespace {

using std::numbers::pi;

Domain at_degrees(const Tensor& points) {
  return {{{"lon", "lon"}, {"lat", "lat"}}, points.to(at::kDouble).view({-1, 2})};
}

TEST(Sphere, MeasuresChordsAcrossTheSeamAndThePole) {
  Observer silent;
  const Space space =
      Space::fit_on_sphere(at_degrees(at::cartesian_prod({at::arange(0, 360, 10), at::arange(-85, 90, 10)})), silent);
  const Tensor places =
      space.places(space.to_unit(at_degrees(at::tensor({355, 0, 5, 0, 20, 85, -160, 85, 0, 60, 90, 60})), ""));
  const Tensor chords = (places.slice(0, 0, {}, 2) - places.slice(0, 1, {}, 2)).norm(2, 1) / space.sphere.radius;
  const double ten_degrees = 2 * std::sin(pi / 36);
  EXPECT_LT(relative_error(chords, at::tensor({ten_degrees, ten_degrees, std::sqrt(0.5)}, at::kDouble)), 1e-12);
}

TEST(Sphere, ThinsOnlyRepeatsAndTheCirclesNearAPole) {
  const Tensor grid =
      at::cartesian_prod({at::arange(0., 361, 2), at::tensor({0.F, 50.F, 86.F, 88.F, 90.F})}).to(at::kDouble);
  const Tensor kept = rows_at(grid, uncrowded(on_sphere(grid.slice(1, 0, 1).deg2rad(), grid.slice(1, 1).deg2rad())));
  // At 88 degrees, a circle is 12.6 degrees of latitude long, and half a row's distance is 1.
  const Tensor counts = std::get<2>(at::_unique2(kept.select(1, 1), true, false, true));
  EXPECT_THAT(to_vector<int64_t>(counts), testing::ElementsAre(180, 180, 26, 13, 1));
}

TEST(Sphere, GivesThePublishedFieldUnitVectorsAndOpenGrids) {
  const marble::FieldShape shape{.axes = {{8}, {16}}, .globe = {1, {0, -90}, {360, 180}, -90, 90, false}};
  const ops::Points points =
      marble::Field(shape, Random(0)).locate(at::tensor({0.25F, 2.F / 3, 1.F, 1.F}).view({2, 2}));
  EXPECT_LT(relative_error(points.inputs[0], at::tensor({0., std::sqrt(0.75), 0.5, 0., 0., 1.}).view({2, 3})), 1e-6);
  EXPECT_LT(relative_error((points.nodes * points.shares).sum(2)[0], at::tensor({1.75 * 16 + 10, 127.})), 1e-6);
}

// [F, 3, N, 2] with a lag of 1: waves on a jet that drift east, and a sharp function of them that is odd in latitude.
Tensor jets(const Tensor& positions, int64_t frames, bool mirrored) {
  const Tensor lat = positions.select(1, 1);
  const Tensor lon = positions.select(1, 0) - 0.1 * at::arange(3).unsqueeze(1);
  const Tensor phases = Random(1).uniform({2, frames, 1, 1}, pi) + (mirrored ? 0 * lat : 2 * lat.sign());
  const Tensor height =
      (2 * lat).cos() + 0.2 * (2 * lat).sin().square() * ((4 * lon + phases[0]).sin() + (3 * lon + phases[1]).sin());
  return at::stack({5 * height, lat.sin() * (12 * height).sin()}, 3).to(at::kFloat);
}

Tensor strewn(int64_t count, uint64_t seed) {
  const Tensor unit = Random(seed).uniform({count, 2}, 1).to(at::kDouble);
  return at::stack({unit.select(1, 0) * pi, unit.select(1, 1).asin()}, 1);
}

Tensor as_places(const Tensor& positions) { return on_sphere(positions.slice(1, 0, 1), positions.slice(1, 1)); }

ZonalKriging::Sheets sheets_of(const Tensor& sites, const Tensor& values) {
  return {{sites, values.select(1, 1)}, {sites, values.select(1, 0), -1}, {sites, values.select(1, 2), 1}};
}

std::optional<ZonalKriging> learned(const Tensor& sites, const Tensor& values) {
  const ZonalKriging::Layout layout{.spacing = 0.2, .south = -1.5, .north = 1.5, .lag = 1, .zeros = {0, 0}};
  return ZonalKriging::fit(sheets_of(sites, values), layout, Kriging::fit(as_places(sites), values.select(1, 1), true),
                           40, Random(0));
}

TEST(ZonalKriging, FindsMirrorAndGuideAndBeatsPlainKrigingAtNewPoints) {
  const Tensor sites = strewn(300, 2);
  const Tensor queries = strewn(200, 3);
  const Tensor values = jets(sites, 12, true);
  const ZonalKriging kriging = learned(sites, values).value_or(ZonalKriging());
  ASSERT_THAT(kriging.layout.parities, testing::ElementsAre(1, -1));
  EXPECT_THAT(kriging.layout.guides, testing::ElementsAre(-1, 0));
  const auto error = [&](const Tensor& found) {
    return as_number((found - jets(queries, 12, true).select(1, 1)).square().mean());
  };
  const Tensor now = values.select(1, 1);
  const Tensor plain = Kriging::fit(as_places(sites), now, true).interpolate(as_places(sites), now, as_places(queries));
  EXPECT_LT(error(kriging.interpolate(sheets_of(sites, values), queries).values), error(plain) / 5);

  const Tensor around = at::tensor({0., pi / 2, 2., pi / 2, pi, 0.6, -pi, 0.6}, at::kDouble).view({4, 2});
  const Tensor found = kriging.interpolate(sheets_of(sites, values), around).values;
  EXPECT_LT(relative_error(found.slice(1, 0, {}, 2), found.slice(1, 1, {}, 2)), 1e-5);
}

TEST(ZonalKriging, ClaimsNoMirrorOrGainThatIsNotThere) {
  const Tensor sites = strewn(300, 2);
  EXPECT_TRUE(learned(sites, jets(sites, 12, false)).value_or(ZonalKriging()).layout.parities.empty());
  EXPECT_FALSE(learned(sites, Random(4).normal({12, 3, 300, 2})).has_value());
}

TEST(KernelSteps, FollowAMapThatNoLinearStepCan) {
  // Points on circles turn faster the further out they are.
  const auto windows = [](int64_t count, int64_t steps, uint64_t seed) {
    const Tensor radius = Random(seed)["radius"].uniform({count, 1}, 0.25) + 0.75;
    const Tensor angle = Random(seed)["angle"].uniform({count, 1}, pi) + radius * at::arange(steps + 1);
    const Tensor states = at::view_as_real(at::polar(radius.expand_as(angle), angle));
    return CodeWindows{states.slice(1, 0, 1), states.slice(1, 1)};
  };
  const CodeWindows training = windows(300, 1, 0);
  const CodeWindows test = windows(20, 10, 2);
  const auto error = [&](const Autoregression& model) {
    return test.error_of(model.forecast(test.history, test.leads()));
  };
  EXPECT_LT(error(fit_kernel_steps(training, select_kernel_shape(training, windows(20, 10, 1)).first)), 1e-5);
  EXPECT_GT(error(Autoregression::fit(training, 2, 1e-8)), 0.05);
}

}  // namespace
}  // namespace fieldcast
