#pragma once

#include "fieldcast/dataset.h"
#include "fieldcast/observer.h"
#include "fieldcast/table.h"

namespace fieldcast {

/// Forced 2-D turbulence on the periodic unit square. The defaults are those of the published benchmark.
struct NavierStokesRuns {
  int64_t runs = 16;
  int64_t frames = 40;  ///< one time unit apart
  int64_t resolution = 64;
  double viscosity = 1e-3;
  std::optional<double> highest_viscosity;  ///< gives each run its own, from `viscosity` up to this
  double burn_in = 28.5;
  uint64_t seed = 0;  ///< a run depends only on the seed and its own number
};

/// vorticity(run, time, y, x).
Dataset simulate(const NavierStokesRuns& request, Observer& observer);

/// Unstable jets in a layer of water on the rotating Earth. The defaults are those of the published benchmark.
struct ShallowWaterRuns {
  int64_t runs = 16;         ///< simulations, each with a jet speed of its own
  int64_t frames = 40;       ///< an hour apart; each simulation's last 160 hours are cut into windows this long
  int64_t resolution = 256;  ///< the solver's longitudes; every second node is kept
  uint64_t seed = 0;         ///< a simulation depends only on the seed and its own number
};

/// height and vorticity over (run, time, lat, lon), with a run for each window.
Dataset simulate(const ShallowWaterRuns& request, Observer& observer);

/// Steady potential flow past airfoils of random thickness and camber, at random angles of attack.
struct Airfoils {
  int64_t cases = 200;
  int64_t resolution = 96;  ///< nodes round the profile; a quarter as many lie outward
  uint64_t seed = 0;        ///< a case depends only on the seed and its own number
};

/// x, y and pressure over (run, ring, ray), and angle(run).
Dataset simulate(const Airfoils& request, Observer& observer);

/// Weather over hilly land, read by a network of imperfect sensors.
struct SensorNetwork {
  int64_t stations = 200;
  int64_t frames = 730;
  int64_t step = 86400;  ///< seconds between frames
  uint64_t seed = 0;     ///< the weather and the land depend only on the seed and the step
};

/// Temperature, dew point and rain, with the columns station, lon, lat, time, variable, value and elevation.
Table simulate(const SensorNetwork& request, Observer& observer);

/// The same fields without the sensors' faults, over (time, lat, lon), and elevation(lat, lon).
Dataset simulate_truth(const SensorNetwork& request, Observer& observer);

}  // namespace fieldcast
