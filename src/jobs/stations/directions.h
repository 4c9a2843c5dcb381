// A model knows a direction as two plain variables, the parts of its unit vector. The north part keeps the user's
// name, and the east part follows it. They are joined again wherever an answer or a score leaves the model.
#pragma once

#include "data/tables/directions.h"
#include "jobs/stations/answers.h"

namespace fieldcast::stations {

bool is_east_part(const Variable& variable);
std::vector<std::string> directions_among(const std::vector<Variable>& variables);

/// The readings, with each of those `directions` that they have as its two parts.
Readings in_parts(const Readings& readings, const std::vector<std::string>& directions);

/// [...] float64, in degrees from −180 to 180: the direction of the scaled parts of variable `v`.
Tensor joined_parts(const Survey& survey, int64_t v, const Tensor& north, const Tensor& east);

/// The shorter turn from one direction to another: from −180 to 180, and positive if clockwise.
Tensor turns_between(const Tensor& from, const Tensor& to);

/// N predictions of a direction.
struct Bearings {
  Tensor means;         ///< [N] float64, in degrees
  Distributions turns;  ///< from the mean to a reading, in degrees

  /// Of the variable `w` of the answers, each by its own of `methods` [N].
  static Bearings of(const StationsParts& parts, const Answers& answers, int64_t w, const Tensor& methods);

  /// [2 + P, N] float64: the mean, the deviation of the turn, and the quantiles at the levels [P].
  [[nodiscard]] Tensor summary(const std::vector<double>& levels) const;
  /// The circular continuous ranked probability score of each of `truth` [N].
  [[nodiscard]] Tensor scores(const Tensor& truth) const;
};

}  // namespace fieldcast::stations
