// VTK's objects to and from files.
#pragma once

#include <vtkSmartPointer.h>
#include <vtkUnstructuredGrid.h>

#include "io/vtk/mesh_file.h"

namespace fieldcast::io {

/// Keeps VTK's messages off the terminal, for the functions below to report, and keeps it to one thread.
void prepare_vtk();

vtkSmartPointer<vtkDataObject> load_object(const std::filesystem::path& path);
void save_object(const std::filesystem::path& path, vtkDataObject* object);
/// All its blocks, with the arrays that they share.
vtkSmartPointer<vtkUnstructuredGrid> as_one_grid(vtkDataObject* object);
/// That of the XML format for such an object.
std::string extension_for(vtkDataObject* object);

std::vector<SeriesEntry> read_pvd(const std::filesystem::path& path);
void write_pvd(const std::filesystem::path& path, const std::vector<SeriesEntry>& entries);

}  // namespace fieldcast::io
