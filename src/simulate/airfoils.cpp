// Potential flow past Joukowski airfoils, in closed form. The map z = ζ + 1/ζ takes the flow round a circle through
// ζ = 1 to the flow round the profile, and the circulation is that which leaves the trailing edge smoothly.
#include <complex>
#include <numbers>

#include "base/check.h"
#include "base/memory.h"
#include "base/random.h"
#include "fieldcast/simulate.h"

namespace fieldcast {
namespace {

using Complex = std::complex<double>;

constexpr double kOuterRing = 3;  // in radii of the circle
constexpr double kChord = 4;      // about, before scaling

// Fills x, y and the pressure coefficient, [3, rings, rays].
void solve(Complex centre, double angle, const Tensor& into) {
  const double radius = std::abs(1. - centre);
  const double edge = std::arg(1. - centre);
  const Complex stream = std::polar(1., -angle);
  const Complex swirl(0, 2 * radius * std::sin(angle - edge));
  auto values = into.accessor<float, 3>();
  const auto rings = static_cast<double>(into.size(1));
  const auto rays = static_cast<double>(into.size(2));
  for (int ring = 0; ring < into.size(1); ++ring) {
    for (int ray = 0; ray < into.size(2); ++ray) {
      // No node lies on the trailing edge, where the velocity is 0/0.
      const Complex offset = std::polar(radius * std::pow(kOuterRing, ring / (rings - 1)),
                                        edge + 2 * std::numbers::pi * (ray + 0.5) / rays);
      const Complex zeta = centre + offset;
      const Complex place = (zeta + 1. / zeta) / kChord;
      const Complex velocity =
          (stream - radius * radius / (stream * offset * offset) + swirl / offset) / (1. - 1. / (zeta * zeta));
      values[0][ring][ray] = static_cast<float>(place.real());
      values[1][ring][ray] = static_cast<float>(place.imag());
      values[2][ring][ray] = static_cast<float>(1 - std::norm(velocity));
    }
  }
}

}  // namespace

Dataset simulate(const Airfoils& request, Observer& /*observer*/) {
  if (request.cases < 1 || request.resolution < 16) reject("airfoils need a case and a resolution of 16, at least");
  const int64_t rings = request.resolution / 4;
  require_memory(
      12 * static_cast<double>(request.cases) * static_cast<double>(rings) * static_cast<double>(request.resolution),
      "the simulation", "ask for less in one file");
  const Tensor all = at::empty({3, request.cases, rings, request.resolution}, at::kFloat);
  std::vector<double> angles;
  for (int64_t c = 0; c < request.cases; ++c) {
    const Random random = Random(request.seed)["airfoils"][c];
    angles.push_back(std::lerp(-6., 10., random.unit(0)));
    solve({-std::lerp(0.06, 0.2, random.unit(1)), std::lerp(-0.05, 0.2, random.unit(2))},
          angles.back() * std::numbers::pi / 180, all.select(1, c));
  }
  const std::vector<std::string> dimensions{"run", "ring", "ray"};
  return {"airfoils",
          {{"x", dimensions, all[0]},
           {"y", dimensions, all[1]},
           {"angle", {"run"}, at::tensor(angles, at::kDouble), {{"long_name", "angle of attack"}, {"units", "degree"}}},
           {"pressure", dimensions, all[2], {{"long_name", "pressure coefficient"}}}},
          {{"title", "Potential flow past Joukowski airfoils"}, {"seed", std::to_string(request.seed)}}};
}

}  // namespace fieldcast
