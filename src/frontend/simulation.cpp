#include "base/check.h"
#include "base/text.h"
#include "data/tables/times.h"
#include "frontend/requests.h"

namespace fieldcast {
namespace {

NavierStokesRuns navier_stokes_request(const SimulationFlags& flags, uint64_t seed) {
  NavierStokesRuns request;
  request.runs = flags.runs.value_or(request.runs);
  request.frames = flags.frames.value_or(request.frames);
  request.resolution = flags.resolution.value_or(request.resolution);
  request.burn_in = flags.burn_in.value_or(request.burn_in);
  request.seed = seed;
  if (flags.viscosity.empty()) return request;
  const std::vector<std::string> ends = split(flags.viscosity, ':');
  const std::optional<double> lowest = parse_number(ends.front());
  const std::optional<double> highest = parse_number(ends.back());
  if (ends.size() > 2 || !lowest || !highest) reject("--viscosity {}: write a number, or LOW:HIGH", flags.viscosity);
  request.viscosity = *lowest;
  if (ends.size() == 2) request.highest_viscosity = highest;
  return request;
}

}  // namespace

SensorNetwork sensor_network(const SimulationFlags& flags, uint64_t seed) {
  if (flags.runs || flags.resolution || !flags.viscosity.empty() || flags.burn_in)
    reject("--runs, --resolution, --viscosity and --burn-in are not for sensors; use --stations, --frames and --step");
  const SensorNetwork usual;
  return {flags.stations.value_or(usual.stations), flags.frames.value_or(usual.frames),
          flags.step.empty() ? usual.step : seconds_in(flags.step), seed};
}

Dataset simulated_fields(const SimulationFlags& flags, uint64_t seed, Observer& observer) {
  if (flags.stations || !flags.step.empty()) reject("--stations and --step are for `simulate sensors`");
  if (flags.kind == "navier-stokes") return simulate(navier_stokes_request(flags, seed), observer);
  if (!flags.viscosity.empty() || flags.burn_in) reject("--viscosity and --burn-in are for `simulate navier-stokes`");
  if (flags.kind == "airfoils") {
    if (flags.frames) reject("airfoils are steady, so they have no --frames");
    const Airfoils usual;
    return simulate(Airfoils{flags.runs.value_or(usual.cases), flags.resolution.value_or(usual.resolution), seed},
                    observer);
  }
  if (flags.kind != "shallow-water")
    reject("cannot simulate '{}'; choose navier-stokes, shallow-water, airfoils or sensors", flags.kind);
  const ShallowWaterRuns published;
  const ShallowWaterRuns request{flags.runs.value_or(published.runs), flags.frames.value_or(published.frames),
                                 flags.resolution.value_or(published.resolution), seed};
  return simulate(request, observer);
}

}  // namespace fieldcast
