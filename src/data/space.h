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

/// Between the user's coordinates and the unit box that the training points fill.
struct Space {
  std::vector<SpaceAxis> axes;

  /// Leaves out flat axes. Longitudes wrap when they circle the globe, and otherwise start after their widest gap.
  static Space fit(const Domain& domain, Observer& observer);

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
