#include "fieldcast/files.h"

#include <algorithm>
#include <optional>
#include <set>

#include "base/check.h"
#include "base/distinct_notes.h"
#include "base/scratch.h"
#include "base/text.h"
#include "data/naming.h"
#include "data/variables.h"
#include "io/formats.h"
#include "io/meshes.h"
#include "io/tree.h"
#include "io/zip_archive.h"

namespace fieldcast {
namespace {

Dataset read_npy(const Path& path) {
  const Tensor bytes = mapped_bytes(path);
  const Array array = io::parse_npy({static_cast<const char*>(bytes.const_data_ptr()), bytes.nbytes()},
                                    path.stem().string(), path.string());
  if (!array.values.defined()) reject("{} holds text or records; save plain numbers", path.string());
  return {path.string(), {array}, {{kBareArray, true}}};
}

// Nothing for a file that is not one of the binary formats.
std::optional<std::vector<Dataset>> read_binary(const Path& path, const Reading& reading, io::RunChoice& runs,
                                                Observer& observer) {
  if (std::filesystem::is_directory(path)) {
    reject("{} is a folder with no meshes; name the files in it (a Zarr store converts with xarray's to_netcdf)",
           path.string());
  }
  const std::string start = read_bytes(path, 16);
  if (start.empty()) reject("{} is empty", path.string());
  const bool hdf5 = start.starts_with("\x89HDF");
  if (start.starts_with("MATLAB 7.3") || (hdf5 && lower_case(path.extension().string()) == ".mat"))
    return io::datasets_in(io::list_hdf5(path, true), reading, runs, observer);
  if (start.starts_with("MATLAB")) return io::datasets_in(io::list_matlab(path, observer), reading, runs, observer);
  if (hdf5 && !io::is_netcdf4(path)) return io::datasets_in(io::list_hdf5(path, false), reading, runs, observer);
  if (hdf5 || start.starts_with("CDF")) return std::vector{io::read_netcdf(path)};
  if (start.starts_with("\x93NUMPY")) return std::vector{read_npy(path)};
  if (io::is_zip(path) && !is_table(path)) return std::vector{io::read_npz(path)};
  if (start.starts_with("GRIB")) reject("{} is GRIB; convert it with `cdo -f nc copy`", path.string());
  if (start.starts_with("\x1f\x8b") && !is_table(path))
    reject("{} is compressed with gzip; unpack it first", path.string());
  return std::nullopt;
}

std::vector<Dataset> read_arrays(const Path& path, const Reading& reading, io::RunChoice& runs, Observer& observer) {
  std::optional<std::vector<Dataset>> datasets = read_binary(path, reading, runs, observer);
  if (!datasets) reject("{} is not a NetCDF, HDF5, NumPy, MATLAB or VTK file", path.string());
  if (datasets->at(0).arrays.empty()) reject("{} holds no numeric arrays at its top level", path.string());
  return *std::move(datasets);
}

// A model's own location and axes, for a mesh that may have no arrays or be flat.
Reading as_in(const Domain& like, Reading reading) {
  if (like.axes.empty()) return reading;
  if (reading.location.empty() && !like.mesh.file.empty()) reading.location = like.mesh.at_cells ? "cells" : "points";
  if (!reading.axes.empty()) return reading;
  for (const Axis& axis : like.axes) reading.axes.push_back(axis.role);
  return reading;
}

// What some files hold, and the part of the user's reading that is still to be applied.
struct Contents {
  std::vector<Dataset> datasets;
  Reading reading;
};

Contents read_all(const std::vector<Path>& paths, const Reading& reading, io::MeshFiles kind, Observer& observer,
                  const Domain& like = {}) {
  Contents all{{}, reading};
  // From a single file, a reader may take just the chosen runs.
  const std::string range = paths.size() == 1 && reading.select.contains("run") ? reading.select.at("run") : "";
  io::RunChoice runs{std::ranges::count(range, ':') < 2 ? range : ""};
  std::vector<Path> meshes;
  std::set<Path> seen;
  for (const Path& path : paths) {
    const std::vector<Path> found = io::meshes_at(path, observer);
    meshes.insert(meshes.end(), found.begin(), found.end());
    if (found.empty()) std::ranges::move(read_arrays(path, reading, runs, observer), std::back_inserter(all.datasets));
    // The copy of a run could land in validation, and flatter the scores.
    for (const Path& file : found.empty() ? std::vector{path} : found) {
      if (!seen.insert(std::filesystem::weakly_canonical(file)).second)
        reject("{} is named twice; name each file once", file.string());
    }
  }
  if (runs.made && !runs.range.empty()) all.reading.select.erase("run");
  if (!meshes.empty()) {
    if (!all.datasets.empty()) {
      reject("{} is a mesh, and {} is not; name files of one kind, and a table with --parameters", meshes[0].string(),
             all.datasets[0].source);
    }
    all.datasets = io::read_meshes(meshes, kind, as_in(like, reading), observer);
    all.reading.axes.clear();
  }
  all.reading = naming_components(all.reading, all.datasets);
  if (!reading.parameters.empty()) all.datasets.push_back(io::read_table_of_parameters(reading.parameters, observer));
  return all;
}

bool is_for_meshes(const Path& path, const Domain& places) {
  const bool from_meshes = !places.mesh.file.empty();
  return io::is_mesh_file(path) || io::names_folder(path) || (from_meshes && !path.has_extension());
}

using Writer = void (*)(const Path&, const BlockedDataset&);

Writer writer_for(const Path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".nc" || extension == ".nc4" || extension.empty()) return io::write_netcdf;
  if (extension == ".npz")
    return [](const Path& file, const BlockedDataset& blocked) { io::write_npz(file, gathered(blocked)); };
  if (extension == ".csv") return io::write_csv_arrays;
  reject("cannot write {}: name a file that ends in .nc, .npz or .csv", path.string());
}

}  // namespace

