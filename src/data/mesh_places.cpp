#include "data/mesh_places.h"

#include <algorithm>

#include "base/check.h"
#include "base/tensors.h"
#include "data/marks.h"

namespace fieldcast {
namespace {

using Names = std::vector<std::string>;

constexpr double kFlat = 1e-7;  // of a mesh's largest extent: the rounding of float32

Names all_axes() { return {"x", "y", "z"}; }

void require_same_arrays(const MeshValues& first, const MeshValues& other) {
  const auto names_of = [](const MeshValues& values) {
    Names names;
    for (const Array& field : values.fields) names.push_back(field.name);
    return names;
  };
  if (std::ranges::is_permutation(names_of(first), names_of(other))) return;
  reject("{} holds [{}], and {} holds [{}]; add what is absent, or choose the shared ones with --variables",
         other.source, fmt::join(names_of(other), ", "), first.source, fmt::join(names_of(first), ", "));
}

// Whether the points lie in two layers across an axis, each a copy of the other with the same values.
bool is_one_cell_thick(const MeshRun& run, int64_t axis, double slack) {
  const Tensor& positions = run.values.positions;
  const Tensor heights = positions.select(1, axis);
  const Tensor low = indices_where(heights <= heights.min() + slack);
  const Tensor high = indices_where(heights >= heights.max() - slack);
  if (!run.solid || run.mesh.at_cells || low.size(0) != high.size(0) || 2 * low.size(0) != heights.size(0))
    return false;
  const Tensor flat = positions.index_fill(1, at::tensor(axis), 0);
  const Tensor twins = order_in(flat.index_select(0, low), flat.index_select(0, high));
  if (!twins.defined()) return false;
  double largest = 0;
  return std::ranges::all_of(run.values.fields, [&](const Array& field) {
    // A vector's part across the layers is only noise, and is measured against the parts before it.
    const double own = as_number(field.values.nan_to_num().abs().max());
    largest = field.text("component").empty() || field.text("component") == "x" ? own : std::max(largest, own);
    return field.values.index_select(-1, high).allclose(field.values.index_select(-1, low.take(twins)), 0,
                                                        1e-4 * largest, true);
  });
}

Names solid_axes(const std::vector<MeshRun>& runs, Observer& observer) {
  Names constant = all_axes();
  Names flat = all_axes();
  for (const MeshRun& run : runs) {
    const Tensor extents = run.values.positions.amax(0) - run.values.positions.amin(0);
    const double slack = kFlat * as_number(extents.max());
    const auto extends = [&](const std::string& axis) { return !(as_number(extents[axis[0] - 'x']) <= slack); };
    std::erase_if(constant, extends);
    std::erase_if(flat, [&](auto& axis) { return extends(axis) && !is_one_cell_thick(run, axis[0] - 'x', slack); });
  }
  if (flat.size() == 3) flat = constant.size() == 3 ? Names() : constant;
  if (!flat.empty()) {
    observer.note(fmt::format("dropped the axis {}: the mesh is flat or one cell thick (--axes x,y,z keeps it)",
                              fmt::join(flat, " and ")));
  }
  Names kept;
  std::ranges::set_difference(all_axes(), flat, std::back_inserter(kept));
  return kept;
}

// The coordinates over `dimensions`. If each varies along one of its own, they give those their names.
std::vector<Array> coordinates_of(const Tensor& nodes, const Names& axes, Names& dimensions) {
  std::vector<Array> whole;
  std::vector<Array> lines;
  Names renamed = dimensions;
  for (const std::string& axis : axes) {
    const Tensor values = nodes.select(-1, axis[0] - 'x');
    whole.push_back({axis, dimensions, values});
    for (int64_t d = 0; d < values.dim() && values.dim() > 1; ++d) {
      const Tensor rows = values.movedim(d, 0).flatten(1);
      if (renamed[d] != dimensions[d] || !same_places(rows, rows.slice(1, 0, 1).expand_as(rows))) continue;
      lines.push_back({axis, {renamed[d] = axis}, rows.select(1, 0)});
      break;
    }
  }
  if (lines.size() != axes.size() || lines.size() != dimensions.size()) return whole;
  dimensions = renamed;
  return lines;
}

Dataset dataset_of(const MeshRun& run, const Names& axes) {
  Names dimensions;
  std::vector<int64_t> shape;
  for (size_t d = 0; d < run.shape.size(); ++d) {
    if (run.shape[d] == 1) continue;
    dimensions.emplace_back(1, "kji"[d]);
    shape.push_back(run.shape[d]);
  }
  if (shape.size() < 2) {
    dimensions = {"point"};
    shape = {run.values.positions.size(0)};
  }
  Dataset dataset{run.values.source,
                  coordinates_of(run.values.positions.unflatten(0, shape), axes, dimensions),
                  {{kMesh, {{"file", run.mesh.file}, {"at_cells", run.mesh.at_cells}}}, {kNames, run.names}}};
  if (run.sizes.defined()) dataset.arrays.push_back({kSizes, dimensions, run.sizes.view(shape)});
  if (run.times.defined()) {
    dataset.arrays.push_back({"time", {"time"}, run.times});
    dimensions.insert(dimensions.begin(), "time");
  } else {
    dataset.attributes[kSteady] = true;
  }
  for (const Array& field : run.values.fields) {
    // An array of the mesh's own that is named as an axis repeats the positions.
    if (dataset.find(field.name) == nullptr)
      dataset.arrays.push_back({field.name, dimensions, field.values.unflatten(-1, shape), field.attributes});
  }
  std::ranges::copy(run.values.parameters, std::back_inserter(dataset.arrays));
  return dataset;
}

}  // namespace

bool same_places(const Tensor& a, const Tensor& b) {
  return a.is_same(b) || (a.sizes() == b.sizes() && a.allclose(b, 0, kFlat * as_number((a.amax(0) - a.amin(0)).max())));
}

Tensor order_in(const Tensor& own, const Tensor& wanted) {
  if (own.sizes() != wanted.sizes()) return {};
  // Cells' centres differ in their last digits with the order of the corners. No round number lies between two grains.
  const double grain = 1e-12 * M_SQRT2 * std::max(as_number(wanted.abs().max()), 1e-100);
  const auto sorted = [&](const Tensor& positions) {
    Tensor order = at::arange(positions.size(0));
    for (const Tensor& column : (positions.to(at::kDouble) / grain).round().unbind(1))
      order = order.take(column.take(order).argsort(true, 0, false));
    return order;
  };
  const Tensor order = sorted(own).take(sorted(wanted).argsort());
  return same_places(own.index_select(0, order), wanted) ? order : Tensor();
}

MeshValues stacked(const std::vector<MeshValues>& frames, const std::string& source, Observer& observer) {
  MeshValues all = frames[0];
  all.source = source;
  std::map<std::string, std::vector<Tensor>> values;
  for (const MeshValues& frame : frames) {
    require_same_arrays(frames[0], frame);
    for (const Array& field : frame.fields) values[field.name].push_back(field.values);
    std::erase_if(all.parameters, [&](const Array& parameter) {
      const auto own = std::ranges::find(frame.parameters, parameter.name, &Array::name);
      const bool changes = own == frame.parameters.end() || !own->values.equal(parameter.values);
      if (changes) observer.note(fmt::format("left out the number {}: it changes from frame to frame", parameter.name));
      return changes;
    });
  }
  for (Array& field : all.fields) field.values = at::stack(values[field.name]);
  return all;
}

std::vector<Dataset> to_datasets(const std::vector<MeshRun>& runs, Names axes, Observer& observer) {
  std::ranges::sort(axes);
  if (!std::ranges::includes(all_axes(), axes))
    reject("a mesh has the axes x, y and z, and not {}; name those to keep", fmt::join(axes, ", "));
  Observer silent;
  const Names solid = solid_axes(runs, axes.empty() ? observer : silent);
  if (axes.empty()) axes = solid;
  if (!std::ranges::includes(axes, solid)) {
    observer.note(fmt::format("{} extends along {}, but only {} are used", runs[0].values.source,
                              fmt::join(solid, ", "), fmt::join(axes, ", ")));
  }
  std::vector<Dataset> datasets;
  for (const MeshRun& run : runs) datasets.push_back(dataset_of(run, axes));
  return datasets;
}

}  // namespace fieldcast
