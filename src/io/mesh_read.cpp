#include <algorithm>
#include <set>

#include "base/memory.h"
#include "base/tensors.h"
#include "base/text.h"
#include "data/marks.h"
#include "data/mesh_places.h"
#include "data/variables.h"
#include "io/meshes.h"

namespace fieldcast::io {
namespace {

using Names = std::vector<std::string>;

// By its own name, or by that of a component.
bool is_among(const MeshArray& array, const Names& names) {
  return std::ranges::any_of(names, [&](const std::string& name) {
    return name == array.name || (array.components > 1 && name.starts_with(array.name + "_"));
  });
}

// VTK's own arrays, and those that only number the places: they would make the order matter.
bool is_bookkeeping(const MeshArray& array) {
  return array.name.starts_with("vtk") ||
         (array.whole && array.values.size() > 1 &&
          std::set(array.values.begin(), array.values.end()).size() == array.values.size());
}

std::optional<double> stored_time(const MeshFile& mesh) {
  for (const MeshArray& number : mesh.numbers()) {
    if (lower_case(number.name) == "timevalue" || lower_case(number.name) == "time") return number.values[0];
  }
  return std::nullopt;
}

Location choose_location(const MeshFile& mesh, const std::string& source, const Reading& reading) {
  if (!reading.location.empty()) return reading.location == "cells" ? Location::kCells : Location::kPoints;
  std::vector<MeshArray> points = mesh.arrays(Location::kPoints, false);
  std::vector<MeshArray> cells = mesh.arrays(Location::kCells, false);
  using Test = std::function<bool(const MeshArray&)>;
  // Whole numbers are mostly tags of regions, and so come last.
  for (const Test& counts :
       {Test([&](const MeshArray& array) { return is_among(array, reading.targets); }),
        Test([&](const MeshArray& array) { return is_among(array, reading.variables); }),
        Test([](const MeshArray& array) { return !array.whole; }), Test(std::not_fn(is_bookkeeping))}) {
    const bool at_cells = std::ranges::any_of(cells, counts);
    if (std::ranges::none_of(points, counts)) {
      if (at_cells) return Location::kCells;
    } else if (at_cells) {
      reject(
          "{} has arrays on its points ({}) and on its cells ({}); choose with --location points or --location cells",
          source, fmt::join(names_of(points), ", "), fmt::join(names_of(cells), ", "));
    } else {
      break;
    }
  }
  return Location::kPoints;
}

void add_array(const MeshArray& stored, std::vector<Array>& arrays) {
  const Tensor values = at::tensor(stored.values, at::kDouble).view({-1, stored.components});
  Array array{
      stored.name, {"point", "component"}, stored.single ? values.to(at::kFloat) : values, {{kNoCoordinate, true}}};
  if (stored.components > 1) {
    std::ranges::move(components_of(array, 1), std::back_inserter(arrays));
  } else {
    arrays.push_back({array.name, {"point"}, array.values.flatten(), array.attributes});
  }
}

std::vector<Array> fields_of(const MeshFile& mesh, Location location, const Reading& reading, Observer& observer) {
  const auto is_named = [&](const MeshArray& array) {
    return is_among(array, reading.variables) || is_among(array, reading.targets);
  };
  const bool at_cells = location == Location::kCells;
  std::vector<MeshArray> arrays = mesh.arrays(location, false);
  const Names own = names_of(arrays);
  for (const MeshArray& other : mesh.arrays(at_cells ? Location::kPoints : Location::kCells, false)) {
    if (std::ranges::count(own, other.name) > 0 || other.name.starts_with("vtk")) continue;
    if (is_named(other)) {
      const std::vector<MeshArray> averaged = mesh.arrays(location, true);
      std::ranges::copy_if(averaged, std::back_inserter(arrays), [&](auto& array) { return array.name == other.name; });
      observer.note(fmt::format("averaged {} onto the {}", other.name, at_cells ? "cells" : "points"));
    } else if (reading.variables.empty()) {
      observer.note(fmt::format("left out {}: it is on the {}; name it in --variables to have it averaged", other.name,
                                at_cells ? "points" : "cells"));
    }
  }
  std::vector<Array> fields;
  const auto is_absent = [&](const std::string& name) {
    return std::ranges::none_of(arrays, [&](const MeshArray& array) { return is_among(array, {name}); });
  };
  // If a name is wrong, the message about it is to list all that there is.
  const bool takes_all = reading.variables.empty() || std::ranges::any_of(reading.variables, is_absent);
  for (const MeshArray& array : arrays) {
    if (is_named(array) || (takes_all && !is_bookkeeping(array))) {
      add_array(array, fields);
    } else if (reading.variables.empty() && !array.name.starts_with("vtk")) {
      observer.note(fmt::format("left out {}: it only numbers the places", array.name));
    }
  }
  return fields;
}

std::vector<Array> parameters_of(const MeshFile& mesh) {
  std::vector<Array> parameters;
  for (MeshArray number : mesh.numbers()) {
    const std::string name = lower_case(number.name);
    number.single = false;
    if (name != "timevalue" && name != "time" && name != "cycle" && !name.starts_with("vtk"))
      add_array(number, parameters);
  }
  for (Array& parameter : parameters) parameter = {parameter.name, {}, parameter.values[0], {{kParameter, true}}};
  return parameters;
}

// Puts the fields on other places: in their order where only that differs, and else by interpolation.
void move_to(const Tensor& places, MeshValues& values, MeshFile& mesh, Location location, const std::string& first,
             Observer& observer) {
  const Tensor own = std::exchange(values.positions, places);
  if (same_places(own, places) || values.fields.empty()) return;
  if (const Tensor order = order_in(own, places); order.defined()) {
    for (Array& field : values.fields) field.values = field.values.index_select(0, order);
    return;
  }
  std::vector<Tensor> columns;
  for (const Array& field : values.fields) columns.push_back(field.values.to(at::kDouble));
  const MeshArray all{"fieldcast_all", std::ssize(columns), false, false, to_vector<double>(at::stack(columns, 1))};
  const Tensor sampled =
      at::tensor(mesh.sample(location, all, to_vector<double>(places)), at::kDouble).view({-1, all.components});
  const int64_t outside = count_true(sampled.isnan().all(1));
  if (2 * outside > places.size(0)) {
    reject(
        "{} covers less than half of the places of {}; frames and runs must share one region, and steady cases need "
        "not",
        values.source, first);
  }
  observer.note(fmt::format("interpolated the frames on other meshes onto that of {}", first));
  if (outside > 0) observer.note("places outside a frame's own mesh count as missing");
  for (int64_t f = 0; f < all.components; ++f)
    values.fields[f].values = sampled.select(1, f).to(values.fields[f].values.scalar_type());
}

// Reads meshes at one location, which the first of them settles. Frames are put on one mesh too.
class Reader {
 public:
  Reader(const Reading& reading, bool one_mesh, Observer& observer)
      : reading_(reading), one_mesh_(one_mesh), observer_(observer) {}

