// Meshes to labelled arrays, and results back onto meshes.
#pragma once

#include "fieldcast/cases.h"
#include "io/mesh_paths.h"

namespace fieldcast::io {

/// What several files with numbered names are.
enum class MeshFiles : uint8_t { kCases, kFrames, kAsTheySeem };

/// A data set for each case or run. `reading.axes` names the axes to keep; by default flat ones are dropped.
std::vector<Dataset> read_meshes(const std::vector<Path>& files, MeshFiles kind, const Reading& reading,
                                 Observer& observer);

/// Whether a path names a folder: one that exists, or with a slash at its end.
bool names_folder(const Path& path);

void check_mesh_output(const Path& path, const Cases& cases);
/// To one mesh file, or to a folder with one for each case.
void write_meshes(const Path& path, const Cases& cases);

void check_series_output(const Path& path, const Domain& places);
/// To a .pvd file with the frames in a folder beside it. Several runs get a file each, with their labels.
void write_series(const Path& path, const Dataset& forecast, const Domain& places);

}  // namespace fieldcast::io
