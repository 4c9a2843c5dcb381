#pragma once

#include "data/coupling.h"
#include "fieldcast/runs.h"

namespace fieldcast::dynamics {

/// A parameter or a forcing, as it was in training.
struct Driver {
  Variable variable;
  double least = 0, most = 0;
  bool steady = true;        ///< never changed within a run
  bool logarithmic = false;  ///< spanned decades, so `centre` and `spread` are of its logarithm
  double centre = 0, spread = 1;

  /// From values [runs, T], of which one at least is finite.
  static Driver fit(const Variable& variable, const Tensor& values);
  /// Of order 1 in training.
  [[nodiscard]] Tensor scaled(const Tensor& values) const {
    return ((logarithmic ? values.log() : values) - centre) / spread;
  }
};

/// What the dynamics depend on besides the state. The drive of a step holds the parameters, the sine and the cosine of
/// each cycle's phase, and each forcing at the step's beginning and at its end.
struct Drivers {
  std::vector<Driver> parameters;
  std::vector<double> cycles;  ///< in days
  std::vector<Driver> forcings;
  std::vector<Driver> constants;  ///< parameters with one value in training, which no model can respond to

  [[nodiscard]] int64_t size() const {
    return std::ssize(parameters) + 2 * (std::ssize(cycles) + std::ssize(forcings));
  }
  /// `parameters` and `forcing` (name → `units`, `least`, `most`), and `seasons`.
  [[nodiscard]] Json describe() const;
};

}  // namespace fieldcast::dynamics