  MeshRun read(const MeshSeries& series, bool timed) {
    if (!one_mesh_) places_ = {};
    std::vector<MeshValues> frames(series.frames.size());
    std::vector<double> stored(frames.size(), NAN);
    std::vector<double> named(frames.size());
    // From the last, whose mesh a forecast goes on with.
    for (size_t f = frames.size(); f-- > 0;) {
      const MeshFrame& frame = series.frames[f];
      const std::unique_ptr<MeshFile> mesh = mesh_module().open(frame.parts);
      frames[f] = values_of(*mesh, frame.parts[0]);
      stored[f] = stored_time(*mesh).value_or(NAN);
      named[f] = frame.time.value_or(0);
      if (places_.mesh.file.empty()) adopt(*mesh, frames[f], series.pvd.empty() ? frame.parts[0] : series.pvd);
      move_to(places_.values.positions, frames[f], *mesh, location_, places_.values.source, observer_);
    }
    MeshRun run = places_;
    run.names = series.names;
    run.values = timed ? stacked(frames, series.source, observer_) : frames[0];
    if (!timed) return run;
    const bool by_stored = series.pvd.empty() &&
                           std::ranges::all_of(stored, [](double time) { return std::isfinite(time); }) &&
                           std::set(stored.begin(), stored.end()).size() == frames.size();
    if (!by_stored && series.pvd.empty() && frames.size() > 1)
      observer_.note("the meshes store no distinct times; took the numbers in their names");
    const auto [times, order] = at::tensor(by_stored ? stored : named, at::kDouble).sort();
    run.times = times;
    for (Array& field : run.values.fields) field.values = field.values.index_select(0, order);
    return run;
  }

