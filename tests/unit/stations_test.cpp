#include <numbers>

#include "base/random.h"
#include "baselines/site_kriging.h"
#include "data/stations/series.h"
#include "fieldcast/simulate.h"
#include "fieldcast/stations.h"
#include "jobs/stations/distribution.h"
#include "jobs/stations/lessons.h"
#include "ops/kriging.h"
#include "support.h"

namespace fieldcast::stations {
namespace {

Tensor normal(int64_t key, at::IntArrayRef shape) { return Random(key).normal(shape).to(at::kDouble); }

TEST(SiteKriging, KernelMatchesItsDefinitionOnRaggedSizes) {
  for (const auto& [queries, sites] : {std::pair(1, 1), std::pair(13, 7), std::pair(70, 16)}) {
    const ops::KrigingSystems systems{normal(0, {queries, sites, 4}), normal(1, {queries, sites, 3}),
                                      normal(2, {queries, sites}).exp() / 50, 0.6};
    if (sites > 1) systems.nuggets.select(1, -1).fill_(ops::kAbsentNugget);
    const Tensor weights = ops::kriging_weights(systems);
    EXPECT_LT(relative_error(weights, ops::plain::kriging_weights(systems)), 1e-10);
    EXPECT_LT(relative_error(weights.slice(1, 0, sites).sum(1), at::ones({queries})), 1e-12);
  }
}

TEST(SiteKriging, KernelMatchesItsDefinitionForTheSmootherCovariances) {
  for (const bool multiquadric : {false, true}) {
    const ops::KrigingSystems systems{normal(0, {13, 32, 4}) / 3,
                                      normal(1, {13, 32, 0}),
                                      at::full({13, 32}, 1e-6, at::kDouble),
                                      1,
                                      1. / 3,
                                      multiquadric};
    EXPECT_LT(relative_error(ops::kriging_weights(systems), ops::plain::kriging_weights(systems)), 1e-8);
  }
}

TEST(SiteKriging, TwoSitesGiveTheTextbookWeightsAndVariance) {
  const Tensor offsets = at::tensor({-1., 1.}, at::kDouble).view({1, 2, 1});
  const Tensor solved = ops::kriging_weights({offsets, 0 * offsets, at::full({1, 2}, 0.1, at::kDouble), 0});
  const double variance = 1 - 2 * std::exp(-1) + (1.1 + std::exp(-2)) / 2;
  EXPECT_LT(relative_error(solved[0], at::tensor({0.5, 0.5, variance}, at::kDouble)), 1e-12);
}

TEST(SiteKriging, ADriftCarriesACovariateBeyondTheNeighbours) {
  const Sites sites{{}, false, normal(0, {30, 2}) * 1e4 + 5e6, {"elevation"}, normal(1, {30, 1})};
  const Geometry geometry = Geometry::fit(sites);
  const Places places = geometry.place(sites, "sites");
  const Places summit = geometry.place(at::full({1, 2}, 5e6, at::kDouble), at::full({1, 1}, 8, at::kDouble), {});
  const Stencils stencils =
      Stencils::find({places.points, at::arange(30)}, places, summit, at::ones({1, 30}, at::kBool),
                     at::zeros({1}, at::kLong), at::full({1}, -1, at::kLong), 16);
  const Tensor weights = Covariance{.covariate_drift = 30}.solve(stencils).weights;
  EXPECT_NEAR(as_number((weights * stencils.gather(-6.5 * sites.covariates.select(1, 0))).sum()), -52, 0.05);
}

TEST(PointIndex, FindsTheNearestUsablePoints) {
  const Tensor points = normal(0, {200, 3});
  const Tensor usable = normal(1, {200}) > 0.5;
  const PointIndex index(points, at::arange(200));
  const int64_t own = indices_where(usable)[0].item<int64_t>();
  std::vector<int64_t> found(9);
  ASSERT_EQ(index.find(points[own].const_data_ptr<double>(), usable.const_data_ptr<bool>(), own, found), 9);
  EXPECT_EQ(found,
            to_vector<int64_t>((points - points[own]).norm(2, 1).masked_fill(~usable, 1e9).argsort().slice(0, 1, 10)));
}

TEST(Geometry, HasNoSeamAtTheDateLine) {
  const auto distances = [](double east) {
    const Tensor lon = (at::tensor({-2., -1., 0.5, 3.}, at::kDouble) + east + 180).remainder(360) - 180;
    const Sites sites{{},
                      true,
                      at::stack({lon, at::tensor({50., 52., 51., 49.}, at::kDouble)}, 1),
                      {},
                      at::zeros({4, 0}, at::kDouble)};
    const Geometry geometry = Geometry::fit(sites);
    return at::cat({geometry.place(sites, "").points, geometry.to_chart(sites.positions, at::ones({2}, at::kDouble))},
                   1);
  };
  EXPECT_LT(relative_error(distances(180), distances(0)), 1e-10);
}

TEST(Series, AveragesWindowsThatEndAtTheTimeAskedFor) {
  const Readings readings{"",
                          {{"a"}},
                          {{""}, true, at::zeros({1, 2})},
                          at::zeros({5}, at::kInt),
                          at::zeros({5}, at::kInt),
                          at::tensor({0, 10, 20, 45, 50}, at::kLong),
                          at::tensor({1., 2., 4., 8., 16.}, at::kDouble)};
  const Series series(readings, readings.value);
  std::array<float, 5> means{};
  series.means(0, 49, 10, kWindows, means.data());
  EXPECT_THAT(means, testing::ElementsAre(8, testing::IsNan(), 4, 3.75, 3.75));
  EXPECT_EQ(series.during(0, 50, 10), 12);
  EXPECT_EQ(series.latest(0, 44), 4);
  EXPECT_THAT(series.latest(0, -1), testing::IsNan());
  EXPECT_EQ(usual_step(readings), 10);
}

TEST(Distributions, MatchTheNormalFormulas) {
  const Distributions normal{at::ones({1}), 1 + 2 * normal_scores().unsqueeze(0), at::full({1}, -1e30), 1e30};
  EXPECT_NEAR(as_number(normal.at_levels({0.975})), 1 + 2 * 1.959964, 1e-4);
  EXPECT_NEAR(as_number(normal.deviations()), 2, 0.01);
  EXPECT_NEAR(as_number(normal.chances_above(3)), 0.158655, 1e-4);
  EXPECT_NEAR(as_number(normal.scores(at::ones({1}))), 2 * (std::numbers::sqrt2 - 1) * std::numbers::inv_sqrtpi, 0.01);
  EXPECT_LT(relative_error(widened(3 * normal_scores(), at::full({}, 4.)), 5 * normal_scores()), 1e-6);
}

TEST(Distributions, PutWhatIsCutOffOnTheBound) {
  const Distributions rain{at::zeros({1}), normal_scores().unsqueeze(0) - 1, at::zeros({1}), 1e30};
  EXPECT_EQ(as_number(rain.at_levels({0.8})), 0);
  EXPECT_NEAR(as_number(rain.chances_above(0)), 0.158655, 1e-4);
  EXPECT_EQ(as_number(rain.chances_above(-0.1)), 1);
}

// Readings that are pure noise cannot be told from a lesson's evidence, unless the lesson gives them away.
TEST(Lessons, NeverShowWhatTheyAskFor) {
  Observer silent;
  Readings readings = to_readings({simulate(SensorNetwork{.stations = 30, .frames = 400}, silent)}, {}, silent);
  readings.value = normal(7, readings.value.sizes());
  Survey start{readings.variables, Geometry::fit(readings.sites), Cadence::fit(readings, 0), 2};
  start.rings = 1;
  const Survey survey = survey_readings(start, readings, stations_settings(), 200);
  const Record record(survey, readings);
  const Surroundings surroundings(survey, record);
  const Lesson lesson =
      Lessons(survey, record, surroundings, 0, survey.last_time, 6).draw(Random(0), 0, 3000, {0.2, 0.1, 0.05});
  for (const Tensor& kind :
       {lesson.evidence.situations.select(1, 0) == kGap, lesson.evidence.situations.select(1, 0) == kNew,
        lesson.evidence.situations.select(1, 0) == kRead}) {
    const Tensor rows = indices_where(kind & lesson.anomalies.select(1, 0).isfinite());
    ASSERT_GT(rows.numel(), 300);
    const Tensor table =
        at::cat({rows_at(lesson.anomalies.slice(1, 0, 1), rows), rows_at(lesson.evidence.features, rows)}, 1);
    const double strongest = as_number(table.t().corrcoef()[0].slice(0, 1).nan_to_num().abs().max());
    EXPECT_LT(strongest, 0.04 + 4 / std::sqrt(rows.numel()));
  }
}

}  // namespace
}  // namespace fieldcast::stations
