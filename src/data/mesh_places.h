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

/// Whether two lists of positions [N, 3] are the same, but for rounding.
bool same_places(const at::Tensor& a, const at::Tensor& b);

/// [N]: where each of `wanted` is in `own`. Undefined unless the two differ only in order.
at::Tensor order_in(const at::Tensor& own, const at::Tensor& wanted);

/// Frames on the same places as one. Throws `InputError` unless all have the same arrays.
MeshValues stacked(const std::vector<MeshValues>& frames, const std::string& source, Observer& observer);

/// With the `axes` named, or if there are none, without those along which all the meshes are flat.
std::vector<Dataset> to_datasets(const std::vector<MeshRun>& runs, std::vector<std::string> axes, Observer& observer);

}  // namespace fieldcast
