#include "data/layouts.h"

#include <algorithm>

#include "base/check.h"
#include "base/tensors.h"
#include "data/calendar.h"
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

bool spans_columns(const Dataset& file) {
  return std::ranges::any_of(file.arrays, [](const Array& array) { return array.spans("ncol"); });
}

bool is_climsim_grid(const Dataset& file) {
  return spans_columns(file) && file.find("lon") != nullptr && file.find("lat") != nullptr;
}

// The model's date is the number YYYYMMDD in `ymd`, with the seconds of the day in `tod`.
bool is_climsim_step(const Dataset& file) {
  const auto has_number = [&](const char* name) {
    return file.find(name) != nullptr && file.find(name)->values.numel() == 1;
  };
  return spans_columns(file) && has_number("ymd") && has_number("tod");
}

Array climsim_time(const Dataset& file) {
  const Calendar calendar("noleap");
  const double packed = as_number(file.find("ymd")->values);
  const int64_t digits = packed > 0 && packed < 1e8 ? std::llround(packed) : 0;
  const Date date{digits / 10000, digits / 100 % 100, digits % 100};
  if (!calendar.contains(date)) reject("{}: ymd is {}, which is no date written YYYYMMDD", file.source, packed);
  const auto day = static_cast<double>(calendar.day_of(date) - calendar.day_of({1, 1, 1}));
  return {"time",
          {},
          at::scalar_tensor(86400 * day + as_number(file.find("tod")->values), at::kDouble),
          {{"units", "seconds since 0001-01-01"}, {"calendar", "noleap"}}};
}

}  // namespace

void join_climsim(std::vector<Dataset>& datasets, Observer& observer) {
  const auto lacks_places = [](const Dataset& file) { return is_climsim_step(file) && !is_climsim_grid(file); };
  const auto first = std::ranges::find_if(datasets, lacks_places);
  if (first == datasets.end()) return;
  if (std::ranges::count_if(datasets, is_climsim_grid) != 1)
    reject("{} is a step of ClimSim, which has no places; name one grid file too, such as ClimSim_low-res_grid-info.nc",
           first->source);
  const auto found = std::ranges::find_if(datasets, is_climsim_grid);
  const Dataset grid = std::move(*found);
  datasets.erase(found);
  observer.note(
      fmt::format("read ClimSim's layout: the times from ymd and tod, and only the places from {}", grid.source));
  static const std::map<std::string, std::string> units{
      {"state_t", "K"},   {"state_q0001", "kg/kg"}, {"state_q0002", "kg/kg"}, {"state_q0003", "kg/kg"},
      {"state_u", "m/s"}, {"state_v", "m/s"},       {"state_ps", "Pa"}};
  const int64_t columns = grid.find("lon")->values.numel();
  for (Dataset& file : datasets) {
    if (!lacks_places(file)) continue;
    file.arrays.push_back(climsim_time(file));
    std::erase_if(file.arrays, [](const Array& array) { return array.name == "ymd" || array.name == "tod"; });
    for (Array& array : file.arrays) {
      if (units.contains(array.name) && array.text("units").empty()) array.attributes["units"] = units.at(array.name);
      const int64_t axis = std::ranges::find(array.dimensions, "ncol") - array.dimensions.begin();
      if (axis == array.values.dim() || array.values.size(axis) == columns) continue;
      reject("{} has {} columns, and {} has {}; name the grid file of the same resolution", file.source,
             array.values.size(axis), grid.source, columns);
    }
    for (const auto& [theirs, ours] : {std::pair{"lon", "lon"}, {"lat", "lat"}, {"area", kSizes}}) {
      const Array* const array = grid.find(theirs);
      if (array != nullptr && array->values.numel() == columns)
        file.arrays.push_back({ours, {"ncol"}, array->values.flatten(), array->attributes});
    }
  }
}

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
