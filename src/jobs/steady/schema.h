// Between users' cases and the scaled numbers that the models see.
#pragma once

#include "data/scaling.h"
#include "data/space.h"
#include "fieldcast/cases.h"

namespace fieldcast::steady {

/// One case, scaled.
struct Specimen {
  std::string name;
  Tensor unit;        ///< [N, axes] float64
  Tensor inputs;      ///< [N, input fields]; NaN is missing
  Tensor parameters;  ///< [parameters]
  Tensor targets;     ///< [N, targets]; NaN is missing. Undefined for a case to predict.
  Tensor sizes;       ///< [N], where known

  /// The same case with these of its points, in this order.
  [[nodiscard]] Specimen at(const Tensor& rows) const;
};

/// Some variables, and what the fit saw of them.
struct Columns {
  std::vector<Variable> variables;
  Scaling scaling;
  Tensor lowest, highest;  ///< [variables] float64, in the user's units

  [[nodiscard]] int64_t count() const { return std::ssize(variables); }
};

struct Schema {
  Space space;
  Columns inputs, parameters, targets;
  Tensor logarithmic;  ///< [parameters] bool: those that span decades are scaled after taking their logarithm
  /// For each parameter, its scaled values if the cases share a few, as in a factorial design. Validation then says
  /// nothing about values between them.
  std::vector<std::vector<double>> levels;
  bool inputs_gap = false;  ///< some input was missing in the fit, so that its absence can mean something

  /// Throws `InputError` for a target that is absent or has no values.
  static Schema fit(const Cases& cases, const std::vector<std::string>& targets, Observer& observer);

  /// Throws `InputError` unless the cases have all that the model needs, in its units.
  [[nodiscard]] Specimen scaled(const Cases& cases, int64_t index, bool with_targets) const;
  /// Of rows [n, parameters] in the model's order.
  [[nodiscard]] Tensor scaled_parameters(const Tensor& values) const;
  [[nodiscard]] Tensor to_unit(const Domain& domain, const std::string& source) const;
  /// The likely error between levels, as a share of the solution's change from the nearest case.
  [[nodiscard]] double untested_share(const Tensor& scaled) const;
  /// How a case's parameters and input fields exceed those of the fit, in words.
  [[nodiscard]] std::vector<std::string> excesses(const Cases& cases, int64_t index) const;
};

}  // namespace fieldcast::steady
