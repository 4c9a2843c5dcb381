#pragma once

#include <netcdf.h>

#include <utility>

#include "base/files.h"
#include "fieldcast/dataset.h"

namespace fieldcast::io {

/// Closes an open NetCDF file when it goes out of scope.
struct NetcdfFile {
  int id = -1;

  NetcdfFile() = default;
  NetcdfFile(const NetcdfFile&) = delete;
  NetcdfFile& operator=(const NetcdfFile&) = delete;
  ~NetcdfFile() { close(); }

  int close() { return id < 0 ? NC_NOERR : nc_close(std::exchange(id, -1)); }
};

/// `unpack_in_place` for values that were of `type`.
void mask_and_unpack(const Array& array, nc_type type);

/// The library takes some relative names for addresses on the network. An absolute one is always a file.
inline std::string local_name(const Path& path) { return std::filesystem::absolute(path).lexically_normal().string(); }

}  // namespace fieldcast::io
