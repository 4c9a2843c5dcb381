#include <unistd.h>

#include <algorithm>
#include <set>

#include "base/check.h"
#include "base/exit.h"
#include "base/tensors.h"
#include "base/text.h"
#include "data/variables.h"
#include "io/meshes.h"

namespace fieldcast::io {
namespace {

namespace fs = std::filesystem;

// Files gather in a hidden folder, and move to their places only once all are written.
class Staging {
 public:
  explicit Staging(const Path& destination)
      : destination_(fs::absolute(destination.empty() ? "." : destination).lexically_normal() / ""),
        folder_((fs::is_directory(destination_) ? destination_ : destination_.parent_path().parent_path()) /
                fmt::format(".fieldcast.{}.part", getpid())),
        transient_(folder_) {
    if (std::error_code error; !fs::create_directory(folder_, error))
      reject("cannot write in {}: {}; choose another place", folder_.parent_path().string(), error.message());
  }

  [[nodiscard]] Path place(const Path& name) const {
    fs::create_directories((folder_ / name).parent_path());
    return folder_ / name;
  }

  void commit() const {
    const ExitDelay delay;
    std::vector<Path> names;
    for (const auto& entry : fs::recursive_directory_iterator(folder_)) {
      if (entry.is_regular_file()) names.push_back(entry.path().lexically_relative(folder_));
    }
    for (const Path& name : names) {
      std::error_code ignored;  // the next line says why
      fs::create_directories((destination_ / name).parent_path(), ignored);
      require_writable(destination_ / name);
    }
    for (const Path& name : names)
      replace_file(destination_ / name, [&](const Path& temporary) { fs::rename(folder_ / name, temporary); });
  }

