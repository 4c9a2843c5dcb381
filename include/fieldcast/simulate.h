#pragma once

#include "fieldcast/dataset.h"
#include "fieldcast/observer.h"

namespace fieldcast {

/// Forced 2-D turbulence on the periodic unit square. The defaults are those of the published benchmark.
struct NavierStokesRuns {
  int64_t runs = 16;
  int64_t frames = 40;  ///< one time unit apart
  int64_t resolution = 64;
  double viscosity = 1e-3;
  double burn_in = 28.5;
  uint64_t seed = 0;  ///< a run depends only on the seed and its own number
};

/// vorticity(run, time, y, x).
Dataset simulate(const NavierStokesRuns& request, Observer& observer);

}  // namespace fieldcast
