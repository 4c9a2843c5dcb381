#include <numbers>

#include "fieldcast/simulate.h"
#include "simulate/shallow_water_solver.h"
#include "support.h"

namespace fieldcast {
namespace {

constexpr int64_t kLongitudes = 64;
constexpr WaterLayer kInviscid{.rotation = 0.26, .gravity = 20, .depth = 1.5e-3, .hyperviscosity = 0};  // like Earth

Tensor shown_sines() { return GaussLatitudes(kLongitudes / 2).sines.unsqueeze(1).expand({-1, kLongitudes}); }
Tensor no_bump(const ShallowWaterSolver& solver) { return 0 * solver.latitudes() * solver.longitudes(); }
Tensor jet(const ShallowWaterSolver& solver) {
  return 0.045 * (2 * solver.latitudes()).sin().pow(8) * solver.latitudes().cos();
}
double mean_on_sphere(const Tensor& field) {
  return as_number(at::dot(field.mean(1), GaussLatitudes(kLongitudes / 2).weights)) / 2;
}

TEST(ShallowWaterSolver, BalancesASolidRotationAsTheoryDoes) {
  // Williamson's second test: u = U cos θ has ζ = 2 U sin θ and g h = −(Ω U + U²/2)(sin² θ − 1/3).
  const ShallowWaterSolver solver(kInviscid, kLongitudes, 0.2, at::kDouble);
  const Tensor fields = solver.fields(solver.balanced(0.02 * solver.latitudes().cos(), no_bump(solver)));
  const double drop = (kInviscid.rotation * 0.02 + 0.02 * 0.02 / 2) / kInviscid.gravity;
  EXPECT_LT(relative_error(fields[0][0], -drop * (shown_sines().square() - 1. / 3)), 1e-10);
  EXPECT_LT(relative_error(fields[1][0], 0.04 * shown_sines()), 1e-10);
}

TEST(ShallowWaterSolver, KeepsABalancedJetSteady) {
  const ShallowWaterSolver solver(kInviscid, kLongitudes, 0.2, at::kDouble);
  const auto change = [&](const ShallowWaterSolver::State& start) {
    const Tensor before = solver.fields(start);
    const Tensor after = solver.fields(solver.advanced(start, 120));
    return std::max(relative_error(after[0], before[0]), relative_error(after[1], before[1]));
  };
  const ShallowWaterSolver::State start = solver.balanced(jet(solver), no_bump(solver));
  EXPECT_LT(change(start), 1e-9);
  EXPECT_GT(change({start.flow, 0.9 * start.height}), 1e-2);
}

TEST(ShallowWaterSolver, ConservesMassWhileABumpSpreads) {
  const ShallowWaterSolver solver(kInviscid, kLongitudes, 0.2, at::kDouble);
  // 5 sin² θ cos² θ has a mean of 2/3, and the wave has none.
  const Tensor lat = solver.latitudes();
  const Tensor bump = 1e-4 * 5 * (lat.sin() * lat.cos()).square() * (1 + (2 * solver.longitudes()).cos());
  const ShallowWaterSolver::State start = solver.balanced(jet(solver), bump);
  const Tensor height = solver.fields(solver.advanced(start, 100))[0][0];
  EXPECT_GT(relative_error(height, solver.fields(start)[0][0]), 0.1);
  EXPECT_NEAR(mean_on_sphere(height), 1e-4 * 2 / 3, 1e-16);
}

TEST(ShallowWaterSolver, CarriesGravityWavesAtTheirSpeed) {
  // Without rotation, a small harmonic of degree l oscillates at √(g H l (l + 1)).
  WaterLayer still = kInviscid;
  still.rotation = 0;
  const ShallowWaterSolver solver(still, kLongitudes, 0.02, at::kDouble);
  const Tensor wave = 1e-9 * solver.latitudes().cos().pow(3) * (3 * solver.longitudes()).sin();
  const ShallowWaterSolver::State start = solver.balanced(0 * solver.latitudes(), wave);
  const double swing = std::cos(4 * std::sqrt(still.gravity * still.depth * 12));
  EXPECT_LT(relative_error(solver.fields(solver.advanced(start, 200))[0], swing * solver.fields(start)[0]), 1e-4);
}

TEST(ShallowWaterRuns, AreWindowsOfSimulationsThatDependOnlyOnTheSeedAndTheirNumber) {
  Observer silent;
  const Tensor whole = simulate(ShallowWaterRuns{1, 160, 32, 5}, silent).find("height")->values;
  const Tensor windows = simulate(ShallowWaterRuns{2, 40, 32, 5}, silent).find("height")->values;
  ASSERT_EQ(windows.sizes(), (std::vector<int64_t>{8, 40, 8, 16}));
  EXPECT_LT(relative_error(windows.slice(0, 0, 4).flatten(0, 1), whole[0]), 1e-4);
  EXPECT_GT(relative_error(windows.slice(0, 4).flatten(0, 1), whole[0]), 1e-2);
  EXPECT_THAT([&] { simulate(ShallowWaterRuns{1, 161, 32, 5}, silent); }, rejects("1 to 160 frames"));
}

}  // namespace
}  // namespace fieldcast
