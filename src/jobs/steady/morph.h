// A mesh whose nodes move, and how to find them in a case whose points come in another order, or from another mesh.
#pragma once

#include "baselines/components.h"
#include "jobs/steady/outline.h"

namespace fieldcast::steady {

/// The known move that best fits the walls of a case on another mesh.
struct WallFit {
  Tensor sites;             ///< [R, e]
  double misfit = 0;        ///< the root mean square distance between the two sets of walls
  double beside_slack = 0;  ///< the same over the probes' slack
};

/// All is float64, since a mesh may have cells a million times smaller than its moves.
struct Morph {
  Tensor mean;  ///< [R, e]
  Components moves;
  Tensor single;  ///< [R] bool: false for a node that shares its place, as on a seam
  Tensor reach;   ///< [R]: a node is never this far from where it is expected
  // Some known shapes, from which to start looking.
  Tensor known_codes, known_profiles, known_depths;

  /// From shapes [K, R, e] with their nodes in one order, which it overwrites.
  static Morph fit(const Tensor& shapes, const Outline& outline);

  /// [R]: each node's row in places [N, e], if they are a move of this mesh. `hint` is a guess at the nodes' places,
  /// and only saves time.
  [[nodiscard]] std::optional<Tensor> rows_in(const SearchTree& places, const Outline& outline,
                                              const Tensor& hint = {}) const;
  [[nodiscard]] WallFit fit_walls(const SearchTree& places, const Outline& outline) const;
  /// A description of places [R, e] that does not depend on their order: their quantiles along some directions.
  [[nodiscard]] Tensor profile(const Tensor& places) const;
};

}  // namespace fieldcast::steady
