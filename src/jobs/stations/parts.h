#pragma once

#include "jobs/stations/ensemble.h"
#include "jobs/stations/published.h"
#include "jobs/stations/regression.h"

namespace fieldcast {
namespace stations {

enum Method : uint8_t { kOmnifield, kRegression, kKriging, kInverseDistance, kPersistence, kClimatology, kMethods };
constexpr std::array<const char*, kMethods> kMethodNames{"omnifield",        "regression",  "kriging",
                                                         "inverse_distance", "persistence", "climatology"};

/// Methods are chosen for the first two of `Task`.
constexpr int64_t kChosenTasks = 2;

}  // namespace stations

/// All that a fitted model holds.
struct StationsParts {
  stations::Survey survey;
  stations::Regression regression;
  stations::Ensemble ensemble;  ///< without members, unless the default network was trained
  std::optional<stations::Published> published;
  int64_t lead_stride = 1;
  /// [methods, chosen tasks, V, levels] float32: quantiles of the validation errors, over the regression's scales. They
  /// give intervals to the methods that have none of their own.
  Tensor errors;
  Tensor choice;  ///< [chosen tasks, V] int64, a `Method`
  Json summary;

  [[nodiscard]] bool has_network() const { return published || !ensemble.members.empty(); }
};

}  // namespace fieldcast
