#pragma once

#include <array>
#include <vector>

#include "fieldcast/settings.h"

namespace fieldcast {

/// A stage's history, small enough to travel with the model. It is thinned by steps and never by the clock, so a
/// resumed fit keeps the same one.
struct Curve {
  int64_t width = 1;                               ///< of a bin, in steps
  std::vector<std::array<double, 3>> bins;         ///< the last step, and the sum and the count of the loss
  std::vector<std::array<double, 2>> validations;  ///< the step and the error

  /// Steps count from 1.
  void add_loss(int64_t step, double sum, double count);
  void add_validation(int64_t step, double error);
  /// `loss` and `validation`, each a list of [step, value].
  [[nodiscard]] Json points() const;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Curve, width, bins, validations)

}  // namespace fieldcast
