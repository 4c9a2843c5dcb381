// The kernel of ops/kriging.h on raw pointers.
#pragma once

#include <cstdint>

namespace fieldcast::ops::cpu {

struct KrigingProblem {
  int64_t sites, axes, drift_axes;
  double smoothness, curvature;
  bool multiquadric;
  const double *offsets, *drifts, *nuggets;
  double* results;
};

/// Solves the queries in [begin, end).
void krige(const KrigingProblem& problem, int64_t begin, int64_t end);

}  // namespace fieldcast::ops::cpu
