#include <ATen/Parallel.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/memory.h"
#include "base/random.h"
#include "fieldcast/simulate.h"
#include "simulate/shallow_water_solver.h"

namespace fieldcast {
namespace {

using State = ShallowWaterSolver::State;
using std::numbers::pi;

// Lengths are in Earth radii, and times in hours.
constexpr double kMetre = 1 / 6.37122e6;
constexpr double kSecond = 1. / 3600;
constexpr int64_t kFirstHour = 160;
constexpr int64_t kHoursKept = 160;
constexpr double kHeightScale = 3000;
constexpr double kVorticityScale = 2;
constexpr int64_t kRunsPerBatch = 8;

// The hyperviscosity damps the degree resolution / 8 as a viscosity of 1e5 m²/s would.
WaterLayer earth(int64_t resolution) {
  return {.rotation = 7.292e-5 / kSecond,
          .gravity = 9.80616 * kMetre / (kSecond * kSecond),
          .depth = 1e4 * kMetre,
          .hyperviscosity = 1e5 * kMetre * kMetre / kSecond / std::pow(resolution / 8, 2)};
}

// Galewsky's jet and bump in each hemisphere, for peak speeds [runs] in m/s.
State disturbed_jets(const ShallowWaterSolver& solver, const Tensor& peaks) {
  constexpr double kSouth = pi / 7;
  constexpr double kNorth = pi / 2 - kSouth;
  const Tensor lat = solver.latitudes();
  const Tensor inside = ((lat - kSouth) * (kNorth - lat)).clamp_min(0);
  const Tensor jet = (4 / std::pow(kNorth - kSouth, 2) - 1 / inside).exp();
  const auto bell = [](const Tensor& x) { return (-x.square()).exp(); };
  const Tensor bump =
      lat.cos() * bell(3 * solver.longitudes()) * (bell(15 * (pi / 4 - lat)) + bell(15 * (pi / 4 + lat)));
  return solver.balanced(jet * peaks.view({1, -1, 1}) * (kMetre / kSecond), bump * (120 * kMetre));
}

// [2, simulations, hours, lat, lon]: the first `hours` of those that are kept, at every second node.
Tensor kept_frames(const Tensor& peaks, int64_t hours, int64_t resolution, Observer& observer) {
  const int64_t steps_per_hour = 6 * ((resolution + 255) / 256);
  const ShallowWaterSolver solver(earth(resolution), resolution, 1. / static_cast<double>(steps_per_hour), at::kFloat);
  // Runs in a batch share each pass over the tables.
  const int64_t threads = at::get_num_threads();
  const int64_t batch = std::min(kRunsPerBatch, (peaks.size(0) + threads - 1) / threads);
  std::vector<State> states;
  for (const Tensor& some : peaks.split(batch)) states.push_back(disturbed_jets(solver, some));
  Tensor frames = at::empty({2, peaks.size(0), hours, resolution / 4, resolution / 2}, at::kFloat);
  const std::vector<Tensor> of_batch = frames.split(batch, 1);
  const int64_t last = kFirstHour + hours - 1;
  for (int64_t hour = 1; hour <= last; ++hour) {
    at::parallel_for(0, std::ssize(states), 1, [&](int64_t begin, int64_t end) {
      for (int64_t b = begin; b < end; ++b) {
        states[b] = solver.advanced(states[b], steps_per_hour);
        if (hour < kFirstHour) continue;
        of_batch[b].select(2, hour - kFirstHour).copy_(solver.fields(states[b]).slice(2, 0, {}, 2).slice(3, 0, {}, 2));
      }
    });
    observer.progress({"simulate", hour, static_cast<double>(hour) / static_cast<double>(last), NAN, {}});
  }
  TORCH_CHECK(std::isfinite(as_number(frames.sum())), "the simulation diverged");
  return frames;
}

}  // namespace

Dataset simulate(const ShallowWaterRuns& request, Observer& observer) {
  const int64_t n = request.resolution;
  if (request.runs < 1 || request.frames < 1 || request.frames > kHoursKept || n < 32 || n % 8 != 0) {
    reject("shallow-water needs a run, 1 to {} frames, and a resolution that is a multiple of 8 from 32 up",
           kHoursKept);
  }
  const int64_t windows = kHoursKept / request.frames;
  require_memory(200 * static_cast<double>(request.runs) * std::pow(n, 2) + 40 * std::pow(n, 3), "the simulation",
                 "ask for fewer runs or a lower resolution");
  std::vector<double> peaks(request.runs);
  for (int64_t run = 0; run < request.runs; ++run)
    peaks[run] = 60 + 20 * Random(request.seed)["shallow-water"].unit(run);
  const Tensor frames = kept_frames(at::tensor(peaks, at::kDouble), windows * request.frames, n, observer)
                            .view({2, -1, request.frames, n / 4, n / 2});

  const std::vector<std::string> dimensions{"run", "time", "lat", "lon"};
  return {
      "shallow-water",
      {{"time", {"time"}, at::arange(request.frames, at::kDouble), {{"units", "hours"}, {"axis", "T"}}},
       {"lat", {"lat"}, GaussLatitudes(n / 2).sines.slice(0, 0, {}, 2).asin().rad2deg(), {{"units", "degrees_north"}}},
       {"lon", {"lon"}, at::arange(n / 2, at::kDouble) * 720 / n, {{"units", "degrees_east"}}},
       {"height", dimensions, frames[0].mul_(kHeightScale), {{"long_name", "height in Earth radii, times 3000"}}},
       {"vorticity", dimensions, frames[1].mul_(kVorticityScale), {{"long_name", "vorticity per hour, times 2"}}}},
      {{"title", "Unstable jets in shallow water"},
       {"jet_speeds", fmt::format("{}", fmt::join(peaks, " "))},
       {"seed", std::to_string(request.seed)}}};
}

}  // namespace fieldcast
