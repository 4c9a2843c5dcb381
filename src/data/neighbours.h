#pragma once

#include <functional>
#include <memory>
#include <span>

#include "base/tensors.h"

namespace fieldcast {

struct Neighbours {
  Tensor indices;    ///< [Q, k], nearest first
  Tensor distances;  ///< [Q, k] float64
};

/// Sites [N, e] float64, arranged for searching. A tensor converts by itself; keep the tree to search it twice.
class SearchTree {
 public:
  SearchTree() = default;
  SearchTree(const Tensor& sites);  // NOLINT(google-explicit-constructor)

  [[nodiscard]] const Tensor& sites() const { return sites_; }

 private:
  friend Neighbours nearest(const SearchTree& sites, const Tensor& queries, int64_t count);

  Tensor sites_;
  std::function<void(const double* query, size_t count, size_t* rows, double* squares)> find_;
};

/// The `count` sites nearest to each of the queries [Q, e] float64, or all N if there are fewer.
Neighbours nearest(const SearchTree& sites, const Tensor& queries, int64_t count);

/// The order that sorts points [N, axes] by their coordinates. Working in it makes results independent of a file's
/// order.
Tensor canonical_order(const Tensor& points);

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
