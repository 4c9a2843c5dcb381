#pragma once

#include "base/tensors.h"
#include "fieldcast/runs.h"

namespace fieldcast {

struct SpaceAxis {
  std::string role, name, units;
  double origin = 0;
  double extent = 1;  ///< the period, on an axis that wraps
  bool periodic = false;
  double length = 1;  ///< of the extent when measuring distances; the longest axis has 1
  bool even = false;  ///< an axis of a grid, rising in equal steps
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SpaceAxis, role, name, units, origin, extent, periodic, length, even)

/// How longitude and latitude, as a space's first two axes, lie on a sphere.
struct Sphere {
  double radius = 0;  ///< in the units of distances; 0 where the space is flat
  /// The radius left to a pole's circle of latitude, over the sphere's. A grid that lists a pole once for each
  /// longitude keeps those points apart, because the components of a wind differ between them.
  double pole = 0;
  bool sorted = false;  ///< points are taken in the order of their places, even if the space is flat
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Sphere, radius, pole, sorted)

/// Between the user's coordinates and the unit box that the training points fill.
struct Space {
  std::vector<SpaceAxis> axes;
  Sphere sphere;

  /// Leaves out flat axes. Longitudes wrap when they circle the globe, and otherwise start after their widest gap.
  static Space fit(const Domain& domain, Observer& observer);
  /// The same, but where longitude and latitude both vary, distances are chords of a sphere. A regional grid that stays
  /// clear of the poles keeps the distances of its own cells.
  static Space fit_on_sphere(const Domain& domain, Observer& observer);

  [[nodiscard]] bool spherical() const { return sphere.radius > 0; }
  /// On a sphere, the southern and northern ends in degrees. Points that circle a pole closely enough cover it.
  [[nodiscard]] std::pair<double, double> latitudes_covered() const;
  /// Indices that sort unit points by place if they are to be `sorted`, so that nothing depends on where a file begins
  /// its longitudes or which way its latitudes run.
  [[nodiscard]] Tensor order_of(const Tensor& unit) const;

  /// `domain` with its assumed axes spread over this space's. Throws `InputError` unless those are even.
  [[nodiscard]] Domain placed(Domain domain, const std::string& source) const;
  /// [N, axes] float64. Throws `InputError` when the domain's axes are not the space's.
  [[nodiscard]] Tensor to_unit(const Domain& domain, const std::string& source) const;
  /// Unit points as places whose Euclidean distances are the space's. A periodic axis becomes a circle.
  [[nodiscard]] Tensor places(const Tensor& unit) const;
  /// How many unit points lie well outside the box.
  [[nodiscard]] int64_t count_outside(const Tensor& unit) const;
};

}  // namespace fieldcast
