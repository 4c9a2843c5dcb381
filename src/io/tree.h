// Files of nested arrays with unnamed axes: HDF5 and MATLAB. Arrays are listed first, and read in part on request.
#pragma once

#include <functional>
#include <map>

#include "base/files.h"
#include "base/tensors.h"
#include "fieldcast/runs.h"

namespace fieldcast::io {

struct StoredArray {
  std::vector<int64_t> shape;
  Json attributes = Json::object();
  std::vector<std::string> scales;  ///< by axis, the path of its coordinates, or ""
  /// The entries [first, stop) of the first axis, as float32 or float64. A single number ignores both.
  std::function<Tensor(int64_t first, int64_t stop)> read;

  [[nodiscard]] Tensor whole() const { return read(0, shape.empty() ? 1 : shape[0]); }
  [[nodiscard]] int64_t rank() const { return std::ssize(shape); }
};

struct Tree {
  std::string source;
  std::map<std::string, StoredArray> arrays;  ///< the numeric ones, by path, such as "grid/x"
  std::map<std::string, Json> groups;         ///< their attributes; the root is ""
  bool from_matlab = false;
};

/// Whether an HDF5 file was written as NetCDF-4, or names its axes as that does.
bool is_netcdf4(const Path& path);
/// With `from_matlab`, axes are reversed to the order that MATLAB shows.
Tree list_hdf5(const Path& path, bool from_matlab);
/// Version 5 to 7.
Tree list_matlab(const Path& path, Observer& observer);

/// The runs to read, and whether a reader has chosen them already.
struct RunChoice {
  std::string range;  ///< as for --select; empty for all
  bool made = false;

  /// The first and the stop among `count`.
  std::pair<int64_t, int64_t> make(int64_t count);
};

/// A data set with named axes if the tree has the layout of a public benchmark.
std::optional<Dataset> benchmark_in(const Tree& tree, const Reading& reading, RunChoice& runs, Observer& observer);

/// That, or a data set for each group that is a run, or else one of all the arrays.
std::vector<Dataset> datasets_in(const Tree& tree, const Reading& reading, RunChoice& runs, Observer& observer);

/// A group's attributes that are single numbers, as parameters. They replace those of the same name.
void add_parameters(Dataset& dataset, const Json& attributes, Observer& observer);

}  // namespace fieldcast::io
