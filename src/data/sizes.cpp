#include "data/sizes.h"

#include <algorithm>

#include "base/tensors.h"

namespace fieldcast {
namespace {

// Half the way from each node's neighbour before to its neighbour after. An end is its own neighbour.
Tensor spans(const Tensor& nodes, int64_t dimension) {
  const Tensor index = at::arange(nodes.size(dimension));
  return (nodes.index_select(dimension, (index + 1).clamp_max(index.size(0) - 1)) -
          nodes.index_select(dimension, (index - 1).clamp_min(0))) /
         2;
}

Tensor widths(const Tensor& nodes, double period) {
  if (nodes.size(0) == 1) return at::ones(1, at::kDouble);
  const auto [sorted, order] = nodes.sort();
  const Tensor width = spans(sorted, 0);
  if (period > 0) {
    const Tensor seam = (period - (sorted[-1] - sorted[0])) / 2;
    width[0].add_(seam);
    width[-1].add_(seam);
  }
  return at::empty_like(width).index_copy_(0, order, width);
}

}  // namespace

Tensor grid_sizes(const Domain& domain) {
  if (domain.rows.defined() || domain.axes[0].role == "lon" || domain.axes[0].role == "lat") return {};
  std::vector<int64_t> shape;
  for (const Dimension& dimension : domain.layout) shape.push_back(dimension.size);
  if (shape.empty()) return {};
  const Tensor nodes = domain.points.t().unflatten(1, shape);  // [axes, layout...]
  if (!domain.axes[0].dimension.empty()) {
    Tensor sizes = at::ones(shape, at::kDouble);
    for (int64_t a = 0; a < nodes.size(0); ++a) {
      const int64_t along =
          std::ranges::find(domain.layout, domain.axes[a].dimension, &Dimension::name) - domain.layout.begin();
      const Tensor line = nodes[a].movedim(along, 0).reshape({shape[along], -1}).select(1, 0);
      sizes.movedim(along, -1).mul_(widths(line, domain.axes[a].period));
    }
    return sizes.flatten();
  }
  const auto extended = std::ranges::count_if(shape, [](int64_t size) { return size > 1; });
  if (extended < 2 || extended > nodes.size(0)) return {};
  std::vector<Tensor> sides;
  const Tensor packed = nodes.contiguous();
  for (int64_t d = 1; d < nodes.dim(); ++d) {
    if (nodes.size(d) > 1) sides.push_back(spans(packed, d).flatten(1));
  }
  if (nodes.size(0) == 2) return (sides[0][0] * sides[1][1] - sides[0][1] * sides[1][0]).abs_();
  const Tensor normals = at::linalg_cross(sides[0], sides[1], 0);
  return sides.size() == 2 ? normals.square().sum(0).sqrt_() : (normals * sides[2]).sum(0).abs_();
}

}  // namespace fieldcast
