// A shape as its points show it, whatever their number and order: by the empty balls that fit round them.
#pragma once

#include "base/random.h"
#include "data/neighbours.h"

namespace fieldcast::steady {

/// The empty balls of one case.
struct Walls {
  Tensor centres;  ///< [n, e] float64
  Tensor radii;    ///< [n]
  Tensor slack;    ///< [n], the spacing of the points nearby

  /// [Q, e + 2] float32 for places [Q, e]: the distance to the nearest ball, negative inside it; then how near that is
  /// beside the points' spacing, from 0 to 1; then that nearness times the direction to the ball.
  [[nodiscard]] Tensor seen_from(const Tensor& places) const;
};

/// Fixed probes near the walls that move from case to case.
struct Outline {
  Tensor probes;  ///< [Q, e] float64; none if the shape never changes
  Tensor slack;   ///< [Q]: a probe that is farther than this from every point lies outside the shape

  /// From the places [N, e] of some cases.
  static Outline fit(const std::vector<SearchTree>& shapes, const Random& random);

  [[nodiscard]] bool moves() const { return probes.size(0) > 0; }
  /// [Q]: how far each probe lies outside the shape, beyond its slack.
  [[nodiscard]] Tensor depths(const SearchTree& places) const;
  [[nodiscard]] Walls walls(const SearchTree& places) const;
};

}  // namespace fieldcast::steady
