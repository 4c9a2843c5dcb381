#include "fieldcast/files.h"

#include <algorithm>
#include <array>
#include <optional>

#include "base/check.h"
#include "base/text.h"
#include "data/naming.h"
#include "io/formats.h"

namespace fieldcast {
namespace {

Dataset read_npy(const Path& path) {
  const Array array = io::parse_npy(read_bytes(path), path.stem().string(), path.string());
  if (!array.values.defined()) reject("{} holds text or records; save plain numbers", path.string());
  return {path.string(), {array}, {{kBareArray, true}}};
}

// Nothing for a file that is not one of the binary formats.
std::optional<Dataset> read_binary(const Path& path) {
  if (std::filesystem::is_directory(path)) {
    reject("{} is a folder; name the files in it (a Zarr store converts with xarray's to_netcdf)", path.string());
  }
  const std::string start = read_bytes(path, 8);
  if (start.empty()) reject("{} is empty", path.string());
  if (start.starts_with("CDF") || start.starts_with("\x89HDF")) return io::read_netcdf(path);
  if (start.starts_with("\x93NUMPY")) return read_npy(path);
  if (start.starts_with("PK\x03\x04") || start.starts_with("PK\x05\x06")) return io::read_npz(path);
  if (start.starts_with("GRIB")) reject("{} is GRIB; convert it with `cdo -f nc copy`", path.string());
  if (start.starts_with("MATLAB")) reject("{} is a MATLAB file; save its arrays as NetCDF or .npz", path.string());
  if (start.starts_with("\x1f\x8b")) reject("{} is compressed with gzip; unpack it first", path.string());
  return std::nullopt;
}

using Writer = void (*)(const Path&, const Dataset&);

Writer writer_for(const Path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".nc" || extension == ".nc4" || extension.empty()) return io::write_netcdf;
  if (extension == ".npz") return io::write_npz;
  if (extension == ".csv") return io::write_csv;
  reject("cannot write {}: name a file that ends in .nc, .npz or .csv", path.string());
}

}  // namespace

Dataset read_dataset(const Path& path) {
  std::optional<Dataset> dataset = read_binary(path);
  if (!dataset) reject("{} is not a NetCDF, .npy or .npz file", path.string());
  if (dataset->arrays.empty()) reject("{} holds no numeric arrays at its top level", path.string());
  return *std::move(dataset);
}

Runs read_runs(const std::vector<Path>& paths, const Reading& reading, Observer& observer) {
  std::vector<Dataset> datasets;
  for (const Path& path : paths) {
    datasets.push_back(read_dataset(path));
    const auto same = [&](const Path& other) {
      return std::filesystem::exists(other) && std::filesystem::equivalent(path, other);
    };
    // The copy of a run could land in validation, and flatter the scores.
    if (std::ranges::count_if(paths, same) > 1) reject("{} is named twice; name each file once", path.string());
  }
  return to_runs(std::move(datasets), reading, observer);
}

Domain read_places(const Path& path, Observer& observer) {
  const std::optional<Dataset> dataset = read_binary(path);
  return to_domain(dataset ? *dataset : io::read_csv_places(path), observer);
}

void check_output(const Path& path) {
  writer_for(path);
  require_writable(path);
}

void write_dataset(const Path& path, const Dataset& dataset) {
  const Writer writer = writer_for(path);
  replace_file(path, [&](const Path& temporary) { writer(temporary, dataset); });
}

}  // namespace fieldcast