 private:
  MeshValues values_of(const MeshFile& mesh, const std::string& source) {
    if (!std::exchange(settled_, true)) location_ = choose_location(mesh, source, reading_);
    MeshValues values{source, at::tensor(mesh.positions(location_), at::kDouble).view({-1, 3}),
                      fields_of(mesh, location_, reading_, observer_), parameters_of(mesh)};
    if (values.positions.numel() == 0) reject("{} has no cells; use --location points", source);
    if (!std::isfinite(as_number(values.positions.sum())))
      reject("{} has a point that is NaN or infinite; every point needs a position", source);
    if (mesh.ghost_cells() > 0) observer_.note("left out the ghost cells");
    for (const Array& field : values.fields) held_bytes_ += static_cast<double>(field.values.nbytes());
    require_memory(3 * held_bytes_, "reading the meshes up to " + source, "take fewer files or --variables");
    return values;
  }

  void adopt(const MeshFile& mesh, const MeshValues& values, const Path& file) {
    places_ = {
        values, {}, {}, mesh.shape(location_), mesh.cell_dimensions() == 3, {file, location_ == Location::kCells}};
    if (const std::vector<double> sizes = mesh.sizes(location_); !sizes.empty())
      places_.sizes = at::tensor(sizes, at::kDouble);
  }

  const Reading& reading_;
  bool one_mesh_;
  Observer& observer_;
  bool settled_ = false;
  Location location_ = Location::kPoints;
  MeshRun places_;
  double held_bytes_ = 0;
};

// Numbered meshes are frames if their names say so, if each folder has a series, or if their times differ and their
// points do not.
bool seem_frames(const std::vector<Path>& files) {
  static const std::set<std::string> words{"step", "frame", "time", "t", "snapshot", "timestep"};
  if (std::ranges::any_of(files, is_pvd)) return true;
  const std::vector<MeshSeries> all = series_among(files, true);
  const std::vector<MeshFrame>& frames = all[0].frames;
  if (frames.size() == 1) return false;
  const std::unique_ptr<MeshFile> first = mesh_module().open(frames[0].parts);
  const std::unique_ptr<MeshFile> second = mesh_module().open(frames[1].parts);
  return first->positions(Location::kPoints) == second->positions(Location::kPoints) &&
         (all.size() > 1 || words.contains(lower_case(all[0].names[0])) || stored_time(*first) != stored_time(*second));
}

}  // namespace

std::vector<Dataset> read_meshes(const std::vector<Path>& files, MeshFiles kind, const Reading& reading,
                                 Observer& observer) {
  const bool frames = kind == MeshFiles::kFrames || (kind == MeshFiles::kAsTheySeem && seem_frames(files));
  Reader reader(reading, frames, observer);
  std::vector<MeshRun> runs;
  for (const MeshSeries& series : series_among(files, frames && reading.files_are != "runs"))
    runs.push_back(reader.read(series, frames || !series.pvd.empty()));
  return to_datasets(runs, reading.axes, observer);
}

}  // namespace fieldcast::io
