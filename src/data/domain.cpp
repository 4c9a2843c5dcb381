#include "data/domain.h"

#include <algorithm>
#include <cmath>

#include "base/memory.h"
#include "base/text.h"
#include "data/marks.h"
#include "data/roles.h"
#include "data/sizes.h"

namespace fieldcast {
namespace {

constexpr double kMostStepsOnAxis = 1e8;
constexpr double kBytesPerPoint = 64;

constexpr const char* kAssumed = "fieldcast_assumed";

using Names = std::vector<std::string>;

const Array* find_coordinate(const Dataset& dataset, const std::string& role, const Names& other_dimensions) {
  const Array* best = nullptr;
  for (const Array& array : dataset.arrays) {
    if (role_of(array) != role ||
        std::ranges::any_of(other_dimensions, [&](auto& name) { return array.spans(name); })) {
      continue;
    }
    if (best == nullptr || array.values.dim() < best->values.dim()) best = &array;  // bounds have one axis more
  }
  return best;
}

// A dimension named x, y or z with no coordinate gets evenly spaced nodes.
std::optional<Array> unit_axis(const Dataset& dataset, const std::string& role, double period, Observer& observer) {
  for (const Array& array : dataset.arrays) {
    for (int64_t d = 0; d < std::ssize(array.dimensions); ++d) {
      const std::string& name = array.dimensions[d];
      if (role_of_name(name) != role) continue;
      const int64_t size = array.values.size(d);
      const double spacing =
          period > 0 ? period / static_cast<double>(size) : 1 / std::max(1., static_cast<double>(size) - 1);
      observer.note(fmt::format("{} has no coordinates; assumed even steps across the domain", name));
      return Array{name, {name}, at::arange(size, at::kDouble) * spacing, {{kAssumed, true}}};
    }
  }
  return std::nullopt;
}

std::vector<std::pair<std::string, Array>> find_coordinates(const Dataset& dataset, const Names& other_dimensions,
                                                            const std::map<std::string, double>& periods,
                                                            Observer& observer) {
  std::vector<std::pair<std::string, Array>> found;
  for (const std::string role : {"lon", "lat"}) {
    if (const Array* const array = find_coordinate(dataset, role, other_dimensions)) found.emplace_back(role, *array);
  }
  // Heights tell apart the points of a profile. Beside distinct positions they are only the stations' altitudes.
  if (const Array* const z = find_coordinate(dataset, "z", other_dimensions);
      z != nullptr && found.size() == 2 && z->values.dim() == 1 && z->dimensions == found[0].second.dimensions &&
      z->dimensions == found[1].second.dimensions) {
    const Tensor positions = at::stack({found[0].second.values, found[1].second.values}, 1);
    if (std::get<0>(at::unique_dim(positions, 0)).size(0) < positions.size(0)) found.emplace_back("z", *z);
  }
  // One position for the whole file says where a simulation is, and not where its points are.
  if (std::ranges::any_of(found, [](const auto& entry) { return entry.second.values.dim() > 0; })) return found;
  found.clear();
  for (const std::string role : {"x", "y", "z"}) {
    if (const Array* const array = find_coordinate(dataset, role, other_dimensions)) {
      found.emplace_back(role, *array);
      if (array->text("standard_name") == "grid_longitude")
        observer.note(
            "the grid has a rotated pole and no true longitudes and latitudes; took its own as x and y on a plane");
    } else if (auto axis = unit_axis(dataset, role, periods.contains(role) ? periods.at(role) : 0, observer)) {
      found.emplace_back(role, *axis);
    }
  }
  if (found.empty()) {
    reject(
        "{}: found no coordinates among {}; it needs x [, y, z] or lon and lat that are the same in every run and "
        "frame, or --axes to name a grid's axes",
        dataset.source, dataset.listing());
  }
  return found;
}

// The coordinates' dimensions, in the order that the data set's largest array has them, or else as (y, x).
std::vector<Dimension> layout_of(const Dataset& dataset,
                                 const std::vector<std::pair<std::string, Array>>& coordinates) {
  std::vector<Dimension> layout;
  for (const auto& [role, array] : coordinates) {
    for (int64_t d = 0; d < array.values.dim(); ++d) {
      if (std::ranges::count(layout, array.dimensions[d], &Dimension::name) == 0) {
        layout.push_back({array.dimensions[d], array.values.size(d)});
      }
    }
  }
  std::ranges::reverse(layout);
  const Array& largest = *std::ranges::max_element(dataset.arrays, {}, [](const Array& a) { return a.values.numel(); });
  if (std::ranges::all_of(layout, [&](const Dimension& dimension) { return largest.spans(dimension.name); })) {
    std::ranges::sort(
        layout, {}, [&](const Dimension& dimension) { return std::ranges::find(largest.dimensions, dimension.name); });
  }
  return layout;
}

void check_positions(const Dataset& dataset, const Axis& axis, const Tensor& values) {
  if (values.numel() == 0) reject("{} has no points", dataset.source);
  if (!std::isfinite(as_number(values.sum()))) {
    reject("{}: {} is missing or infinite at point {}; every point needs a position", dataset.source, axis.name,
           (~values.isfinite()).to(at::kByte).argmax().item<int64_t>());
  }
  if (axis.role == "lat" && as_number(values.abs().max()) > 90.001) {
    reject("{}: {} reaches {:g}, beyond 90; the columns may be swapped, or projected (then name them x and y)",
           dataset.source, axis.name, as_number(values.abs().max()));
  }
}

Array grid_axis(const std::string& entry) {
  const Names sides = split(entry, '=');
  std::vector<double> range;
  for (const std::string& piece : split(sides.back(), ':')) range.push_back(parse_number(piece).value_or(NAN));
  const double steps = range.size() == 3 ? (range[1] - range[0]) / range[2] : NAN;
  const std::string role = role_of_name(sides[0]);
  if (sides.size() != 2 || role.empty() || role == "time" || role == "run" || !(steps >= 0) ||
      steps > kMostStepsOnAxis) {
    reject("cannot use the grid axis '{}'; write x, y, z, lon or lat as NAME=FIRST:LAST:STEP, or name a NetCDF file",
           entry);
  }
  return {
      sides[0], {sides[0]}, range[0] + at::arange(std::llround(std::floor(steps + 1e-6)) + 1, at::kDouble) * range[2]};
}

Domain places_in(const Dataset& dataset, const Names& other_dimensions, const std::map<std::string, double>& periods,
                 Observer& observer) {
  const auto coordinates = find_coordinates(dataset, other_dimensions, periods, observer);
  Domain domain;
  domain.layout = layout_of(dataset, coordinates);
  const bool regular =
      domain.layout.size() == coordinates.size() &&
      std::ranges::all_of(coordinates, [](const auto& entry) { return entry.second.values.dim() == 1; });
  std::vector<Tensor> columns;
  for (const auto& [role, array] : coordinates) {
    const Json period = array.attributes.value("period", Json());
    domain.axes.push_back({array.name, role, array.text("units"), period.is_number() ? period.get<double>() : 0,
                           regular ? array.dimensions[0] : "", array.attributes.contains(kAssumed)});
    columns.push_back(arranged(array, domain.layout).to(at::kDouble).flatten());
  }
  domain.points = at::stack(columns, 1);
  return domain;
}

// Checks the points, and adds the periods, the sizes and the mesh.
Domain completed(Domain domain, const Dataset& dataset, const std::map<std::string, double>& periods) {
  for (const auto& [name, period] : periods) {
    const auto axis =
        std::ranges::find_if(domain.axes, [&](const Axis& a) { return a.name == name || a.role == name; });
    if (axis == domain.axes.end()) reject("{} has no axis {}, which --periodic names", dataset.source, name);
    axis->period = period;
  }
  for (int64_t a = 0; a < domain.points.size(1); ++a) {
    const Axis& axis = domain.axes[a];
    const Tensor values = domain.points.select(1, a);
    check_positions(dataset, axis, values);
    if (axis.period == 0) continue;
    const double extent = as_number(values.max() - values.min());
    if (!(extent <= axis.period * (1 + 1e-6))) {
      reject("{}: {} spans {:g}, more than its period of {:g}; correct --periodic", dataset.source, axis.name, extent,
             axis.period);
    }
  }
  const Array* const sizes = dataset.find(kSizes);
  domain.sizes = sizes == nullptr ? grid_sizes(domain) : sizes->values.flatten();
  if (dataset.attributes.contains(kMesh))
    domain.mesh = {dataset.attributes[kMesh]["file"], dataset.attributes[kMesh]["at_cells"]};
  return domain;
}

}  // namespace

Tensor arranged(const Array& array, const std::vector<Dimension>& dimensions) {
  std::vector<int64_t> sizes;
  std::vector<int64_t> strides;
  for (const Dimension& dimension : dimensions) {
    const int64_t own = std::ranges::find(array.dimensions, dimension.name) - array.dimensions.begin();
    const bool has = own < array.values.dim();
    if (has && array.values.size(own) != dimension.size) {
      reject("{} has {} entries along {}, where other arrays have {}", array.name, array.values.size(own),
             dimension.name, dimension.size);
    }
    sizes.push_back(dimension.size);
    strides.push_back(has ? array.values.stride(own) : 0);
  }
  return array.values.as_strided(sizes, strides);
}

Domain find_domain(const Dataset& dataset, const Names& other_dimensions, const std::map<std::string, double>& periods,
                   Observer& observer) {
  return completed(places_in(dataset, other_dimensions, periods, observer), dataset, periods);
}

Domain find_padded_domain(const Dataset& dataset, const Names& other_dimensions,
                          const std::map<std::string, double>& periods, Observer& observer) {
  Domain domain = places_in(dataset, other_dimensions, periods, observer);
  if (std::isnan(as_number(domain.points.sum()))) {
    domain.rows = indices_where(~domain.points.isnan().all(1));
    domain.points = domain.points.index_select(0, domain.rows);
  }
  return completed(domain, dataset, periods);
}

std::set<std::string> descriptive_arrays(const Dataset& dataset, const Domain& domain) {
  std::set<std::string> names{kSizes};
  for (const Axis& axis : domain.axes) names.insert(axis.name);
  for (const Array& array : dataset.arrays) {
    if (array.spans(array.name)) names.insert(array.name);
    for (const char* attribute : {"bounds", "coordinates", "climatology"}) {
      for (const std::string& name : split(array.text(attribute), ' ')) names.insert(name);
    }
  }
  return names;
}

bool is_field_over(const Array& array, const std::vector<Dimension>& dimensions, const Dataset& dataset,
                   Observer& observer) {
  const auto lacks = [&](const Dimension& dimension) { return dimension.size > 1 && !array.spans(dimension.name); };
  if (const auto lacking = std::ranges::find_if(dimensions, lacks); lacking != dimensions.end()) {
    observer.note(fmt::format("left out {}: it does not vary along {}", array.name, lacking->name));
    return false;
  }
  for (int64_t d = 0; d < array.values.dim(); ++d) {
    const std::string& name = array.dimensions[d];
    if (std::ranges::count(dimensions, name, &Dimension::name) > 0) continue;
    if (array.values.size(d) == 1) {
      observer.note(fmt::format("dropped the axis {}, which has one entry", name));
      continue;
    }
    reject("{}: {}({}) has {} entries along {}, {}; choose one with --select {}=0, or rename the axes with --axes",
           dataset.source, array.name, fmt::join(array.dimensions, ", "), array.values.size(d), name,
           role_of_name(name) == "time" ? "and a steady case has no time" : "which is not a run, time or place", name);
  }
  return true;
}

Domain to_domain(const Dataset& dataset, Observer& observer) {
  Names other_dimensions;
  for (const Array& array : dataset.arrays) {
    std::ranges::copy_if(array.dimensions, std::back_inserter(other_dimensions), [](const std::string& name) {
      return role_of_name(name) == "time" || role_of_name(name) == "run";
    });
  }
  return find_domain(dataset, other_dimensions, {}, observer);
}

Domain grid_domain(const std::string& specification) {
  Dataset dataset{"the grid " + specification, {}};
  double points = 1;
  for (const std::string& entry : split(specification, ',')) {
    points *= static_cast<double>(dataset.arrays.emplace_back(grid_axis(entry)).values.numel());
    require_memory(points * kBytesPerPoint, dataset.source, "take larger steps");
  }
  Observer silent;
  Domain domain = to_domain(dataset, silent);
  if (domain.axes.size() != dataset.arrays.size())
    reject("{} repeats an axis, or mixes lon, lat with x, y, z", dataset.source);
  return domain;
}

std::vector<Array> coordinate_arrays(const Domain& domain) {
  Names names;
  std::vector<int64_t> sizes;
  for (const Dimension& dimension : domain.layout) {
    names.push_back(dimension.name);
    sizes.push_back(dimension.size);
  }
  std::vector<Array> arrays;
  for (const Axis& axis : domain.axes) {
    Array array{axis.name, names, domain.points.select(1, std::ssize(arrays)).reshape(sizes)};
    if (const auto along = std::ranges::find(domain.layout, axis.dimension, &Dimension::name);
        along != domain.layout.end()) {
      array.values = arranged(array, {*along});
      array.dimensions = {axis.dimension};
    }
    if (axis.role == "lon" || axis.role == "lat") {
      array.attributes["units"] = axis.role == "lon" ? "degrees_east" : "degrees_north";
    } else {
      array.attributes["axis"] = axis.role == "x" ? "X" : (axis.role == "y" ? "Y" : "Z");
      if (!axis.units.empty()) array.attributes["units"] = axis.units;
    }
    if (axis.period > 0) array.attributes["period"] = axis.period;
    arrays.push_back(array);
  }
  return arrays;
}

}  // namespace fieldcast
