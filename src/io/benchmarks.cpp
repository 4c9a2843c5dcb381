// The layouts of the public benchmarks' HDF5 and MATLAB files, as docs/benchmark-files.md lists them.
#include <algorithm>

#include "base/check.h"
#include "base/text.h"
#include "data/marks.h"
#include "data/variables.h"
#include "io/tree.h"
#include "simulate/spherical_harmonics.h"

namespace fieldcast::io {
namespace {

using Names = std::vector<std::string>;

// Gathers a data set from the chosen runs of a tree's arrays.
class Builder {
 public:
  Builder(const Tree& tree, const Reading& reading, RunChoice& choice, int64_t runs)
      : dataset{tree.source, {}}, tree_(tree), reading_(reading), runs_(runs) {
    std::tie(first_, stop_) = choice.make(runs);
    if (stop_ - first_ < runs) dataset.arrays.push_back({"run", {"run"}, at::arange(first_, stop_)});
  }

  [[nodiscard]] int64_t runs() const { return stop_ - first_; }

  // Whether a field, or a component of it, may be among those asked for.
  [[nodiscard]] bool wants(const std::string& name) const {
    const auto matches = [&](const std::string& asked) { return asked.starts_with(name); };
    return reading_.variables.empty() || std::ranges::any_of(reading_.variables, matches) ||
           std::ranges::any_of(reading_.targets, matches);
  }

  [[nodiscard]] Tensor read(const std::string& path, bool by_run) const {
    const StoredArray& stored = tree_.arrays.at(path);
    if (!by_run) return stored.whole();
    if (stored.shape.empty() || stored.shape[0] != runs_)
      reject("{}: {} has the shape ({}), but there are {} runs", tree_.source, path, fmt::join(stored.shape, ", "),
             runs_);
    return stored.read(first_, stop_);
  }

  void add_field(const std::string& name, const Names& dimensions) {
    if (wants(name)) dataset.arrays.push_back({name, dimensions, read(name, true)});
  }

  Dataset dataset;

