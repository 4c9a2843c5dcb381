// All that the program asks of VTK. It is behind a module, which loads only when a mesh is used, and which needs
// none of LibTorch's headers.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace fieldcast::io {

enum class Location : uint8_t { kPoints, kCells };

struct MeshArray {
  std::string name;
  int64_t components = 1;
  bool single = false;         ///< float32 holds it
  bool whole = false;          ///< it is stored as integers
  std::vector<double> values;  ///< [places, components]
};

/// The places are those of all blocks in turn, without the ghosts.
class MeshFile {
 public:
  virtual ~MeshFile() = default;

  /// [places, 3]: points, or the mean of each cell's points.
  [[nodiscard]] virtual std::vector<double> positions(Location location) const = 0;
  /// [places]: the size of the cells of most dimensions, shared evenly among their points. Empty with no such cells.
  [[nodiscard]] virtual std::vector<double> sizes(Location location) const = 0;
  /// The places along k, j and i of a structured mesh; else empty.
  [[nodiscard]] virtual std::vector<int64_t> shape(Location location) const = 0;
  [[nodiscard]] virtual int cell_dimensions() const = 0;
  [[nodiscard]] virtual int64_t ghost_cells() const = 0;
  /// The numeric arrays, which are NaN in a block that lacks them. `averaged` takes those of the other location.
  [[nodiscard]] virtual std::vector<MeshArray> arrays(Location location, bool averaged) const = 0;
  /// The single numbers of the field data.
  [[nodiscard]] virtual std::vector<MeshArray> numbers() const = 0;
  /// That of the XML format for this kind of mesh.
  [[nodiscard]] virtual std::string extension() const = 0;

  /// [positions, components]: an array at other positions [positions, 3], by the cells' own interpolation. NaN outside.
  virtual std::vector<double> sample(Location location, const MeshArray& array,
                                     const std::vector<double>& positions) = 0;
  /// An array of the same name is replaced, or kept as `kept_as` if that is not empty.
  virtual void add(Location location, const MeshArray& array, const std::string& kept_as) = 0;
  virtual void set_number(const std::string& name, double value) = 0;
  /// In the format of the extension: `extension()`, `.vtu` or `.vtk`.
  virtual void save(const std::filesystem::path& path) const = 0;
};

struct SeriesEntry {
  double time = 0;
  std::filesystem::path file;
};

/// Faults in files are thrown as `InputError`.
struct MeshModule {
  /// Several files are the parts of one mesh.
  std::unique_ptr<MeshFile> (*open)(const std::vector<std::filesystem::path>& parts);
  std::vector<SeriesEntry> (*read_series)(const std::filesystem::path& pvd);
  void (*write_series)(const std::filesystem::path& pvd, const std::vector<SeriesEntry>& entries);
};

}  // namespace fieldcast::io

extern "C" const fieldcast::io::MeshModule* fieldcast_mesh_module();
