// What the default network is told about each point, besides the case's code.
#pragma once

#include "jobs/steady/survey.h"

namespace fieldcast::steady {

/// Stretches one axis of the unit box so that the sites spread more evenly along it.
struct Warp {
  std::vector<double> knots, levels;  ///< rising; none for no change
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Warp, knots, levels)

struct Features {
  std::vector<Warp> warps;
  Tensor anchors;  ///< [A], the sites at which the local features are known
  /// [A · channels, k]: from the code to the local features. They are the slopes of the shape's moves and of the input
  /// fields at three scales, and how these depart from their smoothed selves.
  Tensor local;
  Tensor
      traits;  ///< [R, T]: the solutions' mean, deviation and leading modes, and the mesh nearby; none for free meshes
  Tensor gains;      ///< [F]
  Stencil to_sites;  ///< from the anchors; see `link`

  /// `input_modes` of the input fields' have local features.
  static Features fit(const Survey& survey, const std::vector<Problem>& problems, const Tensor& training,
                      const Modes& solutions, int64_t input_modes);
  void link(const Survey& survey);

  /// Warped points [n, axes] float32.
  [[nodiscard]] Tensor coordinates(const Tensor& unit) const;
  /// [R, F] at the sites of a shared mesh.
  [[nodiscard]] Tensor at_sites(const Problem& problem) const;
  /// [n, F] at any points [n, axes] of a case with a free mesh.
  [[nodiscard]] Tensor at_points(const Survey& survey, const Problem& problem, const Tensor& unit) const;

 private:
  [[nodiscard]] Tensor at_anchors(const Problem& problem) const;
  [[nodiscard]] Tensor joined(at::TensorList parts) const;
};

}  // namespace fieldcast::steady
