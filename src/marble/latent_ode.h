// How standardised codes move: dz/dt = g(z, c), with time in frames. The drive c is constant within a step.
#pragma once

#include "base/random.h"
#include "data/coupling.h"

namespace fieldcast::marble {

enum class Velocity : uint8_t {
  kMlp,        ///< the published network: three hidden layers with a learned Swish
  kQuadratic,  ///< L z + b + W ((P z + p) ⊙ (Q z + q)), the form of a fluid's equations
};
NLOHMANN_JSON_SERIALIZE_ENUM(Velocity, {{Velocity::kQuadratic, "quadratic"}, {Velocity::kMlp, "mlp"}})

enum class RungeKutta : uint8_t { kClassical, kThreeEighths };
NLOHMANN_JSON_SERIALIZE_ENUM(RungeKutta,
                             {{RungeKutta::kClassical, "classical"}, {RungeKutta::kThreeEighths, "three-eighths"}})

struct OdeShape {
  Velocity velocity = Velocity::kMlp;
  RungeKutta rule = RungeKutta::kThreeEighths;
  int64_t code_size = 32;
  int64_t width = 512;
  /// How many of the last states add a linear term to each step. It carries what no ODE in z can: the effect of
  /// earlier frames, and decay that is faster than one step. The published model has none.
  int64_t memory = 0;
  int64_t drive_size = 0;  ///< these entries join z as inputs of g
  int64_t rates = 0;       ///< the drive's leading entries that add Σ cₖ Aₖ z to a quadratic g, as a viscosity does
  Coupling coupling;       ///< the drive's part in the memory's linear term
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(OdeShape, velocity, rule, code_size, width, memory, drive_size, rates, coupling)

class LatentOde {
 public:
  LatentOde(OdeShape shape, const Random& random);
  LatentOde(OdeShape shape, Tensors weights) : shape_(shape), weights_(std::move(weights)) {}

  [[nodiscard]] const OdeShape& shape() const { return shape_; }
  [[nodiscard]] const Tensors& weights() const { return weights_; }
  [[nodiscard]] LatentOde to(c10::Device device) const { return {shape_, moved(weights_, device)}; }

  /// Makes a new quadratic system step exactly as next = [history, the coupling's terms, 1] · `map`.
  void imitate(const Tensor& map);

  /// g [B, d]. Only a system with a `drive_size` reads the drive [B, C].
  [[nodiscard]] Tensor velocity(const Tensor& states, const Tensor& drive = {}) const;
  /// The states [B, d] a fraction of a frame after the newest of `history` [B, K, d], by one RK4 step.
  [[nodiscard]] Tensor advance(const Tensor& history, double fraction, const Tensor& drive = {}) const;

  /// The squared error of rolling out over true states [B, T, d], from the first `given` of them. After scoring
  /// frame t, it goes on from the true state where `restarts[t]`, if there are any (scheduled sampling).
  /// `drives` [B, T, C] are for the step from each frame.
  [[nodiscard]] Tensor window_error(const Tensor& states, int64_t given, const Tensor& restarts = {},
                                    const Tensor& drives = {}) const;

 private:
  OdeShape shape_;
  Tensors weights_;
};

/// The published chance of a restart: base^(2 + ⌊epoch / 10⌋), and 0 once that is below 1e-3.
double restart_chance(double base, double epoch);

}  // namespace fieldcast::marble
