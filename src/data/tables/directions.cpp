#include "data/tables/directions.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.h"

namespace fieldcast {

double on_compass(double degrees) {
  return degrees >= 0 && degrees < 360 ? degrees : std::fmod(std::fmod(degrees, 360) + 360, 360);
}

std::optional<double> compass_point(std::string_view text) {
  constexpr std::array<std::string_view, 16> kPoints{"n", "nne", "ne", "ene", "e", "ese", "se", "sse",
                                                     "s", "ssw", "sw", "wsw", "w", "wnw", "nw", "nnw"};
  constexpr std::array<std::string_view, 4> kWords{"north", "east", "south", "west"};
  constexpr std::array<std::string_view, 6> kNoDirection{"c", "calm", "cv", "var", "variable", "vrb"};
  const std::string word = lower_case(trimmed(text));
  if (const auto* const point = std::ranges::find(kPoints, word); point != kPoints.end())
    return 22.5 * static_cast<double>(point - kPoints.begin());
  if (const auto* const point = std::ranges::find(kWords, word); point != kWords.end())
    return 90 * static_cast<double>(point - kWords.begin());
  return std::ranges::count(kNoDirection, word) > 0 ? std::optional<double>(NAN) : std::nullopt;
}

void MeanDirection::add(double degrees) {
  north_ += std::cos(degrees * kRadiansPerDegree);
  east_ += std::sin(degrees * kRadiansPerDegree);
}

double MeanDirection::degrees() const {
  if (std::hypot(north_, east_) < 1e-9) return NAN;
  // The rounding keeps north from becoming 359.999...
  return on_compass(std::round(std::atan2(east_, north_) / kRadiansPerDegree * 1e9) / 1e9);
}

}  // namespace fieldcast
