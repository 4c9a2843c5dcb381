#include "simulate/weather.h"

#include <cmath>
#include <numbers>

namespace fieldcast {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr double kDay = 86400;
constexpr double kKmPerDegree = 111.2;
constexpr int64_t kWaves = 128;
constexpr double kWindEast = 420, kWindNorth = 90;  // km a day
constexpr double kLapseRate = 0.0065;               // °C a metre

// [K, 2] in all directions, with lengths spread evenly in their logarithm.
Tensor wave_vectors(double longest, double shortest, const Random& random) {
  const Tensor size = kTurn / at::logspace(std::log10(longest), std::log10(shortest), kWaves, 10, at::kDouble);
  const Tensor angle = random.uniform({kWaves}, std::numbers::pi).to(at::kDouble);
  return at::stack({size * angle.cos(), size * angle.sin()}, 1);
}

// [K] amplitudes that fall as a power of the wave number, and give a field of unit variance.
Tensor spectrum(const Tensor& waves, double slope) {
  const Tensor amplitudes = waves.norm(2, 1).pow(-slope);
  return amplitudes / amplitudes.norm();
}

// [2K, P]: the cosine and sine of each wave.
Tensor basis(const Tensor& waves, const Tensor& places) {
  const Tensor km = places * at::tensor({kKmPerDegree * std::cos(46 * kTurn / 360), kKmPerDegree}, at::kDouble);
  const Tensor phase = at::matmul(waves, km.t());
  return at::stack({phase.cos(), phase.sin()}, 1).flatten(0, 1).to(at::kFloat);
}

// [frames, K] complex, of unit variance in each part. The wind turns each wave's phase, and short waves fade sooner.
Tensor evolving(const Tensor& waves, int64_t frames, double days, const Random& random) {
  const Tensor lifetime = 7 * (waves.norm(2, 1) * 3000 / kTurn).pow(-0.6);
  const Tensor memory = (-days / lifetime).exp();
  const Tensor turn = at::polar(memory, at::matmul(waves, at::tensor({kWindEast, kWindNorth}, at::kDouble)) * days);
  Tensor state = at::view_as_complex(random.normal({frames, kWaves, 2}).to(at::kDouble));
  state.slice(0, 1).mul_((1 - memory.square()).sqrt());
  for (int64_t t = 1; t < frames; ++t) state[t].addcmul_(state[t - 1], turn);
  return state;
}

Tensor as_weights(const Tensor& amplitudes) { return at::view_as_real(amplitudes).flatten(1).to(at::kFloat); }

}  // namespace

Weather::Weather(int64_t frames, int64_t step, const Random& random)
    : step_(step),
      seconds_(at::arange(frames, at::kDouble) * step),
      hill_waves_(wave_vectors(1800, 60, random["hill waves"])),
      hills_((random["hills"].normal({kWaves, 2}) * spectrum(hill_waves_, 0.45).unsqueeze(1)).flatten().to(at::kFloat)),
      waves_(wave_vectors(6000, 220, random["waves"])) {
  const auto state = [&](const char* name) {
    return evolving(waves_, frames, static_cast<double>(step) / kDay, random[name]);
  };
  const Tensor warmth = state("warmth");
  // A quarter of a wave ahead of the warm air, where it is about to arrive.
  const Tensor front = warmth * waves_.select(1, 0).sign() * c10::complex<double>(0, 1);
  warmth_ = as_weights(warmth * spectrum(waves_, 0.8));
  damp_ = as_weights((0.7 * front + 0.71 * state("damp")) * spectrum(waves_, 0.6));
  lift_ = as_weights((0.7 * front + 0.71 * state("lift")) * spectrum(waves_, 0.3));
}

Tensor Weather::elevation(const Tensor& places) const {
  const Tensor relief = at::matmul(hills_, basis(hill_waves_, places));
  return (450 * at::softplus(1.5 * relief)).to(at::kDouble);
}

Tensor Weather::fields(const Tensor& places) const {
  const Tensor waves = basis(waves_, places);
  const Tensor height = elevation(places).to(at::kFloat);
  const Tensor upwind = places - at::tensor({0.3, 0.}, at::kDouble);
  const Tensor climb = ((height - elevation(upwind).to(at::kFloat)) / 400).tanh();
  const Tensor lon = places.select(1, 0);
  const Tensor inland = ((lon - kWest) / (kEast - kWest)).to(at::kFloat);
  const Tensor north = (places.select(1, 1) - 46).to(at::kFloat);
  const Tensor days = seconds_.unsqueeze(1) / kDay;
  const Tensor summer = (kTurn * (days - 200) / 365.25).cos().to(at::kFloat);
  // A step of a day or more stands for a mean, which has no hour.
  const Tensor afternoon = (kTurn * (days + lon / 360 - 15. / 24)).cos().to(at::kFloat) * (step_ < 86400 ? 1 : 0);

  const Tensor damp = at::matmul(damp_, waves);
  const Tensor clear = (-damp).sigmoid();
  const Tensor sun = afternoon * clear * (7 + 2.5 * summer);
  const Tensor temperature = 14 - 0.65 * north - kLapseRate * height + summer * (7.5 + 4 * inland + 3 * (clear - 0.5)) +
                             (3.6 - 0.8 * summer) * at::matmul(warmth_, waves) + sun;
  // The sun warms the air but adds no water to it.
  const Tensor dryness = at::softplus(3 + 2 * inland + 1.2 * summer - 2.6 * damp - 0.8 * climb - height / 1200 + sun);
  const Tensor dew_point = temperature - dryness;
  const Tensor rising = 0.55 * damp + 0.6 * at::matmul(lift_, waves) + 0.3 * climb + height / 5000 - 0.55;
  const Tensor rain = 8 * static_cast<double>(step_) / kDay * rising.clamp_min(0).pow(1.5) * (0.035 * dew_point).exp();
  return at::stack({temperature, dew_point, rain});
}

Tensor Weather::sample(const Tensor& places) const {
  const int64_t frames = seconds_.size(0);
  const Tensor all = at::empty({std::ssize(kVariables), frames, places.size(0)}, at::kFloat);
  const int64_t block = std::clamp<int64_t>((1 << 18) / frames, 16, 4096);
  for (int64_t first = 0; first < places.size(0); first += block)
    all.slice(2, first, first + block).copy_(fields(places.slice(0, first, first + block)));
  return all;
}

}  // namespace fieldcast
