// OmniField (Valencia et al., ICLR 2026): sets of readings in, any variable at any place and lead out.
//
// Sizes: V variables, B samples, N readings (padded), Q queries, n latent rows of width d.
#pragma once

#include "fieldcast/settings.h"
#include "omnifield/layers.h"

namespace fieldcast::omnifield {

/// How a stage's global code z reaches the next stage.
enum class Feedback : uint8_t {
  kOwnMap,     ///< G z + b inside each variable's encoder, with a map for each variable
  kSharedMap,  ///< the same with one map
  kAdded,      ///< z itself, added to every row after the encoder, as the paper writes it
};
NLOHMANN_JSON_SERIALIZE_ENUM(Feedback, {{Feedback::kOwnMap, "own-map"},
                                        {Feedback::kSharedMap, "shared-map"},
                                        {Feedback::kAdded, "added"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Heads, count, width)

/// The defaults are the ClimSim configuration.
struct Shape {
  int64_t variables = 3;
  int64_t coordinates = 2, inputs = 3;  ///< of a reading: those that get Fourier features, and those of its MLP
  int64_t embedding = 128;
  int64_t latents = 128, width = 128;
  Heads cross{4, 128}, self{8, 128};
  int64_t stages = 3, trunk_layers = 3;
  int64_t space_features = 32, time_features = 16;
  Feedback feedback = Feedback::kOwnMap;
  bool decoder_feed_forward = true;
  int64_t outputs = 1;  ///< of each variable's decoder
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Shape, variables, coordinates, inputs, embedding, latents, width, cross, self,
                                   stages, trunk_layers, space_features, time_features, feedback, decoder_feed_forward,
                                   outputs)

/// How the frozen features and the learned latent rows begin.
struct Start {
  enum class Latents : uint8_t { kSine, kUnitSine, kRandom };

  Latents latents = Latents::kSine;
  bool gaussian = true;  ///< frequencies from N(0, σ²); else the bands 2^j σ, along each axis in turn
  double space_sigma = 15, time_sigma = 10;
};
NLOHMANN_JSON_SERIALIZE_ENUM(Start::Latents, {{Start::Latents::kSine, "sine"},
                                              {Start::Latents::kUnitSine, "unit-sine"},
                                              {Start::Latents::kRandom, "random"}})

struct Tokens {
  Tensor inputs;   ///< [V, B, N, inputs]
  Tensor places;   ///< [V, B, N, coordinates]
  Tensor present;  ///< [V, B, N] bool, or undefined for all. What is absent may hold anything.

  [[nodiscard]] Tokens to(at::Device device) const {
    return {inputs.to(device), places.to(device), present.defined() ? present.to(device) : present};
  }
};

struct Latents {
  Tensor rows;     ///< [B, V n, d]
  Tensor present;  ///< [B, V n] bool, or undefined for all: an absent variable's rows count for nothing
};

class Network {
 public:
  Network(Shape shape, Tensors weights) : shape_(shape), weights_(std::move(weights)) {}
  Network(Shape shape, const Start& start, const Random& random);

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] const Tensors& weights() const { return weights_; }
  /// The weights less the frozen frequencies.
  [[nodiscard]] Tensors parameters() const;

  /// Crosstalk and refinement. Throws `InputError` for a sample with no reading.
  [[nodiscard]] Latents encode(const Tokens& tokens) const;

  /// [V or 1, B, Q, outputs] at places [B, Q, coordinates] and leads [B], for all variables or for one.
  [[nodiscard]] Tensor decode(const Latents& latents, const Tensor& places, const Tensor& leads,
                              std::optional<int64_t> variable = std::nullopt) const;

 private:
  Shape shape_;
  Tensors weights_;
};

/// [sin uB, cos uB].
Tensor fourier_features(const Tensor& u, const Tensor& frequencies);

}  // namespace fieldcast::omnifield
