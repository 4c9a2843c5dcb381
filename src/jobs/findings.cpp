#include "jobs/findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/random.h"
#include "base/text.h"

namespace fieldcast {
namespace {

constexpr int64_t kWorstListed = 100;
constexpr int64_t kOthersListed = 200;
// A mesh that fills this much of the lattice of its coordinates is drawn as a grid with holes.
constexpr double kFullGrid = 0.75;

double span_of(const Tensor& values) { return as_number(values.max() - values.min()); }

// Each axis's distinct values, and the points' indices among them.
struct Lattice {
  std::vector<Tensor> values, indices;
  double nodes = 1;

  explicit Lattice(const Tensor& points) {
    for (const Tensor& axis : points.unbind(1)) {
      const auto [distinct, index] = at::_unique(axis, true, true);
      values.push_back(distinct);
      indices.push_back(index);
      nodes *= static_cast<double>(distinct.numel());
    }
  }
};

void thin_grid(Sketch& sketch, Lattice lattice, int64_t most) {
  Tensor keep = at::ones({sketch.points.size(0)}, at::kBool);
  std::vector<int64_t> drawn = to_vector<int64_t>(at::arange(std::ssize(sketch.axes)));
  if (drawn.size() == 3) {
    // Of equally short axes the last is cut, which is usually the height.
    const int64_t cut = *std::min_element(drawn.rbegin(), drawn.rend(), [&](int64_t a, int64_t b) {
      return lattice.values[a].numel() < lattice.values[b].numel();
    });
    const int64_t levels = lattice.values[cut].numel();
    keep = lattice.indices[cut] == levels / 2;
    sketch.remark = fmt::format("The maps show the slice at {} = {:.6g}. ", sketch.axes[cut].name,
                                as_number(lattice.values[cut][levels / 2]));
    sketch.axes.erase(sketch.axes.begin() + cut);
    drawn.erase(drawn.begin() + cut);
  }
  const auto nodes_at = [&](int64_t stride) {
    int64_t nodes = 1;
    for (const int64_t axis : drawn) nodes *= (lattice.values[axis].numel() + stride - 1) / stride;
    return nodes;
  };
  int64_t stride = 1;
  while (nodes_at(stride) > most) ++stride;
  for (const int64_t axis : drawn) keep &= lattice.indices[axis].remainder(stride) == 0;
  if (stride > 1) sketch.remark += fmt::format("One node in {} is drawn along each axis; all are scored.", stride);
  sketch.rows = indices_where(keep);
  sketch.points = rows_at(sketch.points, sketch.rows).index_select(1, at::tensor(drawn));
}

void thin_curved_grid(Sketch& sketch, const std::vector<Dimension>& layout, int64_t most) {
  const Tensor all = at::arange(sketch.points.size(0)).view({layout[0].size, layout[1].size});
  // The edges stay, since they are the shape.
  const double share = std::min(1., std::sqrt(static_cast<double>(most) / static_cast<double>(all.numel())));
  Tensor nodes = all;
  for (const int64_t d : {0, 1}) {
    const int64_t count = std::max<int64_t>(2, std::llround(share * static_cast<double>(all.size(d))));
    nodes = nodes.index_select(d, at::linspace(0, all.size(d) - 1, count, at::kDouble).round().to(at::kLong));
  }
  sketch.columns = nodes.size(1);
  sketch.rows = nodes.flatten();
}

// Five digits, and null for NaN.
Json rounded(const Tensor& values) {
  Json list = Json::array();
  for (const double value : to_vector<double>(values)) {
    const std::optional<double> shorter = parse_number(fmt::format("{:.5g}", value));
    list.push_back(shorter ? Json(*shorter) : Json());
  }
  return list;
}

Tensor worst_first(const Tensor& errors) {
  const Tensor scored = indices_where(~errors.isnan());
  return rows_at(scored, at::argsort(rows_at(errors, scored), true, 0, true));
}

}  // namespace

Tensor kept_together(const Tensor& longitudes) {
  for (const Tensor& other : {longitudes.remainder(360), (longitudes + 180).remainder(360) - 180}) {
    if (span_of(other) < 0.8 * span_of(longitudes)) return other;
  }
  return longitudes;
}

Sketch Sketch::of(const Domain& domain, int64_t most) {
  Sketch sketch;
  std::vector<Tensor> columns;
  for (int64_t a = 0; a < std::ssize(domain.axes); ++a) {
    const Tensor column = domain.points.select(1, a);
    if (span_of(column) == 0 && (a + 1 < std::ssize(domain.axes) || !columns.empty())) continue;
    sketch.axes.push_back(domain.axes[a]);
    columns.push_back(domain.axes[a].role == "lon" ? kept_together(column) : column);
  }
  sketch.points = at::stack(columns, 1);
  const int64_t count = sketch.points.size(0);
  const Lattice lattice(sketch.points);
  sketch.grid = static_cast<double>(count) >= kFullGrid * lattice.nodes && columns.size() <= 3;
  if (sketch.grid) {
    thin_grid(sketch, lattice, most);
    return sketch;
  }
  const std::vector<Dimension>& layout = domain.layout;
  if (columns.size() == 2 && layout.size() == 2 && !domain.rows.defined() && layout[0].size > 1 && layout[1].size > 1) {
    thin_curved_grid(sketch, layout, most);
  } else {
    sketch.rows = count > most ? std::get<0>(Random(0).subset(most, count).sort()) : at::arange(count);
  }
  sketch.points = rows_at(sketch.points, sketch.rows);
  if (sketch.rows.numel() < count)
    sketch.remark = fmt::format("{} of the {} points are drawn; all are scored.", sketch.rows.numel(), count);
  return sketch;
}

Sheet Sheet::comparing(size_t sketch, const Tensor& truth, const Tensor& prediction, const Tensor& spread) {
  Sheet sheet{sketch, {{"truth", truth}, {"prediction", prediction}, {"error", prediction - truth}}};
  if (spread.defined()) sheet.layers["spread"] = spread;
  return sheet;
}

Json Items::ranked() const {
  const Tensor order = worst_first(model);
  const Tensor listed =
      at::cat({order.slice(0, 0, kWorstListed), thinned(order.slice(0, kWorstListed), kOthersListed)});
  Json result = {{"kind", kind},
                 {"count", order.numel()},
                 {"names", Json::array()},
                 {"model", rounded(rows_at(model, listed))},
                 {"columns", Json::object()}};
  for (const int64_t item : to_vector<int64_t>(listed)) result["names"].push_back(names[item]);
  for (const auto& [method, errors] : methods) {
    result["methods"][method] = rounded(rows_at(errors, listed));
    result["wins"][method] = count_true(errors < model);
  }
  for (const auto& [name, values] : columns) result["columns"][name] = rounded(rows_at(values, listed));
  return result;
}

std::vector<Items::Pick> Items::picks(int64_t most) const {
  const std::vector<int64_t> order = to_vector<int64_t>(worst_first(model));
  const int64_t last = std::ssize(order) - 1;
  std::vector<int64_t> wanted{last / 2, 0, last};
  for (int64_t step = 1; step + 1 < most; ++step) wanted.push_back(step * last / (most - 1));
  std::set<int64_t> ranks;
  for (const int64_t rank : wanted) {
    if (last >= 0 && std::ssize(ranks) < most) ranks.insert(rank);
  }
  std::vector<Pick> picks;
  for (const int64_t rank : ranks) {
    const char* const standing = last == 0          ? ""
                                 : rank == 0        ? " (largest error)"
                                 : rank == last     ? " (smallest error)"
                                 : rank == last / 2 ? " (median error)"
                                                    : "";
    picks.push_back({order[rank], names[order[rank]] + standing, rank == last / 2});
  }
  return picks;
}

Json calibration_of(const Tensor& covered) {
  return {{"nominal", kIntervals}, {"observed", to_vector<double>(covered)}};
}

}  // namespace fieldcast
