#include <ATen/Parallel.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/memory.h"
#include "base/random.h"
#include "fieldcast/simulate.h"
#include "simulate/vorticity_solver.h"

namespace fieldcast {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr int64_t kStepsPerLevel = 8;  // per time unit; runs of similar speed then share their steps
constexpr int64_t kPointsPerBatch = 1 << 15;

// A Gaussian field with the covariance 7³ (−Δ + 49)^−2.5.
Tensor random_start(int64_t n, const Random& random) {
  const Tensor k = at::fft_fftfreq(n, 1 / static_cast<double>(n), at::kFloat) * kTurn;
  const Tensor deviations = std::pow(7, 1.5) * (k.square().unsqueeze(1) + k.square() + 49).pow(-1.25);
  deviations[0][0].zero_();
  return at::real(at::fft_ifft2(deviations * at::view_as_complex(random.normal({n, n, 2})), {}, {-2, -1}, "forward"));
}

// Even in the logarithm, so that each decade of a wide range gets its share.
Tensor viscosities_of(const NavierStokesRuns& request) {
  const double ratio = request.highest_viscosity.value_or(request.viscosity) / request.viscosity;
  std::vector<double> viscosities(request.runs);
  for (int64_t run = 0; run < request.runs; ++run)
    viscosities[run] = request.viscosity * std::pow(ratio, Random(request.seed)["viscosity"].unit(run));
  return at::tensor(viscosities, at::kDouble);
}

// Each run takes the steps that its own speed needs, so that it does not depend on its companions.
void advance(const VorticitySolver& solver, const Tensor& vorticity, const Tensor& viscosities, double duration) {
  const Tensor levels = (1 / (solver.stable_steps(vorticity) * kStepsPerLevel)).ceil().clamp_min(2);
  TORCH_CHECK(count_true(levels < 1e5) == levels.numel(), "the simulation diverged");
  for (const double level : to_vector<double>(std::get<0>(at::_unique(levels)))) {
    const Tensor runs = indices_where(levels == level);
    const int64_t steps = std::llround(std::ceil(level * kStepsPerLevel * duration));
    vorticity.index_copy_(
        0, runs, solver.advanced(vorticity.index_select(0, runs), duration, steps, viscosities.index_select(0, runs)));
  }
}

void simulate_batch(const NavierStokesRuns& request, const VorticitySolver& solver, int64_t first,
                    const Tensor& viscosities, const Tensor& frames) {
  std::vector<Tensor> starts(frames.size(0));
  for (int64_t run = 0; run < frames.size(0); ++run) {
    starts[run] = random_start(request.resolution, Random(request.seed)["navier-stokes"][first + run]);
  }
  const Tensor vorticity = at::stack(starts);
  for (int64_t unit = 0; static_cast<double>(unit) < request.burn_in; ++unit) {
    advance(solver, vorticity, viscosities, std::min(request.burn_in - static_cast<double>(unit), 1.));
  }
  for (int64_t t = 0; t < request.frames; ++t) {
    if (t > 0) advance(solver, vorticity, viscosities, 1);
    frames.select(1, t).copy_(vorticity.mT());
  }
}

}  // namespace

Dataset simulate(const NavierStokesRuns& request, Observer& observer) {
  const int64_t n = request.resolution;
  if (request.runs < 1 || request.frames < 1 || n < 8 || !(request.viscosity > 0) || !(request.burn_in >= 0)) {
    reject("a simulation needs a run, a frame, a resolution of 8, a positive viscosity and a burn-in of 0, at least");
  }
  if (request.highest_viscosity && !(*request.highest_viscosity >= request.viscosity)) {
    reject("the viscosities {:g}:{:g} fall; write the lower first", request.viscosity, *request.highest_viscosity);
  }
  const double values = static_cast<double>(request.runs) * static_cast<double>(request.frames) * std::pow(n, 2);
  require_memory(4 * values + 400 * std::pow(n, 2), "the simulation", "ask for less in one file");
  const Tensor nodes = at::arange(n, at::kDouble) / n;
  const Tensor phase = (nodes.unsqueeze(1) + nodes) * kTurn;
  const VorticitySolver solver((0.1 * (phase.sin() + phase.cos())).to(at::kFloat), request.viscosity);
  const Tensor viscosities = viscosities_of(request);

  // Each thread takes a batch that fits its own cache.
  const Tensor vorticity = at::empty({request.runs, request.frames, n, n}, at::kFloat);
  const int64_t threads = at::get_num_threads();
  const int64_t batch = std::clamp<int64_t>(kPointsPerBatch / (n * n), 1, (request.runs + threads - 1) / threads);
  for (int64_t done = 0; done < request.runs;) {
    at::parallel_for(0, threads, 1, [&](int64_t begin, int64_t end) {
      for (int64_t first = done + begin * batch; first < std::min(done + end * batch, request.runs); first += batch) {
        simulate_batch(request, solver, first, viscosities.slice(0, first, first + batch),
                       vorticity.slice(0, first, first + batch));
      }
    });
    done = std::min(done + threads * batch, request.runs);
    observer.progress({"simulate", done, static_cast<double>(done) / static_cast<double>(request.runs), NAN, {}});
  }
  Dataset dataset{"navier-stokes",
                  {{"time", {"time"}, at::arange(request.frames, at::kDouble), {{"axis", "T"}}},
                   {"y", {"y"}, nodes, {{"axis", "Y"}, {"period", 1.}}},
                   {"x", {"x"}, nodes, {{"axis", "X"}, {"period", 1.}}},
                   {"vorticity", {"run", "time", "y", "x"}, vorticity, {{"long_name", "vorticity"}}}},
                  {{"title", "Forced 2-D Navier-Stokes flow"},
                   {"viscosity", request.viscosity},
                   {"burn_in", request.burn_in},
                   {"seed", std::to_string(request.seed)}}};
  if (request.highest_viscosity) {
    dataset.attributes.erase("viscosity");
    dataset.arrays.push_back({"viscosity", {"run"}, viscosities, {{"long_name", "kinematic viscosity"}}});
  }
  return dataset;
}

}  // namespace fieldcast