bool is_named_as_data(const Path& path) {
  static const std::set<std::string> extensions{".nc",  ".nc4", ".npy", ".npz", ".h5",  ".hdf5",
                                                ".mat", ".csv", ".tsv", ".gz",  ".zip", ".parquet"};
  return io::is_mesh_file(path) || extensions.contains(lower_case(path.extension().string()));
}

Dataset read_dataset(const Path& path) {
  Observer silent;
  io::RunChoice all;
  std::vector<Dataset> datasets = read_arrays(path, {}, all, silent);
  if (datasets.size() > 1) reject("{} has a group for each run; name a file of plain arrays", path.string());
  return std::move(datasets[0]);
}

Runs read_runs(const std::vector<Path>& paths, const Reading& reading, Observer& observer) {
  DistinctNotes notes(observer);
  Contents all = read_all(paths, reading, io::MeshFiles::kFrames, notes);
  return to_runs(std::move(all.datasets), all.reading, notes);
}

Cases read_cases(const std::vector<Path>& paths, const Reading& reading, Observer& observer, const Domain& like) {
  DistinctNotes notes(observer);
  if (paths.size() == 1 && is_table(paths[0])) {
    if (!reading.parameters.empty())
      reject("{} is a table of parameters already; leave out --parameters", paths[0].string());
    return to_cases({io::read_table_of_parameters(paths[0], notes)}, reading, notes);
  }
  Contents all = read_all(paths, reading, io::MeshFiles::kCases, notes, like);
  return to_cases(std::move(all.datasets), all.reading, notes);
}

std::variant<Runs, Cases> read_runs_or_cases(const std::vector<Path>& paths, const Reading& reading,
                                             Observer& observer) {
  DistinctNotes notes(observer);
  Contents all = read_all(paths, reading, io::MeshFiles::kAsTheySeem, notes);
  if (holds_cases(all.datasets, all.reading)) return to_cases(std::move(all.datasets), all.reading, notes);
  return to_runs(std::move(all.datasets), all.reading, notes);
}

Domain read_places(const Path& path, Observer& observer, const Domain& like) {
  if (io::is_mesh_file(path)) {
    Reading reading = as_in(like, {.variables = {"x"}});  // so that no array is noted as left out
    if (reading.location.empty()) reading.location = "points";
    return to_domain(io::read_meshes({path}, io::MeshFiles::kCases, reading, observer)[0], observer);
  }
  io::RunChoice first{"0"};
  const std::optional<std::vector<Dataset>> datasets = read_binary(path, {}, first, observer);
  if (!datasets) return to_domain(io::read_table_of_places(path), observer);
  return to_domain(with_named_axes(*datasets, {}, observer, Timing::kSteady)[0], observer);
}

Dataset read_forcing(const Path& path, const std::string& calendar) {
  Observer silent;
  io::RunChoice all;
  const std::optional<std::vector<Dataset>> datasets = read_binary(path, {}, all, silent);
  if (datasets && datasets->size() > 1)
    reject("{} has a group for each run; give the forcing as arrays over (run, time)", path.string());
  return datasets ? datasets->at(0) : io::read_table_of_forcing(path, calendar);
}

void check_output(const Path& path) {
  writer_for(path);
  require_writable(path);
}

bool takes_blocks(const Path& path, const Domain& places) { return !is_for_meshes(path, places); }

void write_blocks(const Path& path, const BlockedDataset& blocked) {
  const Writer writer = writer_for(path);
  replace_file(path, [&](const Path& temporary) { writer(temporary, blocked); });
}

void write_dataset(const Path& path, const Dataset& dataset) { write_blocks(path, {dataset}); }

void check_forecast_output(const Path& path, const Domain& places) {
  io::is_mesh_file(path) ? io::check_series_output(path, places) : check_output(path);
}

void write_forecast(const Path& path, const Dataset& forecast, const Domain& places) {
  io::is_mesh_file(path) ? io::write_series(path, forecast, places) : write_dataset(path, forecast);
}

void check_cases_output(const Path& path, const Cases& cases) {
  is_for_meshes(path, cases.cases.at(0).domain) ? io::check_mesh_output(path, cases) : check_output(path);
}

void write_cases(const Path& path, const Cases& cases) {
  is_for_meshes(path, cases.cases.at(0).domain) ? io::write_meshes(path, cases)
                                                : write_dataset(path, to_dataset(cases));
}

}  // namespace fieldcast
