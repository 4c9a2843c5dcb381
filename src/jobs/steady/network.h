// The default: one GridMix field, trained end to end. Its code comes from the case's modes and parameters through a
// small network, and its first layer also sees the shape and the inputs around each point.
#pragma once

#include "jobs/steady/features.h"
#include "jobs/steady/mirror.h"
#include "marble/lattice.h"

namespace fieldcast::steady {

/// Some cases, and some points of each, on the network's device.
struct Sample {
  Tensor codes;        ///< [B, k]
  Tensor images;       ///< [B, G, channels] for the lattice
  Tensor coordinates;  ///< [B, n, axes]
  Tensor features;     ///< [B, n, F]
};

struct Network {
  Features features;
  marble::Field field;
  Tensors encoder;
  std::optional<marble::Lattice> lattice;
  std::optional<Mirror> mirror;
  Tensor entries;  ///< [k]: those of a problem's code that it uses
  Tensor base;     ///< [R or 1, targets]: the field gives the departure from this,
  Tensor scale;    ///< the same: in these units; 0 where the solution never changed

  [[nodiscard]] Network to(c10::Device device) const;

  /// A problem's row of `Sample::codes`, and of `Sample::images`.
  [[nodiscard]] Tensor code_of(const Problem& problem) const;
  [[nodiscard]] Tensor image_of(const Survey& survey, const Problem& problem) const;

  /// [B, n, targets], as departures.
  [[nodiscard]] Tensor decode(const Sample& sample) const;
  [[nodiscard]] Tensor squared_error(const Sample& sample, const ops::Targets& targets) const;

  /// [Q, targets], scaled, at points [Q, axes]. For a shared mesh, those must be its sites.
  [[nodiscard]] Tensor answer(const Survey& survey, const Problem& problem, const Tensor& unit) const;
};

/// The weights of an encoder with `layers` residual layers.
Tensors encoder_weights(int64_t inputs, int64_t width, int64_t layers, const Random& random);

}  // namespace fieldcast::steady
