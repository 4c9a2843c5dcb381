// One reader and one writer for each format. Writers fill the path that they are given, with no care for failure.
#pragma once

#include "base/files.h"
#include "base/tensors.h"
#include "fieldcast/runs.h"

namespace fieldcast::io {

Dataset read_netcdf(const Path& path);
void write_netcdf(const Path& path, const Dataset& dataset);

/// The array in the bytes of a .npy file; undefined if it holds text or records. `source` is for messages.
Array parse_npy(std::string_view bytes, const std::string& name, const std::string& source);
std::string to_npy(const Tensor& values);

Dataset read_npz(const Path& path);
void write_npz(const Path& path, const Dataset& dataset);

/// The coordinate columns of a table, over the dimension "point".
Dataset read_csv_places(const Path& path);
/// A row for each entry of the largest array, and a column for each array.
void write_csv(const Path& path, const Dataset& dataset);

}  // namespace fieldcast::io
