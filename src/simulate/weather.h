#pragma once

#include <array>

#include "base/random.h"

namespace fieldcast {

/// Made-up weather over made-up land, known exactly at any place. Air masses are random waves that drift east and
/// slowly renew themselves. Rain falls where moist air meets a warm front or climbs a slope.
class Weather {
 public:
  static constexpr double kWest = 0, kEast = 20, kSouth = 40, kNorth = 52;
  static constexpr int64_t kStart = 1577836800;  ///< 2020-01-01
  static constexpr std::array kVariables{"temperature", "dew_point", "rain"};

  Weather(int64_t frames, int64_t step, const Random& random);

  /// [P] metres, for places [P, 2] as (lon, lat).
  [[nodiscard]] Tensor elevation(const Tensor& places) const;
  /// [variables, frames, P] float32: °C, °C and mm in a step.
  [[nodiscard]] Tensor sample(const Tensor& places) const;

 private:
  [[nodiscard]] Tensor fields(const Tensor& places) const;

  int64_t step_;
  Tensor seconds_;               // [frames] since the start
  Tensor hill_waves_, hills_;    // [K, 2] in radians per km; [2K]
  Tensor waves_;                 // [K, 2]
  Tensor warmth_, damp_, lift_;  // [frames, 2K]
};

}  // namespace fieldcast
