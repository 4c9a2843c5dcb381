#pragma once

#include "fieldcast/runs.h"

namespace fieldcast {

/// What a model takes and gives, in the order in which plain arrays hold them.
struct Signature {
  std::vector<Axis> axes;
  std::vector<Variable> outputs;
  std::vector<Variable> inputs;      ///< a steady model's input fields; otherwise the outputs again
  std::vector<Variable> parameters;  ///< a stations model's are its covariates
  std::vector<Variable> forcings;
  int64_t history = 0;  ///< how many frames a dynamics model starts from
  double step = 0;      ///< in `time_units`; 0 for a steady model
  std::string time_units, calendar;
};

/// Tensors that a prediction can be differentiated by, in the user's units, of any floating type and on any device.
/// Each takes the place of what the given data says, and each may be left out.
struct Arguments {
  at::Tensor points;  ///< [Q, axes]: where to predict
  /// By name: one number, or one for each run or case. For stations, a covariate for each query.
  std::map<std::string, at::Tensor> parameters;
  at::Tensor shape;  ///< [N, axes] or [cases, N, axes]: the points of steady cases
};

}  // namespace fieldcast
