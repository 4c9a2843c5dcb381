#pragma once

#include "fieldcast/dynamics.h"
#include "jobs/dynamics/parts.h"

namespace fieldcast::dynamics {

/// What a forecast holds for each variable: its value, and with a spread also its deviation, its quantiles and perhaps
/// the chance of exceeding a threshold.
class Outputs {
 public:
  /// Throws `InputError` for a request that the model cannot meet. `parts` must outlive this.
  Outputs(const DynamicsParts& parts, const ForecastRequest& request);

  [[nodiscard]] int64_t count() const { return 1 + std::ssize(endings_); }
  /// Fills `to` [outputs, leads, Q, V] in the user's units, from scaled `means` and `deviations` [leads, Q, V].
  void fill(const Tensor& to, const Tensor& means, const Tensor& deviations, const std::vector<double>& leads) const;
  /// The arrays of the model's variable `index`, from its values [outputs, ...], with no dimensions yet.
  [[nodiscard]] std::vector<Array> arrays(int64_t index, const Variable& variable, const Tensor& values) const;

 private:
  const DynamicsParts& parts_;
  std::vector<double> levels_;
  Tensor thresholds_;  ///< [V] float64, NaN where there is none; undefined if there are none at all
  std::vector<std::string> endings_;
};

}  // namespace fieldcast::dynamics
