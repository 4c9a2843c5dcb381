// Which files are meshes, and how they make up cases and runs.
#pragma once

#include <optional>

#include "base/files.h"
#include "fieldcast/observer.h"
#include "io/vtk/mesh_file.h"

namespace fieldcast::io {

/// Loads VTK at the first call.
const MeshModule& mesh_module();

/// By its extension.
bool is_mesh_file(const Path& path);
bool is_pvd(const Path& path);

/// A mesh file itself, or the meshes of a folder or else of the folders in it. Empty for all else.
std::vector<Path> meshes_at(const Path& path, Observer& observer);

struct MeshFrame {
  std::vector<Path> parts;
  std::optional<double> time;  ///< from a .pvd file, or else the last number in the file's name
};

/// A run, or with a single frame a case.
struct MeshSeries {
  std::string source;
  std::vector<std::string> names;  ///< its own, and then another by which a table may know it
  std::vector<MeshFrame> frames;
  Path pvd;  ///< empty unless the frames come from one
};

/// A series for each .pvd file, and for each other file; or with `by_number`, for each set of files whose names differ
/// only in their last number.
std::vector<MeshSeries> series_among(const std::vector<Path>& files, bool by_number);

/// The mesh of a file, or of a .pvd file's last frame.
std::unique_ptr<MeshFile> open_mesh(const Path& path);

}  // namespace fieldcast::io
