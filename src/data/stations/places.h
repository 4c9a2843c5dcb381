#pragma once

#include "base/tensors.h"
#include "fieldcast/readings.h"

namespace fieldcast {

/// Sites as a model measures them: about a network's centre, in units of its extent. Distances on a globe are chords.
struct Places {
  Tensor positions;   ///< [S, 2] float64, as the user gives them
  Tensor points;      ///< [S, 3] float64: east, north and up, as seen from the centre
  Tensor bearings;    ///< [S, 3, 3] float64: each site's own east, north and up
  Tensor covariates;  ///< [S, C] float64, standardised
  Tensor names;       ///< [S] int64, a digest of the station's name; 0 for none

  [[nodiscard]] int64_t count() const { return points.size(0); }
  [[nodiscard]] Places select(const Tensor& rows) const;
};

/// The digests of `Places::names`.
Tensor name_digests(const std::vector<std::string>& stations);

struct Geometry {
  bool geographic = true;
  std::array<double, 2> centre{};
  double extent = 1;            ///< in radians, or in the positions' unit
  double spacing = 1;           ///< the usual distance to a site's second neighbour, in extents
  std::array<double, 4> box{};  ///< the sites' least x and y on the chart, and their greatest
  std::vector<std::string> covariate_names;
  std::vector<double> covariate_means, covariate_spreads;

  static Geometry fit(const Sites& sites);

  [[nodiscard]] Places place(const Tensor& positions, const Tensor& covariates, const Tensor& names) const;
  /// Throws `InputError` when the sites have another kind of position or lack a covariate.
  [[nodiscard]] Places place(const Sites& sites, const std::string& source) const;
  /// Positions [..., 2] on a flat chart in extents, after moving by `steps` [..., 2] east and north; and back.
  [[nodiscard]] Tensor to_chart(const Tensor& positions, const Tensor& steps) const;
  [[nodiscard]] Tensor from_chart(const Tensor& chart) const;

  /// Whether two sites at this distance are one: by name where both have one, and else by position.
  [[nodiscard]] bool same_site(int64_t name, int64_t other_name, double distance) const {
    return name != 0 && other_name != 0 ? name == other_name && distance < 0.25 * spacing : distance < 1e-3 * spacing;
  }
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Geometry, geographic, centre, extent, spacing, box, covariate_names, covariate_means,
                                   covariate_spreads)

inline double distance_between(const double* a, const double* b) {
  return std::sqrt((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) + (a[2] - b[2]) * (a[2] - b[2]));
}

}  // namespace fieldcast