 private:
  Path destination_, folder_;
  Transient transient_;
};

void require_mesh(const Path& path, const Domain& places) {
  if (!places.mesh.file.empty()) return;
  reject("cannot write {}: the points do not come from one mesh; give a mesh, or write .nc, .npz or .csv",
         path.string());
}

void add_fields(MeshFile& mesh, const MeshOrigin& origin, const std::vector<Array>& fields, bool keep_given) {
  for (const Array& field : with_components_joined(fields)) {
    mesh.add(origin.at_cells ? Location::kCells : Location::kPoints,
             {field.name, field.values.dim() == 2 ? field.values.size(1) : 1, field.values.scalar_type() == at::kFloat,
              false, to_vector<double>(field.values)},
             keep_given ? field.name + "_given" : "");
  }
}

// A legacy file stays one, and others get the XML format of their kind.
std::string file_name(const Case& one, const MeshFile& mesh) {
  const bool legacy = lower_case(Path(one.domain.mesh.file).extension().string()) == ".vtk";
  std::string name = one.name;
  std::ranges::replace(name, '/', '_');
  return name + (legacy ? ".vtk" : mesh.extension());
}

// The frames of one run, in the folder `name`, and their list `name`.pvd.
void write_run(const Staging& staging, const std::string& name, const Dataset& forecast, int64_t run,
               const MeshOrigin& origin) {
  const std::unique_ptr<MeshFile> mesh = open_mesh(origin.file);
  const Array* const valid = forecast.find("valid_time");
  const std::vector<double> times =
      to_vector<double>(valid == nullptr ? forecast.find("time")->values : valid->values[run]);
  std::vector<SeriesEntry> entries;
  for (const double time : times) {
    std::vector<Array> fields;
    for (const Array& array : forecast.arrays) {
      if (array.values.dim() > 2 && array.spans("time"))
        fields.push_back({array.name, {"point"}, array.values[run][std::ssize(entries)].flatten(), array.attributes});
    }
    add_fields(*mesh, origin, fields, false);
    for (const MeshArray& number : mesh->numbers()) {
      if (lower_case(number.name) == "time") mesh->set_number(number.name, time);
    }
    mesh->set_number("TimeValue", time);
    const Path file = Path(name) / fmt::format("{}_{:04}{}", name, entries.size(), mesh->extension());
    mesh->save(staging.place(entries.emplace_back(time, file).file));
  }
  mesh_module().write_series(staging.place(name + ".pvd"), entries);
}

}  // namespace

bool names_folder(const Path& path) { return fs::is_directory(path) || !path.has_filename(); }

void check_mesh_output(const Path& path, const Cases& cases) {
  const bool to_folder = !is_mesh_file(path) || names_folder(path);
  std::set<std::string> names;
  for (const Case& one : cases.cases) {
    require_mesh(path, one.domain);
    const Path source = fs::absolute(one.domain.mesh.file);
    if (std::error_code absent; fs::equivalent(to_folder ? source.parent_path() : source, path, absent))
      reject("the output {} would replace the given {}; choose another name", path.string(), one.domain.mesh.file);
    if (!names.insert(one.name).second) reject("two cases are named {}; rename one, or write .nc", one.name);
  }
  if (to_folder) {
    if (fs::exists(path) && !fs::is_directory(path)) reject("{} is a file; name a folder", path.string());
    const Staging probe(path);
    return;
  }
  if (cases.count() > 1)
    reject("{} holds one mesh, and there are {} cases; name a folder", path.string(), cases.count());
  const std::string extension = lower_case(path.extension().string());
  const std::string own = open_mesh(cases.cases[0].domain.mesh.file)->extension();
  if (extension != own && extension != ".vtu" && extension != ".vtk")
    reject("cannot write this mesh to {}; name a file that ends in {}", path.string(), own);
  require_writable(path);
}

void write_meshes(const Path& path, const Cases& cases) {
  check_mesh_output(path, cases);
  const bool to_folder = !is_mesh_file(path) || names_folder(path);
  const Staging staging(to_folder ? path : path.parent_path());
  for (int64_t c = 0; c < cases.count(); ++c) {
    const Case& one = cases.cases[c];
    const std::unique_ptr<MeshFile> mesh = open_mesh(one.domain.mesh.file);
    std::vector<Array> fields;
    for (const Variable& field : cases.fields)
      fields.push_back({field.name, {"point"}, one.values.select(1, std::ssize(fields)), field.attributes});
    add_fields(*mesh, one.domain.mesh, fields, true);
    for (int64_t p = 0; p < std::ssize(cases.parameters.variables); ++p)
      mesh->set_number(cases.parameters.variables[p].name, as_number(cases.parameters.values[c][p]));
    mesh->save(staging.place(to_folder ? Path(file_name(one, *mesh)) : path.filename()));
  }
  staging.commit();
}

void check_series_output(const Path& path, const Domain& places) {
  if (!is_pvd(path)) reject("a forecast is a series of meshes; name a file that ends in .pvd, not {}", path.string());
  require_mesh(path, places);
  require_writable(path);
}

void write_series(const Path& path, const Dataset& forecast, const Domain& places) {
  check_series_output(path, places);
  const std::vector<double> labels = to_vector<double>(forecast.find("run")->values);
  const std::vector<MeshSeries> given = series_among({places.mesh.file}, false);
  const Staging staging(path.parent_path());
  for (int64_t run = 0; run < std::ssize(labels); ++run) {
    const std::string name = path.stem().string() + (labels.size() > 1 ? fmt::format("_{}", labels[run]) : "");
    const Path folder = path.parent_path() / name;
    if (std::error_code absent;
        fs::equivalent(folder, fs::absolute(given[0].frames.back().parts[0]).parent_path(), absent) ||
        fs::equivalent(folder.string() + ".pvd", places.mesh.file, absent)) {
      reject("the forecast would go into {}, where the given meshes are; choose another name", folder.string());
    }
    write_run(staging, name, forecast, run, places.mesh);
  }
  staging.commit();
}

}  // namespace fieldcast::io
