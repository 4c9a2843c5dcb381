#pragma once

#include "jobs/dynamics/workload.h"

namespace fieldcast::dynamics {

/// Shifts along periodic axes that turn a run into another valid run. They form a group, and the first is no shift.
struct Symmetry {
  Tensor offsets;            ///< [K, axes] in the unit box; a shifted frame is u(x + offset)
  std::vector<Tensor> maps;  ///< each shift as a matrix on the sites; none when K is 1

  static Symmetry none(const Workload& work);
  /// Tries the periodic axes and their diagonals. A direction passes if a model of one step, learned from the training
  /// frames as they are, predicts shifted validation frames about as well as unshifted ones.
  static Symmetry find(const Workload& work, Observer& observer);

  [[nodiscard]] int64_t count() const { return offsets.size(0); }
  /// The mean of patterns [F, N, V] over all the shifts.
  [[nodiscard]] Tensor averaged(const Tensor& patterns) const;
};

}  // namespace fieldcast::dynamics