 private:
  const Tree& tree_;
  const Reading& reading_;
  int64_t runs_, first_ = 0, stop_ = 0;
};

// Empty if there is no such array.
std::vector<int64_t> shape_of(const Tree& tree, const std::string& path) {
  return tree.arrays.contains(path) ? tree.arrays.at(path).shape : std::vector<int64_t>();
}

// A list of one has come as its only entry.
Json list_in(const Json& attributes, const char* name) {
  const Json value = attributes.value(name, Json::array());
  return value.is_array() ? value : Json::array({value});
}

bool flag_in(const Json& attributes, const char* name) { return attributes.value(name, Json(0)) != 0; }

// Dedalus's grid: even longitudes from 0, and Gauss latitudes from the south.
void add_globe(Dataset& dataset, int64_t longitudes, int64_t latitudes, Observer& observer) {
  dataset.arrays.push_back({"lon", {"lon"}, at::arange(longitudes, at::kDouble) * 360 / longitudes});
  dataset.arrays.push_back({"lat", {"lat"}, GaussLatitudes(latitudes).sines.flip(0).asin().rad2deg()});
  observer.note(
      "the shallow-water file has no coordinates; assumed even longitudes, and Gauss latitudes from the south");
}

Array hours(const Tensor& times) { return {"time", {"time"}, times, {{"units", "hours"}}}; }

std::optional<Dataset> dino_run(const Tree& tree, Observer& observer) {
  const std::vector<int64_t> shape = shape_of(tree, "tasks/height");
  if (shape.size() != 3 || shape != shape_of(tree, "tasks/vorticity") || shape[1] != 2 * shape[2]) return std::nullopt;
  observer.note("read DINo's shallow-water layout, as (time, lon, lat) in hours");
  const Names& scales = tree.arrays.at("tasks/vorticity").scales;
  const auto scale = [&](const std::string& path) { return tree.arrays.at(path).whole().flatten().to(at::kDouble); };
  const std::string clock = tree.arrays.contains("scales/sim_time") ? "scales/sim_time" : scales[0];
  Dataset dataset{tree.source,
                  {hours(tree.arrays.contains(clock) ? scale(clock) : at::arange(shape[0], at::kDouble))},
                  {{kNames, Names{Path(tree.source).stem()}}}};
  if (tree.arrays.contains(scales[1]) && tree.arrays.contains(scales[2])) {
    dataset.arrays.push_back({"lon", {"lon"}, scale(scales[1]).rad2deg()});
    dataset.arrays.push_back({"lat", {"lat"}, 90 - scale(scales[2]).rad2deg()});
  } else {
    add_globe(dataset, shape[1], shape[2], observer);
  }
  for (const std::string name : {"height", "vorticity"})
    dataset.arrays.push_back({name, {"time", "lon", "lat"}, tree.arrays.at("tasks/" + name).whole()});
  return dataset;
}

std::optional<Dataset> dino_runs(const Tree& tree, const Reading& reading, RunChoice& runs, Observer& observer) {
  const std::vector<int64_t> shape = shape_of(tree, "height");
  if (tree.arrays.size() != 2 || shape.size() != 4 || shape != shape_of(tree, "vorticity")) return std::nullopt;
  const auto [latitudes, longitudes] = std::minmax(shape[2], shape[3]);
  if (longitudes != 2 * latitudes) return std::nullopt;
  const Names dimensions =
      shape[2] > shape[3] ? Names{"run", "time", "lon", "lat"} : Names{"run", "time", "lat", "lon"};
  observer.note(fmt::format("read DINo's shallow-water layout, as ({}) in hours", fmt::join(dimensions, ", ")));
  Builder builder(tree, reading, runs, shape[0]);
  builder.dataset.arrays.push_back(hours(at::arange(shape[1], at::kDouble)));
  add_globe(builder.dataset, longitudes, latitudes, observer);
  builder.add_field("height", dimensions);
  builder.add_field("vorticity", dimensions);
  return builder.dataset;
}

std::optional<Dataset> fno(const Tree& tree, const Reading& reading, RunChoice& runs, Observer& observer) {
  const std::vector<int64_t> shape = shape_of(tree, "u");
  if (!tree.from_matlab || shape.size() != 4 || shape[1] != shape[2]) return std::nullopt;
  const std::string file = Path(tree.source).filename();
  const bool has_start = shape_of(tree, "a") == std::vector(shape.begin(), shape.end() - 1);
  if (!has_start && !file.starts_with("ns_V") && !file.starts_with("NavierStokes_V")) return std::nullopt;
  observer.note("read FNO's Navier-Stokes layout: u as (run, x, y, time) on the periodic unit square, and not a");
  Builder builder(tree, reading, runs, shape[0]);
  for (const char* axis : {"x", "y"})
    builder.dataset.arrays.push_back({axis, {axis}, at::arange(shape[1], at::kDouble) / shape[1], {{"period", 1}}});
  if (tree.arrays.contains("t"))
    builder.dataset.arrays.push_back({"time", {"time"}, builder.read("t", false).flatten()});
  builder.add_field("u", {"run", "x", "y", "time"});
  return builder.dataset;
}

std::optional<Dataset> pdebench(const Tree& tree, const Reading& reading, RunChoice& runs, Observer& observer) {
  Names axes;
  for (const std::string axis : {"x", "y", "z"}) {
    if (tree.arrays.contains(axis + "-coordinate")) axes.push_back(axis);
  }
  const std::vector<int64_t> shape = shape_of(tree, tree.arrays.contains("tensor") ? "tensor" : "density");
  if (axes.empty() || shape.size() != axes.size() + 2) return std::nullopt;
  const bool steady = shape[1] == 1 && tree.arrays.contains("nu");
  observer.note(fmt::format("read PDEBench's layout, as (run, {}{})", steady ? "" : "time, ", fmt::join(axes, ", ")));
  Builder builder(tree, reading, runs, shape[0]);
  Dataset& dataset = builder.dataset;
  for (const std::string& axis : axes)
    dataset.arrays.push_back({axis, {axis}, builder.read(axis + "-coordinate", false).flatten()});
  // The files have one time more than frames.
  if (!steady && tree.arrays.contains("t-coordinate"))
    dataset.arrays.push_back({"time", {"time"}, builder.read("t-coordinate", false).flatten().slice(0, 0, shape[1])});
  for (const auto& [name, stored] : tree.arrays) {
    Names dimensions{"run"};
    if (stored.rank() == std::ssize(shape)) dimensions.emplace_back(steady ? "layer" : "time");
    dimensions.insert(dimensions.end(), axes.begin(), axes.end());
    if (stored.rank() == std::ssize(dimensions)) {
      builder.add_field(name, dimensions);
    } else if (!name.ends_with("-coordinate")) {
      observer.note(fmt::format("left out {}: its shape ({}) is not a field's", name, fmt::join(stored.shape, ", ")));
    }
  }
  if (steady) dataset.attributes[kSteady] = true;
  add_parameters(dataset, tree.groups.at(""), observer);
  return dataset;
}

class Well {
 public:
  Well(const Tree& tree, const Reading& reading, RunChoice& choice)
      : tree_(tree), builder_(tree, reading, choice, count_runs(tree)) {}

  Dataset read(Observer& observer) {
    for (const Json& name : list_in(tree_.groups.at("dimensions"), "spatial_dims")) add_axis(name, observer);
    for (const auto& [path, stored] : tree_.arrays) {
      const std::string group = Path(path).parent_path();
      if (group == "scalars" || path == "dimensions/time") add_series(path);
      for (const int64_t order : {0, 1, 2}) {
        if (group == fmt::format("t{}_fields", order) && builder_.wants(Path(path).filename())) add_field(path, order);
      }
    }
    return builder_.dataset;
  }

 private:
  static int64_t count_runs(const Tree& tree) {
    for (const auto& [path, stored] : tree.arrays) {
      if (flag_in(stored.attributes, "sample_varying") && stored.rank() > 0) return stored.shape[0];
    }
    return 1;
  }

