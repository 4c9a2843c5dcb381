#pragma once

#include "jobs/stations/survey.h"

namespace fieldcast::stations {

/// Whole fields to learn from the readings, as on ClimSim.
class Targets {
 public:
  /// Throws `InputError` unless the runs are one dated series with a variable of the survey's.
  Targets(const Survey& survey, const Runs& runs);

  [[nodiscard]] const Places& places() const { return places_; }
  /// Scaled values [B, Q, V] at `points` [B, Q], from the frames in the same steps as `times` [B]; else NaN.
  [[nodiscard]] Tensor read(const Tensor& times, const Tensor& points) const;

 private:
  const Survey& survey_;
  const Runs& runs_;
  Places places_;
  Tensor steps_;    ///< [frames] int64
  Tensor columns_;  ///< [V] int64: 1 + each variable's place among the runs', or 0
};

/// The positions [N, 2] of a domain with the geometry's kind of axes. Throws `InputError` for others.
Tensor positions_of(const Domain& domain, const Geometry& geometry, const std::string& source);

}  // namespace fieldcast::stations
