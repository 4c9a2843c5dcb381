#include "data/layouts.h"

#include <algorithm>

#include "base/check.h"
#include "base/tensors.h"
#include "data/marks.h"

namespace fieldcast {
namespace {

using Names = std::vector<std::string>;

// A file of Geo-FNO's, and the arrays along its axis `channel`, or its only one.
struct PublishedArray {
  Names dimensions, arrays;
};

const std::map<std::string, PublishedArray>& geo_fno_arrays() {
  static const Names mesh{"run", "i", "j"};
  static const Names state{"run", "channel", "i", "j"};
  static const std::map<std::string, PublishedArray> arrays{
      {"NACA_Cylinder_X", {mesh, {"x"}}},
      {"NACA_Cylinder_Y", {mesh, {"y"}}},
      {"NACA_Cylinder_Q", {state, {"rho", "u", "v", "p", "mach"}}},
      {"Pipe_X", {mesh, {"x"}}},
      {"Pipe_Y", {mesh, {"y"}}},
      {"Pipe_Q", {state, {"u", "v", "p"}}},
      {"Random_UnitCell_XY_10", {{"point", "channel", "run"}, {"x", "y"}}},
      {"Random_UnitCell_sigma_10", {{"point", "run"}, {"sigma"}}},
      {"Random_UnitCell_rr_10", {}},
      {"Random_UnitCell_theta_10", {}}};
  return arrays;
}

std::vector<Array> unpacked(const Dataset& file, const PublishedArray& layout) {
  Tensor values = file.arrays[0].values;
  Names dimensions = layout.dimensions;
  const int64_t channel = std::ranges::find(dimensions, "channel") - dimensions.begin();
  if (values.dim() != std::ssize(dimensions) ||
      (channel < values.dim() && values.size(channel) != std::ssize(layout.arrays))) {
    reject("{} has the shape ({}), and Geo-FNO's file of that name has ({}) with {}; name its axes with --axes",
           file.source, fmt::join(values.sizes(), ", "), fmt::join(dimensions, ", "), fmt::join(layout.arrays, ", "));
  }
  if (std::erase(dimensions, "channel") == 0) values = values.unsqueeze(channel);
  std::vector<Array> arrays;
  for (const std::string& name : layout.arrays)
    arrays.push_back({name, dimensions, values.select(channel, std::ssize(arrays))});
  return arrays;
}

}  // namespace

void join_geo_fno(std::vector<Dataset>& datasets, const Reading& reading, Observer& observer) {
  const auto is_published = [](const Dataset& file) {
    return file.attributes.contains(kBareArray) && geo_fno_arrays().contains(file.arrays[0].name);
  };
  if (!reading.axes.empty() || datasets.empty() || !std::ranges::all_of(datasets, is_published)) return;
  Dataset all;
  for (const Dataset& file : datasets) {
    const PublishedArray& layout = geo_fno_arrays().at(file.arrays[0].name);
    if (layout.arrays.empty()) {
      observer.note(fmt::format("left out {}: the points give the shape already", file.source));
      continue;
    }
    all.source += (all.source.empty() ? "" : ", ") + file.source;
    for (Array& array : unpacked(file, layout)) {
      if (all.find(array.name) != nullptr) reject("{} are of two sets; name the files of one", all.source);
      // The rest of a solution is not known for a new shape, so it must not become an input.
      if (layout.arrays.size() > 2 && reading.variables.empty() && !reading.targets.empty() &&
          std::ranges::count(reading.targets, array.name) == 0) {
        observer.note(fmt::format("left out {}: it is part of the solution, and no target", array.name));
      } else {
        all.arrays.push_back(std::move(array));
      }
    }
  }
  if (all.find("x") == nullptr || all.find("y") == nullptr)
    reject("{} comes without its points; add the files of X and Y", datasets[0].source);
  datasets = {all};
}

}  // namespace fieldcast