  void add_axis(const std::string& name, Observer& observer) {
    const std::string path = "dimensions/" + name;
    if (shape_of(tree_, path).size() != 1 || axes_.size() == 3)
      reject("{}: {} must be one of up to three axes, with the same coordinates in all runs", tree_.source, path);
    Array axis{name, {name}, builder_.read(path, false).to(at::kDouble)};
    const int64_t count = axis.values.size(0);
    if (name != "x" && name != "y" && name != "z") {
      axis.attributes["axis"] = std::string(1, "XYZ"[axes_.size()]);
      observer.note(fmt::format("took {} as a straight axis", name));
    }
    for (const auto& [group, attributes] : tree_.groups) {
      if (group.starts_with("boundary_conditions/") && lower_case(attributes.value("bc_type", "")) == "periodic" &&
          std::ranges::count(list_in(attributes, "associated_dims"), Json(name)) > 0 && count > 1) {
        axis.attributes["period"] = as_number((axis.values[-1] - axis.values[0]).abs() * count / (count - 1));
      }
    }
    axes_.push_back({name, count});
    builder_.dataset.arrays.push_back(std::move(axis));
  }

  // With a run axis whether or not the file has one, and a time axis if it has.
  Array by_run(const std::string& path, bool timed) {
    const bool varies = flag_in(tree_.arrays.at(path).attributes, "sample_varying");
    Array array{Path(path).filename(), {"run"}, builder_.read(path, varies)};
    if (timed) array.dimensions.emplace_back("time");
    std::vector<int64_t> shape = array.values.sizes().vec();
    shape.insert(shape.begin(), builder_.runs());
    if (!varies) array.values = array.values.expand(shape);
    return array;
  }

  void add_series(const std::string& path) {
    const bool timed = path == "dimensions/time" || flag_in(tree_.arrays.at(path).attributes, "time_varying");
    Array array = by_run(path, timed);
    array.values = array.values.reshape({builder_.runs(), -1});
    if (!timed) array.values = array.values.select(1, 0);
    builder_.dataset.arrays.push_back(std::move(array));
  }

  // An axis along which a field does not vary has length 1, or is absent. A tensor has one last axis, or two.
  void add_field(const std::string& path, int64_t order) {
    const StoredArray& stored = tree_.arrays.at(path);
    Array array = by_run(path, flag_in(stored.attributes, "time_varying"));
    const Json varying = list_in(stored.attributes, "dim_varying");
    std::vector<int64_t> own =
        array.values.sizes().slice(0, std::min<size_t>(array.values.dim(), array.dimensions.size())).vec();
    std::vector<int64_t> full = own;
    for (size_t a = 0; a < axes_.size(); ++a) {
      own.push_back(a < varying.size() && varying[a] == 0 ? 1 : axes_[a].size);
      full.push_back(axes_[a].size);
      array.dimensions.push_back(axes_[a].name);
    }
    const int64_t places = std::min(c10::multiply_integers(own), array.values.numel());
    const int64_t components =
        order == 0 ? 1 : array.values.size(-1) * (order == 2 && array.values.size(-1) <= 3 ? array.values.size(-2) : 1);
    if (places * components != array.values.numel() || places != c10::multiply_integers(own)) {
      reject("{}: {} has the shape ({}), which does not fit its attributes and the dimensions", tree_.source, path,
             fmt::join(stored.shape, ", "));
    }
    own.push_back(components);
    full.push_back(components);
    array.values = array.values.reshape(own).expand(full);
    if (order == 0) {
      builder_.dataset.arrays.push_back({array.name, array.dimensions, array.values.squeeze(-1)});
      return;
    }
    // The components are in the order of the axes, and are named in the order x, y, z.
    if (const int64_t count = std::ssize(axes_); components == (order == 1 ? count : count * count)) {
      std::vector<double> letters;
      for (const Dimension& axis : axes_)
        letters.push_back(axis.name.size() == 1 && axis.name >= "x" ? axis.name[0] : 0);
      const Tensor sorted = at::tensor(letters, at::kDouble).argsort(true, 0, false);
      if (!std::ranges::is_sorted(letters) && std::ranges::count(letters, 0) == 0)
        array.values =
            array.values.index_select(-1, order == 1 ? sorted : (sorted.unsqueeze(1) * count + sorted).flatten());
    }
    array.dimensions.emplace_back("component");
    std::ranges::move(components_of(array, array.values.dim() - 1), std::back_inserter(builder_.dataset.arrays));
  }

  const Tree& tree_;
  Builder builder_;
  std::vector<Dimension> axes_;
};

}  // namespace

std::optional<Dataset> benchmark_in(const Tree& tree, const Reading& reading, RunChoice& runs, Observer& observer) {
  if (tree.groups.contains("dimensions") && tree.groups.at("dimensions").contains("spatial_dims")) {
    observer.note("read The Well's layout");
    return Well(tree, reading, runs).read(observer);
  }
  for (const auto layout : {dino_runs, fno, pdebench}) {
    if (std::optional<Dataset> dataset = layout(tree, reading, runs, observer)) return dataset;
  }
  return dino_run(tree, observer);
}

}  // namespace fieldcast::io
