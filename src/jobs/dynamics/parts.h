#pragma once

#include <array>

#include "jobs/dynamics/classical.h"
#include "jobs/dynamics/network.h"
#include "jobs/dynamics/sparse_sites.h"
#include "jobs/dynamics/spread.h"

namespace fieldcast {

namespace dynamics {

/// In the order that breaks ties. Model files hold these numbers.
enum class Method : uint8_t { kClimatology, kPersistence, kLinear, kMarble, kKernel };
inline constexpr std::array<std::string_view, 5> kMethodNames{"climatology", "persistence", "linear", "marble",
                                                              "kernel"};

}  // namespace dynamics

/// All that a model holds.
struct DynamicsParts {
  dynamics::Survey survey;
  int64_t history = 1;
  dynamics::Classical classical;
  std::optional<dynamics::Network> network;
  std::optional<dynamics::Classical> kernel;
  std::optional<dynamics::SparseSites> sparse_sites;
  Tensor choice;  ///< [horizon, V] int64: the method that answers at leads 1 to the validated horizon
  std::optional<dynamics::Spread> spread;  ///< absent from models of format 1
  Tensor fingerprints;                     ///< of frames of the fit; undefined in older models
  Json summary;

  [[nodiscard]] std::vector<dynamics::Method> methods() const;
  [[nodiscard]] int64_t horizon() const { return choice.size(0); }

  /// One method's forecast [B, leads, Q, V], scaled.
  [[nodiscard]] Tensor forecast(dynamics::Method method, const dynamics::Given& start, const dynamics::Query& query,
                                Observer& observer) const;
  /// The chosen methods' forecasts, blended.
  [[nodiscard]] Tensor answer(const dynamics::Given& given, const dynamics::Query& query, Observer& observer) const;
  /// The methods [leads, V] that answer at whole leads. Beyond the horizon, the last choice holds.
  [[nodiscard]] Tensor chosen_at(const Tensor& leads) const;
  /// A method's weight [leads, 1, V] in the model's answer. Between whole steps, the choices blend.
  [[nodiscard]] Tensor weight(dynamics::Method method, const std::vector<double>& leads) const;

  /// The deviations [B, leads, Q, V] of the answer's errors, scaled. The model must have a spread.
  [[nodiscard]] Tensor deviations(const dynamics::Given& given, const dynamics::Query& query) const;

  /// Leads at `sites`, for forecasts from `given`.
  [[nodiscard]] dynamics::Query query(const dynamics::Given& given, const dynamics::Sites& sites,
                                      const std::vector<double>& leads) const;
};

}  // namespace fieldcast
