#include "fieldcast/simulate.h"

#include <numbers>

#include "simulate/vorticity_solver.h"
#include "support.h"

namespace fieldcast {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr int64_t kSize = 32;

Tensor angles_x() { return (at::arange(kSize, at::kDouble) * (kTurn / kSize)).unsqueeze(1).expand({kSize, kSize}); }
Tensor angles_y() { return angles_x().t(); }

TEST(VorticitySolver, MatchesAForcedTaylorGreenVortex) {
  // One wavenumber does not advect itself, so its amplitude relaxes towards forcing / (ν k²).
  const Tensor mode = angles_x().sin() * angles_y().sin();
  const double decay = 0.01 * 2 * kTurn * kTurn;
  const double amplitude = 0.3 / decay + (2 - 0.3 / decay) * std::exp(-decay * 1.5);
  EXPECT_LT(
      relative_error(VorticitySolver(0.3 * mode, 0.01).advanced(2 * mode.unsqueeze(0), 1.5, 100)[0], amplitude * mode),
      1e-9);
}

TEST(VorticitySolver, HoldsASteadyFlowInWhichAdvectionMatters) {
  // For w = sin X + cos 2Y: u = −sin 2Y / (4π), v = −cos X / (2π), and u·∇w = 1.5 cos X sin 2Y.
  const Tensor w = angles_x().sin() + (2 * angles_y()).cos();
  const Tensor diffusion = -1e-3 * kTurn * kTurn * (angles_x().sin() + 4 * (2 * angles_y()).cos());
  const Tensor advection = 1.5 * angles_x().cos() * (2 * angles_y()).sin();
  EXPECT_LT(relative_error(VorticitySolver(advection - diffusion, 1e-3).advanced(w.unsqueeze(0), 1, 100)[0], w), 1e-9);
}

TEST(VorticitySolver, ConvergesAtFourthOrder) {
  const Tensor w = 3 * (angles_x().sin() + (angles_x() + 2 * angles_y()).cos() + (3 * angles_y()).sin()).unsqueeze(0);
  const VorticitySolver solver(0.1 * (angles_x() + angles_y()).sin(), 1e-3);
  const Tensor reference = solver.advanced(w, 1, 640);
  const auto error = [&](int64_t steps) { return relative_error(solver.advanced(w, 1, steps), reference); };
  EXPECT_NEAR(std::log2(error(40) / error(80)), 4, 0.15);
}

TEST(NavierStokesRuns, StartWithThePublishedSpread) {
  Observer silent;
  const Dataset data = simulate({.runs = 400, .frames = 1, .burn_in = 0}, silent);
  EXPECT_NEAR(as_number(data.find("vorticity")->values.std()), 0.185, 0.006);
}

TEST(NavierStokesRuns, DependOnlyOnTheSeedAndTheirNumber) {
  Observer silent;
  const auto first_run = [&](int64_t runs, uint64_t seed) {
    return simulate({.runs = runs, .frames = 2, .resolution = 16, .burn_in = 2, .seed = seed}, silent)
        .find("vorticity")
        ->values[0];
  };
  EXPECT_LT(relative_error(first_run(1, 5), first_run(7, 5)), 1e-5);
  EXPECT_GT(relative_error(first_run(1, 5), first_run(1, 6)), 0.1);
}

}  // namespace
}  // namespace fieldcast
