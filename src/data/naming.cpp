#include "data/naming.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/check.h"
#include "base/tensors.h"
#include "base/text.h"
#include "data/calendar.h"
#include "data/labels.h"
#include "data/layouts.h"
#include "data/month_counts.h"
#include "data/roles.h"

namespace fieldcast {
namespace {

using Names = std::vector<std::string>;

bool is_point_table(const Array& array, const Reading& reading) {
  static const std::set<std::string> names{"pts", "points", "coords", "coordinates", "xy", "xyz", "nodes", "positions"};
  if (!reading.coordinates.empty()) return array.name == reading.coordinates;
  const Tensor& values = array.values;
  const bool by_run = values.dim() > 2 && std::ranges::count(reading.axes, "time", role_of_name) == 0;
  return names.contains(lower_case(array.name)) && (values.dim() == 2 || by_run) && values.size(-1) <= 3;
}

bool is_vector(const Tensor& values) {
  return std::ranges::count_if(values.sizes(), [](int64_t size) { return size > 1; }) <= 1;
}

bool is_coordinate(const Array& array) { return !role_of_name(array.name).empty() && is_vector(array.values); }

// Where nothing evolves, T is no time.
bool is_temperature(const Array& array) { return array.name == "T" && !array.spans(array.name); }

std::string without_digits(std::string name) {
  std::erase_if(name, [](char letter) { return letter >= '0' && letter <= '9'; });
  return name;
}

// Names that differ only in their digits may be run_1 and run_2, or the components u1 and u2.
void require_distinct_names(const std::vector<Dataset>& fields) {
  std::map<std::string, std::string> sources;
  for (const Dataset& field : fields) {
    if (const auto [other, fresh] = sources.emplace(without_digits(field.arrays[0].name), field.source); !fresh) {
      reject("{} and {} may be two runs or two variables; say which with --files-are runs or --files-are variables",
             other->second, field.source);
    }
  }
}

// The variable in a file that holds one run of it: the file's name without its number.
std::string variable_of_run(const std::string& name) {
  std::string stem = without_digits(name);
  stem.erase(stem.find_last_not_of("_-.") + 1);
  return stem.empty() || !role_of_name(stem).empty() ? "u" : stem;
}

// Bare arrays join every other data set, or each other. Numbered ones may instead be a run each.
std::vector<Dataset> pooled(std::vector<Dataset> datasets, const Reading& reading) {
  std::vector<Dataset> whole;
  std::vector<Dataset> fields;
  std::vector<Array> shared;
  for (Dataset& dataset : datasets) {
    if (!dataset.attributes.contains(kBareArray)) {
      whole.push_back(std::move(dataset));
    } else if (is_coordinate(dataset.arrays[0]) || is_point_table(dataset.arrays[0], reading)) {
      shared.push_back(dataset.arrays[0]);
    } else {
      dataset.arrays[0].attributes[kBareArray] = true;
      fields.push_back(std::move(dataset));
    }
  }
  if (reading.files_are.empty()) require_distinct_names(fields);
  // Runs named all differently, such as calm.npy and stormy.npy, hold one variable.
  const bool numbered = std::ranges::count_if(fields, [&](const Dataset& field) {
                          return without_digits(field.arrays[0].name) == without_digits(fields[0].arrays[0].name);
                        }) > 1;
  for (size_t i = 0; i < fields.size(); ++i) {
    if (reading.files_are == "runs") {
      whole.push_back(fields[i]);
      whole.back().arrays[0].name = numbered ? variable_of_run(fields[i].arrays[0].name) : "u";
    } else if (i == 0) {
      whole.push_back(fields[i]);
    } else {
      whole.back().source += ", " + fields[i].source;
      whole.back().arrays.push_back(fields[i].arrays[0]);
    }
  }
  if (whole.empty()) reject("the files hold only coordinates; add the file with the field's values");
  for (Dataset& dataset : whole) dataset.arrays.insert(dataset.arrays.end(), shared.begin(), shared.end());
  return whole;
}

// Whole numbers such as 20010131 in an array named "date" become days.
void read_packed_dates(Array& array, Observer& observer) {
  if (!lower_case(array.name).starts_with("date") || array.attributes.contains("units")) return;
  const Calendar calendar("");
  std::vector<double> days = to_vector<double>(array.values);
  for (double& value : days) {
    if (!(value >= 1e7 && value < 1e8) || value != std::floor(value)) return;
    const int64_t packed = std::llround(value);
    const Date date{packed / 10000, packed / 100 % 100, packed % 100};
    if (!calendar.contains(date)) return;
    value = static_cast<double>(calendar.day_of(date) - calendar.day_of({1970, 1, 1}));
  }
  array.values = at::tensor(days, at::kDouble);
  array.attributes["units"] = "days since 1970-01-01";
  observer.note(fmt::format("read {} as dates written YYYYMMDD", array.name));
}

// Splits a [..., point, axis] table into x, y and z.
std::vector<Array> point_coordinates(const Dataset& dataset, const Array& table) {
  if (table.values.dim() < 2 || table.values.size(-1) > 3) {
    reject("{}: the coordinates {} need the shape (points, 1 to 3), not ({})", dataset.source, table.name,
           fmt::join(table.values.sizes(), ", "));
  }
  std::vector<Array> columns;
  for (const Tensor& column : table.values.unbind(-1))
    columns.push_back({std::string(1, "xyz"[columns.size()]), {}, column});
  return columns;
}

// Each axis takes the name of the one coordinate of its length. Several places of one length are a list of points.
Names inferred_axes(const Dataset& dataset, const Array& field, const std::vector<Array>& coordinates) {
  Names axes;
  for (const int64_t size : field.values.sizes()) {
    std::set<std::string> roles;
    for (const Array& coordinate : coordinates) {
      if (coordinate.values.numel() == size) roles.insert(role_of_name(coordinate.name));
    }
    const bool points = roles.size() > 1 && !roles.contains("time") && !roles.contains("run");
    if ((roles.size() != 1 && !points) || std::ranges::count(field.values.sizes(), size) > 1) {
      reject(
          "{}: {} has the shape ({}), and nothing says what its axes are; name them in order with --axes, from "
          "run, time, x, y, z, lon, lat, point and channel",
          dataset.source, field.name, fmt::join(field.values.sizes(), ", "));
    }
    axes.push_back(points ? "point" : *roles.begin());
  }
  return axes;
}

// A field keeps its name, or gives one variable for each entry along "channel".
void add_field(Array field, std::vector<Array>& arrays) {
  const auto channel = std::ranges::find(field.dimensions, "channel");
  if (channel == field.dimensions.end()) {
    arrays.push_back(std::move(field));
    return;
  }
  const auto parts = field.values.unbind(channel - field.dimensions.begin());
  field.dimensions.erase(channel);
  for (size_t c = 0; c < parts.size(); ++c) {
    arrays.push_back({parts.size() == 1 ? field.name : fmt::format("{}_{}", field.name, c), field.dimensions, parts[c],
                      field.attributes});
  }
}

// False for a single number, such as a final time T, that is no axis's coordinate.
bool attach(const Dataset& dataset, Array& coordinate, const Array& field) {
  const std::string role = role_of_name(coordinate.name);
  auto axis =
      std::ranges::find_if(field.dimensions, [&](const std::string& name) { return role_of_name(name) == role; });
  if (axis == field.dimensions.end() && role != "time" && role != "run")
    axis = std::ranges::find(field.dimensions, "point");
  if (axis == field.dimensions.end()) {
    if (coordinate.values.numel() == 1) return false;
    reject("{}: there is a coordinate {}, but no such axis among ({}); correct --axes", dataset.source, coordinate.name,
           fmt::join(field.dimensions, ", "));
  }
  const int64_t length = field.values.size(axis - field.dimensions.begin());
  if (coordinate.values.numel() == 1 && length > 1) return false;
  if (coordinate.values.numel() != length) {
    reject("{}: {} has {} values, but the {} axis of {} has {}; correct --axes", dataset.source, coordinate.name,
           coordinate.values.numel(), *axis, field.name, length);
  }
  coordinate.dimensions = {*axis};
  return true;
}

const Array& main_field(const Dataset& dataset, const std::vector<Array>& candidates, const Reading& reading) {
  if (candidates.empty()) reject("{} holds no field, only {}", dataset.source, dataset.listing());
  const Array& field = *std::ranges::max_element(candidates, {}, [&](const Array& array) {
    return std::tuple(std::ranges::count(reading.variables, array.name),
                      !reading.axes.empty() && array.values.dim() == std::ssize(reading.axes), array.values.numel());
  });
  if (!reading.axes.empty() && field.values.dim() != std::ssize(reading.axes)) {
    reject("{}: --axes names {} axes, but {} has the shape ({})", dataset.source, reading.axes.size(), field.name,
           fmt::join(field.values.sizes(), ", "));
  }
  return field;
}

// The dimensions of an array that lacks some of the field's: a parameter, a forcing, or for cases the places.
std::optional<Names> lesser_dimensions(const Array& array, const Array& field, Timing timing) {
  Names places = field.dimensions;
  std::erase(places, "channel");
  const auto named = [&](const char* role) {
    const auto found = std::ranges::find(field.dimensions, role, role_of_name);
    return found == field.dimensions.end() ? "" : *found;
  };
  std::vector<Names> candidates{{}, {named("run")}, {named("time")}, {named("run"), named("time")}};
  if (timing == Timing::kSteady) {
    candidates = {{}, {named("run")}, places, places};
    std::erase(candidates.back(), named("run"));
  }
  for (const Names& dimensions : candidates) {
    std::vector<int64_t> shape;
    for (const std::string& name : dimensions) {
      const int64_t axis = std::ranges::find(field.dimensions, name) - field.dimensions.begin();
      shape.push_back(axis < field.values.dim() ? field.values.size(axis) : -1);
    }
    const bool ambiguous = shape.size() == 1 && std::ranges::count(field.values.sizes(), shape[0]) > 1;
    if ((array.values.sizes() == shape || array.values.squeeze().sizes() == shape) && !ambiguous) return dimensions;
  }
  return std::nullopt;
}

void name_unnamed(Dataset& dataset, const Reading& reading, Observer& observer, Timing timing) {
  if (!reading.coordinates.empty() && dataset.find(reading.coordinates) == nullptr) {
    reject("{} has no array {}; it holds {}", dataset.source, reading.coordinates, dataset.listing());
  }
  std::vector<Array> coordinates;
  std::vector<Array> others;
  for (const Array& array : dataset.arrays) {
    if (is_point_table(array, reading)) {
      std::ranges::move(point_coordinates(dataset, array),
                        std::back_inserter(array.values.dim() == 2 ? coordinates : others));
    } else if (is_coordinate(array) && !(timing == Timing::kSteady && is_temperature(array))) {
      read_packed_dates(coordinates.emplace_back(array.name, Names{}, array.values.flatten(), array.attributes),
                        observer);
    } else {
      others.push_back(array);
    }
  }
  // A new shape has points and no field.
  const bool is_shape = timing == Timing::kSteady && !coordinates.empty() &&
                        std::ranges::all_of(others, [](const Array& array) { return array.values.dim() == 0; });
  Array field = main_field(dataset, is_shape ? coordinates : others, reading);
  field.dimensions = reading.axes.empty() ? inferred_axes(dataset, field, coordinates) : reading.axes;
  observer.note(fmt::format("read the shape ({}) as ({})", fmt::join(field.values.sizes(), ", "),
                            fmt::join(field.dimensions, ", ")));
  dataset.arrays.clear();
  for (Array& coordinate : coordinates) {
    if (attach(dataset, coordinate, field)) dataset.arrays.push_back(coordinate);
  }
  for (Array& array : others) {
    if (array.values.sizes() == field.values.sizes()) {
      array.dimensions = field.dimensions;
      add_field(array, dataset.arrays);
    } else if (const auto dimensions = lesser_dimensions(array, field, timing)) {
      const bool exact = array.values.dim() == std::ssize(*dimensions);
      dataset.arrays.push_back(
          {array.name, *dimensions, exact ? array.values : array.values.squeeze(), array.attributes});
    } else if (reading.variables.empty()) {
      observer.note(fmt::format("left out {}: its shape ({}) is not that of {}", array.name,
                                fmt::join(array.values.sizes(), ", "), field.name));
    }
  }
}

void rename_dimensions(Dataset& dataset, const Reading& reading) {
  const Names old_names = main_field(dataset, dataset.arrays, reading).dimensions;
  std::vector<Array> arrays;
  for (Array array : dataset.arrays) {
    const bool own_dimension = array.dimensions == Names{array.name};
    for (std::string& dimension : array.dimensions) {
      const auto old = std::ranges::find(old_names, dimension);
      if (old != old_names.end()) dimension = reading.axes[old - old_names.begin()];
    }
    if (own_dimension) array.name = array.dimensions[0];
    if (array.name != "channel") add_field(array, arrays);
  }
  dataset.arrays = arrays;
}

// In x(run, x, y), as in many sets for machine learning, x is a field on a grid and no position.
void mark_fields_named_as_axes(Dataset& dataset, bool axes_were_given) {
  const std::string run = run_dimension(dataset).name;
  for (Array& array : dataset.arrays) {
    const std::string role = role_of_name(array.name);
    const bool as_axis = array.spans(array.name) || (axes_were_given && !role.empty() &&
                                                     std::ranges::count(array.dimensions, role, role_of_name) > 0);
    if (as_axis && array.spans(run) && array.values.dim() > 1 && !array.attributes.contains("axis"))
      array.attributes[kNoCoordinate] = true;
    if (is_temperature(array)) array.attributes[kNoCoordinate] = true;
  }
}

void note_month_counts(const Dataset& dataset, Observer& observer) {
  for (const Array& array : dataset.arrays) {
    if (role_of(array) == "time" && counts_months(array) && array.text("calendar") != "360_day")
      observer.note(
          fmt::format("took '{}' in whole calendar months, and not in twelfths of a year", array.text("units")));
  }
}

void name_axes(Dataset& dataset, Reading reading, Observer& observer, Timing timing) {
  if (reading.axes.empty()) reading.axes = dataset.attributes.value(kAxes, Names());
  const auto is_parameter = [](const Array& array) { return array.attributes.contains(kParameter); };
  std::vector<Array> parameters;
  std::ranges::copy_if(dataset.arrays, std::back_inserter(parameters), is_parameter);
  std::erase_if(dataset.arrays, is_parameter);
  const bool unnamed = std::ranges::any_of(
      dataset.arrays, [](const Array& array) { return std::ssize(array.dimensions) != array.values.dim(); });
  if (unnamed) {
    name_unnamed(dataset, reading, observer, timing);
  } else if (!reading.axes.empty()) {
    rename_dimensions(dataset, reading);
  }
  if (timing == Timing::kSteady) mark_fields_named_as_axes(dataset, unnamed);
  if (parameters.empty() && !dataset.attributes.contains(kNames)) return;
  const Dimension run = ensure_run_axis(dataset);
  for (const Array& parameter : parameters)
    dataset.arrays.push_back({parameter.name, {run.name}, parameter.values.expand(run.size), {{kNoCoordinate, true}}});
}

}  // namespace

std::vector<Dataset> with_named_axes(std::vector<Dataset> datasets, const Reading& reading, Observer& observer,
                                     Timing timing) {
  if (std::set(reading.axes.begin(), reading.axes.end()).size() != reading.axes.size()) {
    reject("--axes {} names an axis twice", fmt::join(reading.axes, ","));
  }
  std::optional<Dataset> table;
  if (datasets.size() > 1 && datasets.back().attributes.contains(kParameterTable)) {
    table = std::move(datasets.back());
    datasets.pop_back();
  }
  join_climsim(datasets, observer);
  if (timing == Timing::kSteady) join_geo_fno(datasets, reading, observer);
  datasets = pooled(std::move(datasets), reading);
  for (Dataset& dataset : datasets) {
    name_axes(dataset, reading, observer, timing);
    if (timing != Timing::kSteady) note_month_counts(dataset, observer);
  }
  if (table) join_parameters(datasets, *table, observer);
  return datasets;
}

}  // namespace fieldcast
