#include "data/neighbours.h"

#include <ATen/Parallel.h>

#include <algorithm>
#include <nanoflann.hpp>

#include "base/gradients.h"

namespace fieldcast {
namespace {

struct Cloud {
  const double* values;
  size_t count, width;

  [[nodiscard]] size_t kdtree_get_point_count() const { return count; }
  [[nodiscard]] double kdtree_get_pt(size_t point, size_t axis) const { return values[point * width + axis]; }
  template <class Box>
  bool kdtree_get_bbox(Box& /*box*/) const {
    return false;
  }
};

template <int kAxes>
using Tree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<double, Cloud, double, size_t>, Cloud,
                                                 kAxes, size_t>;

// A result set, as nanoflann names its parts.
class UsableNearest {
 public:
  using DistanceType = double;

  UsableNearest(const int64_t* rows, const bool* usable, int64_t except, std::span<int64_t> found)
      : rows_(rows), usable_(usable), except_(except), found_(found) {}

  bool addPoint(double square, size_t member) {
    const int64_t row = rows_[member];
    if (!usable_[row] || row == except_) return true;
    size_t at = count_;
    for (; at > 0 && (squares_[at - 1] > square || (squares_[at - 1] == square && found_[at - 1] > row)); --at) {
      if (at == found_.size()) continue;
      squares_[at] = squares_[at - 1];
      found_[at] = found_[at - 1];
    }
    if (at == found_.size()) return true;
    squares_[at] = square;
    found_[at] = row;
    count_ = std::min(count_ + 1, found_.size());
    // Wide enough to let ties in.
    if (full()) worst_ = squares_[count_ - 1] * (1 + 1e-9) + 1e-300;
    return true;
  }
  [[nodiscard]] double worstDist() const { return worst_; }
  [[nodiscard]] bool full() const { return count_ == found_.size(); }
  [[nodiscard]] size_t size() const { return count_; }
  void sort() {}

 private:
  const int64_t* rows_;
  const bool* usable_;
  int64_t except_;
  std::span<int64_t> found_;
  std::array<double, PointIndex::kMostFound> squares_;
  size_t count_ = 0;
  double worst_ = std::numeric_limits<double>::max();
};

template <int kAxes>
auto finder_among(const Tensor& sites) {
  struct Held {
    Tensor packed;
    Cloud cloud{packed.const_data_ptr<double>(), static_cast<size_t>(packed.size(0)),
                static_cast<size_t>(packed.size(1))};
    Tree<kAxes> tree{static_cast<int>(cloud.width), cloud};

    explicit Held(const Tensor& all) : packed(all.contiguous()) {}
  };
  return
      [held = std::make_shared<const Held>(sites)](const double* query, size_t count, size_t* rows, double* squares) {
        held->tree.knnSearch(query, count, rows, squares);
      };
}

}  // namespace

SearchTree::SearchTree(const Tensor& sites) : sites_(sites) {
  if (sites.size(1) == 2) {
    find_ = finder_among<2>(sites);
  } else if (sites.size(1) == 3) {
    find_ = finder_among<3>(sites);
  } else if (sites.size(1) == 4) {
    find_ = finder_among<4>(sites);
  } else {
    find_ = finder_among<-1>(sites);
  }
}

Neighbours nearest(const SearchTree& sites, const Tensor& queries, int64_t count) {
  const Tensor packed_queries = queries.contiguous();
  const int64_t width = sites.sites().size(1);
  const int64_t k = std::min(count, sites.sites().size(0));
  const Neighbours found{at::empty({queries.size(0), k}, at::kLong), at::empty({queries.size(0), k}, at::kDouble)};
  const auto* const from = packed_queries.const_data_ptr<double>();
  auto* const indices = found.indices.data_ptr<int64_t>();
  auto* const squares = found.distances.data_ptr<double>();
  at::parallel_for(0, queries.size(0), 256, [&](int64_t begin, int64_t end) {
    std::vector<size_t> row(k);
    for (int64_t q = begin; q < end; ++q) {
      sites.find_(from + q * width, k, row.data(), squares + q * k);
      std::ranges::copy(row, indices + q * k);
    }
  });
  if (!needs_gradient({sites.sites(), queries})) return {found.indices, found.distances.sqrt_()};
  return {found.indices, smooth_root((rows_at(sites.sites(), found.indices) - queries.unsqueeze(1)).square().sum(2))};
}

Tensor canonical_order(const Tensor& points) {
  const Tensor packed = points.to(at::kDouble).contiguous();
  const auto* const values = packed.const_data_ptr<double>();
  const int64_t width = points.size(1);
  // The first coordinate sits beside the row, since it settles most comparisons.
  using Entry = std::pair<double, int64_t>;
  std::vector<Entry> entries(points.size(0));
  for (int64_t row = 0; row < points.size(0); ++row) entries[row] = {values[row * width], row};
  const auto before = [&](const Entry& a, const Entry& b) {
    if (a.first != b.first) return a.first < b.first;
    for (int64_t axis = 1; axis < width; ++axis) {
      const double gap = values[a.second * width + axis] - values[b.second * width + axis];
      if (gap != 0) return gap < 0;
    }
    return a.second < b.second;
  };
  if (!std::ranges::is_sorted(entries, before)) std::ranges::stable_sort(entries, before);
  Tensor order = at::empty({points.size(0)}, at::kLong);
  std::ranges::transform(entries, order.data_ptr<int64_t>(), &Entry::second);
  return order;
}

struct PointIndex::State {
  Tensor points;
  std::vector<int64_t> rows;
  Cloud cloud;
  Tree<3> tree;

  State(const Tensor& all, const Tensor& members)
      : points(all.index_select(0, members)),
        rows(to_vector<int64_t>(members)),
        cloud{points.const_data_ptr<double>(), rows.size(), 3},
        tree(3, cloud, {12}) {}
};

PointIndex::PointIndex(const Tensor& points, const Tensor& members)
    : state_(std::make_shared<State>(points, members)) {}

int64_t PointIndex::find(const double* query, const bool* usable, int64_t except, std::span<int64_t> found) const {
  if (state_->rows.empty() || found.empty()) return 0;
  UsableNearest results(state_->rows.data(), usable, except, found.first(std::min<size_t>(found.size(), kMostFound)));
  state_->tree.findNeighbors(results, query);
  return static_cast<int64_t>(results.size());
}

}  // namespace fieldcast
