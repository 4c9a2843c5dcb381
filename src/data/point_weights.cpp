#include "data/point_weights.h"

#include <algorithm>
#include <numbers>

namespace fieldcast {
namespace {

constexpr double kCircle = 360;
constexpr double kRadiansPerDegree = std::numbers::pi / 180;

// [n + 1] for rising nodes [n]: halfway between them, and as far beyond the outer ones.
Tensor cell_edges(const Tensor& nodes) {
  if (nodes.size(0) == 1) return at::cat({nodes - 0.5, nodes + 0.5});
  const Tensor middles = (nodes.slice(0, 1) + nodes.slice(0, 0, -1)) / 2;
  return at::cat({2 * nodes.slice(0, 0, 1) - middles[0], middles, 2 * nodes.slice(0, -1) - middles[-1]});
}

// Of rising latitudes. A pole's row stands for the cap around it.
Tensor band_areas(const Tensor& latitudes) {
  return (cell_edges(latitudes).clamp(-90, 90) * kRadiansPerDegree).sin().diff();
}

// Of rising longitudes within one turn. A region begins after its widest gap, and may cross the seam.
Tensor sector_widths(const Tensor& longitudes) {
  const Tensor gaps = (longitudes - longitudes.roll(1)).remainder(kCircle);
  const auto first = gaps.argmax().item<int64_t>();
  return cell_edges((longitudes - longitudes[first]).remainder(kCircle).roll(-first)).diff().roll(first);
}

// Where both coordinates vary along both dimensions: the parallelogram that the grid's two steps span at each node.
Tensor curved_areas(const Tensor& longitudes, const Tensor& latitudes, const std::vector<Dimension>& layout) {
  const Tensor lon = longitudes * kRadiansPerDegree;
  const Tensor lat = latitudes * kRadiansPerDegree;
  const Tensor nodes =
      at::stack({lat.cos() * lon.cos(), lat.cos() * lon.sin(), lat.sin()}, 1).view({layout[0].size, layout[1].size, 3});
  const std::vector<Tensor> steps = at::gradient(nodes, at::IntArrayRef{0, 1});
  return at::linalg_cross(steps[0], steps[1]).norm(2, 2).flatten();
}

Tensor grid_areas(const Domain& domain) {
  const auto lon = std::ranges::find(domain.axes, "lon", &Axis::role);
  const auto lat = std::ranges::find(domain.axes, "lat", &Axis::role);
  if (lat == domain.axes.end()) return {};
  const Tensor latitudes = domain.points.select(1, lat - domain.axes.begin());
  const Tensor longitudes =
      lon == domain.axes.end() ? at::zeros_like(latitudes) : domain.points.select(1, lon - domain.axes.begin());
  const auto [bands, band] = at::_unique(latitudes, true, true);
  const auto [sectors, sector] = at::_unique(longitudes.remainder(kCircle), true, true);
  // Points in one cell, as at 0 and 360 degrees, share its area.
  const auto [cells, cell, sharers] = at::_unique2(band * sectors.size(0) + sector, true, true, true);
  if (cells.size(0) == bands.size(0) * sectors.size(0) || !lat->dimension.empty())
    return band_areas(bands).take(band) * sector_widths(sectors).take(sector) / sharers.take(cell);
  const bool curved = domain.layout.size() == 2 && !domain.rows.defined() &&
                      std::ranges::all_of(domain.layout, [](const Dimension& along) { return along.size > 1; });
  return curved ? curved_areas(longitudes, latitudes, domain.layout) : Tensor();
}

}  // namespace

Tensor point_weights(const Domain& domain) {
  const Tensor sizes = domain.sizes.defined() ? domain.sizes : grid_areas(domain);
  return sizes.defined() && as_number(sizes.sum()) > 0 ? sizes / sizes.mean() : Tensor();
}

}  // namespace fieldcast
