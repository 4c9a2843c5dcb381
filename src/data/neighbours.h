#pragma once

#include <memory>
#include <span>

#include "base/tensors.h"

namespace fieldcast {

struct Neighbours {
  Tensor indices;    ///< [Q, k], nearest first
  Tensor distances;  ///< [Q, k] float64
};

/// The `count` sites [N, e] nearest to each of the queries [Q, e], or all N if there are fewer. Both are float64.
Neighbours nearest(const Tensor& sites, const Tensor& queries, int64_t count);

/// Some points in three dimensions, searched many times, each time among those that are usable then.
class PointIndex {
 public:
  /// `members` [M] are the rows of `points` [N, 3] float64 to index.
  PointIndex(const Tensor& points, const Tensor& members);

  /// Fills `found` with the rows nearest to `query` that have `usable[row]`, other than `except`, and returns how many
  /// there were. Of equally near rows the lowest comes first, so the answer does not depend on unusable rows.
  int64_t find(const double* query, const bool* usable, int64_t except, std::span<int64_t> found) const;

  static constexpr int64_t kMostFound = 64;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

/// Distances below this, in a space of size 1, are one place written twice (perhaps once in float32).
constexpr double kSamePlace = 5e-7;

}  // namespace fieldcast
