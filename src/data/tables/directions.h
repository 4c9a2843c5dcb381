// Variables that are directions: degrees clockwise from north, from 0 up to 360.
#pragma once

#include <numbers>
#include <optional>
#include <string_view>

#include "fieldcast/runs.h"

namespace fieldcast {

/// The attribute that marks such a variable. Its value is 360.
constexpr const char* kModulo = "modulo";
constexpr double kRadiansPerDegree = std::numbers::pi / 180;

inline bool is_direction(const Variable& variable) { return variable.attributes.contains(kModulo); }

/// The same direction, from 0 up to 360.
double on_compass(double degrees);

/// The degrees of a point such as NNE, or NaN for a wind that is calm or variable. Nothing for other text.
std::optional<double> compass_point(std::string_view text);

/// The mean of directions, as that of their unit vectors.
class MeanDirection {
 public:
  void add(double degrees);
  /// NaN if they cancel.
  [[nodiscard]] double degrees() const;

 private:
  double north_ = 0, east_ = 0;
};

}  // namespace fieldcast
