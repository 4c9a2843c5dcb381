// The rules for values on meshes: matching places between frames and runs, and dropping flat axes.
#pragma once

#include "fieldcast/runs.h"

namespace fieldcast {

struct MeshValues {
  std::string source;
  at::Tensor positions;           ///< [N, 3] float64
  std::vector<Array> fields;      ///< over (point), or (time, point)
  std::vector<Array> parameters;  ///< single numbers
};

/// A case, or with times a run.
struct MeshRun {
  MeshValues values;
  at::Tensor times;  ///< [T] float64
  at::Tensor sizes;  ///< [N] float64, where known
  std::vector<int64_t> shape;
  bool solid = false;  ///< its cells have three dimensions
  MeshOrigin mesh;
  std::vector<std::string> names;
};

/// Frames as one, in the first's order of places. Throws `InputError` unless all have the same places and arrays.
MeshValues stacked(const std::vector<MeshValues>& frames, const std::string& source, Observer& observer);

/// Puts all runs on the places of the first, and then those that others add. A run is missing where it has none.
void put_on_shared_places(std::vector<MeshRun>& runs, Observer& observer);

/// With the `axes` named, or if there are none, without those along which all the meshes are flat.
std::vector<Dataset> to_datasets(const std::vector<MeshRun>& runs, std::vector<std::string> axes, Observer& observer);

}  // namespace fieldcast
