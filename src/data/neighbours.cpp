#include "data/neighbours.h"

#include <ATen/Parallel.h>

#include <algorithm>
#include <nanoflann.hpp>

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

using Tree =
    nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<double, Cloud, double, size_t>, Cloud, -1, size_t>;

}  // namespace

Neighbours nearest(const Tensor& sites, const Tensor& queries, int64_t count) {
  const Tensor packed_sites = sites.contiguous();
  const Tensor packed_queries = queries.contiguous();
  const int64_t width = sites.size(1);
  const int64_t k = std::min(count, sites.size(0));
  const Cloud cloud{packed_sites.const_data_ptr<double>(), static_cast<size_t>(sites.size(0)),
                    static_cast<size_t>(width)};
  const Tree tree(static_cast<int>(width), cloud);
  const Neighbours found{at::empty({queries.size(0), k}, at::kLong), at::empty({queries.size(0), k}, at::kDouble)};
  const auto* const from = packed_queries.const_data_ptr<double>();
  auto* const indices = found.indices.data_ptr<int64_t>();
  auto* const squares = found.distances.data_ptr<double>();
  at::parallel_for(0, queries.size(0), 256, [&](int64_t begin, int64_t end) {
    std::vector<size_t> row(k);
    for (int64_t q = begin; q < end; ++q) {
      tree.knnSearch(from + q * width, k, row.data(), squares + q * k);
      std::ranges::copy(row, indices + q * k);
    }
  });
  return {found.indices, found.distances.sqrt_()};
}

}  // namespace fieldcast
