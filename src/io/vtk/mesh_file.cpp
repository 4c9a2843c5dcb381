#include "io/vtk/mesh_file.h"

#include <vtkCellData.h>
#include <vtkCellDataToPointData.h>
#include <vtkCellSizeFilter.h>
#include <vtkCompositeDataSet.h>
#include <vtkDoubleArray.h>
#include <vtkIdList.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkPointData.h>
#include <vtkPointDataToCellData.h>
#include <vtkPolyData.h>
#include <vtkProbeFilter.h>
#include <vtkRectilinearGrid.h>
#include <vtkStructuredGrid.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include "fieldcast/error.h"
#include "io/vtk/storage.h"

namespace fieldcast::io {
namespace {

using Path = std::filesystem::path;

// Of a mesh's extent. Two meshes of one curved wall cut its corners differently.
constexpr double kWallSlack = 1e-3;

struct Block {
  vtkDataSet* mesh = nullptr;
  std::vector<vtkIdType> points, cells;  // those that are no ghosts

  [[nodiscard]] const std::vector<vtkIdType>& places(Location location) const {
    return location == Location::kCells ? cells : points;
  }
};

vtkDataSetAttributes* arrays_at(vtkDataSet* mesh, Location location) {
  return mesh->GetAttributes(location == Location::kCells ? vtkDataObject::CELL : vtkDataObject::POINT);
}

// A point is left out only if all its cells are: on the border of two pieces, both need a value for it.
Block block_of(vtkDataSet* mesh, const Path& path) {
  constexpr int kGhost =
      vtkDataSetAttributes::DUPLICATECELL | vtkDataSetAttributes::REFINEDCELL | vtkDataSetAttributes::HIDDENCELL;
  const auto has_flag = [](vtkDataArray* flags, vtkIdType place, int flag) {
    return flags != nullptr && (std::lround(flags->GetComponent(place, 0)) & flag) != 0;
  };
  if (mesh->CheckAttributes() != 0)
    throw InputError(path.string() + " has an array with too few values; it may be cut off or damaged");
  vtkDataArray* const cell_flags = mesh->GetCellData()->GetArray(vtkDataSetAttributes::GhostArrayName());
  vtkDataArray* const point_flags = mesh->GetPointData()->GetArray(vtkDataSetAttributes::GhostArrayName());
  Block block{mesh, {}, {}};
  std::vector<bool> in_ghost(mesh->GetNumberOfPoints());
  std::vector<bool> in_cell(mesh->GetNumberOfPoints());
  const vtkNew<vtkIdList> corners;
  for (vtkIdType cell = 0; cell < mesh->GetNumberOfCells(); ++cell) {
    const bool ghost = has_flag(cell_flags, cell, kGhost) || mesh->GetCellType(cell) == VTK_EMPTY_CELL;
    if (!ghost) block.cells.push_back(cell);
    mesh->GetCellPoints(cell, corners);
    for (const vtkIdType point : *corners) {
      if (point < 0 || point >= mesh->GetNumberOfPoints()) {
        throw InputError(path.string() + ": cell " + std::to_string(cell) + " uses the point " + std::to_string(point) +
                         ", which is absent; number the points from 0");
      }
      (ghost ? in_ghost : in_cell)[point] = true;
    }
  }
  for (vtkIdType point = 0; point < mesh->GetNumberOfPoints(); ++point) {
    if (in_cell[point] || !(in_ghost[point] || has_flag(point_flags, point, vtkDataSetAttributes::HIDDENPOINT)))
      block.points.push_back(point);
  }
  return block;
}

template <class Filter>
vtkSmartPointer<vtkDataSet> filtered(vtkDataSet* mesh) {
  const vtkNew<Filter> filter;
  filter->SetInputData(mesh);
  filter->Update();
  return vtkDataSet::SafeDownCast(filter->GetOutputDataObject(0));
}

MeshArray heading_of(vtkDataArray* array) {
  const int type = array->GetDataType();
  return {array->GetName(),
          array->GetNumberOfComponents(),
          type == VTK_FLOAT || array->GetDataTypeSize() <= 2,
          type != VTK_FLOAT && type != VTK_DOUBLE,
          {}};
}

class Blocks final : public MeshFile {
 public:
  explicit Blocks(const std::vector<Path>& parts) {
    const vtkNew<vtkMultiBlockDataSet> all;
    for (const Path& part : parts) {
      object_ = load_object(part);
      all->SetBlock(all->GetNumberOfBlocks(), object_);
      for (vtkDataSet* mesh : vtkCompositeDataSet::GetDataSets(object_.Get())) {
        if (mesh->GetNumberOfPoints() > 0) blocks_.push_back(block_of(mesh, part));
      }
    }
    if (parts.size() > 1) object_ = all;
  }

  [[nodiscard]] std::vector<double> positions(Location location) const override {
    std::vector<double> all;
    const vtkNew<vtkIdList> corners;
    for (const Block& block : blocks_) {
      for (const vtkIdType place : block.places(location)) {
        corners->Reset();
        corners->InsertNextId(place);
        if (location == Location::kCells) block.mesh->GetCellPoints(place, corners);
        std::array<double, 3> sum{};
        for (const vtkIdType point : *corners)
          std::ranges::transform(sum, std::span(block.mesh->GetPoint(point), 3), sum.begin(), std::plus());
        for (const double total : sum) all.push_back(total / static_cast<double>(corners->GetNumberOfIds()));
      }
    }
    return all;
  }

  [[nodiscard]] std::vector<double> sizes(Location location) const override {
    const int dimensions = cell_dimensions();
    std::vector<double> all;
    if (dimensions == 0) return all;
    const vtkNew<vtkIdList> corners;
    for (const Block& block : blocks_) {
      const vtkSmartPointer<vtkDataSet> measured = filtered<vtkCellSizeFilter>(block.mesh);
      vtkDataArray* const sizes =
          measured->GetCellData()->GetArray(std::array{"Length", "Area", "Volume"}.at(dimensions - 1));
      std::vector<double> shares(block.mesh->GetNumberOfPoints());
      for (const vtkIdType cell : block.cells) {
        const double size = std::abs(sizes->GetComponent(cell, 0));
        if (location == Location::kCells) all.push_back(size);
        block.mesh->GetCellPoints(cell, corners);
        for (const vtkIdType point : *corners) shares[point] += size / static_cast<double>(corners->GetNumberOfIds());
      }
      if (location == Location::kCells) continue;
      for (const vtkIdType point : block.points) all.push_back(shares[point]);
    }
    return all;
  }

  [[nodiscard]] std::vector<int64_t> shape(Location location) const override {
    std::array<int, 3> nodes{};
    if (auto* const image = vtkImageData::SafeDownCast(object_)) image->GetDimensions(nodes.data());
    if (auto* const grid = vtkRectilinearGrid::SafeDownCast(object_)) grid->GetDimensions(nodes.data());
    if (auto* const grid = vtkStructuredGrid::SafeDownCast(object_)) grid->GetDimensions(nodes.data());
    if (nodes[0] == 0 || ghost_cells() > 0) return {};
    const int fewer = location == Location::kCells ? 1 : 0;
    return {std::max(1, nodes[2] - fewer), std::max(1, nodes[1] - fewer), std::max(1, nodes[0] - fewer)};
  }

  [[nodiscard]] int cell_dimensions() const override {
    int most = 0;
    for (const Block& block : blocks_) {
      if (!block.cells.empty()) most = std::max(most, block.mesh->GetMaxSpatialDimension());
    }
    return most;
  }

  [[nodiscard]] int64_t ghost_cells() const override {
    int64_t count = 0;
    for (const Block& block : blocks_) count += block.mesh->GetNumberOfCells() - std::ssize(block.cells);
    return count;
  }

  [[nodiscard]] std::vector<MeshArray> arrays(Location location, bool averaged) const override {
    std::vector<MeshArray> all;
    int64_t first = 0;
    for (const Block& block : blocks_) {
      const auto average =
          location == Location::kCells ? filtered<vtkPointDataToCellData> : filtered<vtkCellDataToPointData>;
      const vtkSmartPointer<vtkDataSet> mesh = averaged ? average(block.mesh) : vtkSmartPointer(block.mesh);
      vtkDataSetAttributes* const stored = arrays_at(mesh, location);
      for (int a = 0; a < stored->GetNumberOfArrays(); ++a) {
        vtkDataArray* const array = stored->GetArray(a);
        if (array == nullptr || array->GetName() == nullptr) continue;
        auto own = std::ranges::find(all, array->GetName(), &MeshArray::name);
        if (own == all.end()) {
          own = all.insert(own, heading_of(array));
          own->values.resize(count(location) * own->components, NAN);
        }
        if (own->components != array->GetNumberOfComponents())
          throw InputError(own->name + " has different numbers of components in the blocks of a mesh; rename one");
        double* next = own->values.data() + first * own->components;
        for (const vtkIdType place : block.places(location))
          array->GetTuple(place, std::exchange(next, next + own->components));
      }
      first += std::ssize(block.places(location));
    }
    return all;
  }

  [[nodiscard]] std::vector<MeshArray> numbers() const override {
    std::vector<MeshArray> all;
    for (vtkFieldData* fields : field_data()) {
      for (int a = 0; a < fields->GetNumberOfArrays(); ++a) {
        vtkDataArray* const array = fields->GetArray(a);
        if (array == nullptr || array->GetName() == nullptr || array->GetNumberOfTuples() != 1 ||
            std::ranges::count(all, array->GetName(), &MeshArray::name) > 0) {
          continue;
        }
        const double* const values = array->GetTuple(0);
        all.emplace_back(heading_of(array)).values.assign(values, values + array->GetNumberOfComponents());
      }
    }
    return all;
  }

  [[nodiscard]] std::string extension() const override { return extension_for(object_); }

  std::vector<double> sample(Location location, const MeshArray& array, const std::vector<double>& positions) override {
    add(location, array, "");
    const vtkSmartPointer<vtkUnstructuredGrid> source = as_one_grid(object_);
    source->RemoveGhostCells();
    const vtkNew<vtkPoints> points;
    points->SetDataTypeToDouble();
    for (size_t p = 0; p < positions.size(); p += 3) points->InsertNextPoint(&positions[p]);
    const vtkNew<vtkPolyData> places;
    places->SetPoints(points);
    const vtkNew<vtkProbeFilter> probe;
    probe->SetInputData(places);
    probe->SetSourceData(source);
    probe->ComputeToleranceOff();
    probe->SetTolerance(1e-12 * source->GetLength());
    probe->SnapToCellWithClosestPointOn();
    probe->SetSnappingRadius(kWallSlack * source->GetLength());
    probe->Update();
    vtkDataArray* const found = probe->GetOutput()->GetPointData()->GetArray(probe->GetValidPointMaskArrayName());
    vtkDataArray* const sampled = probe->GetOutput()->GetPointData()->GetArray(array.name.c_str());
    std::vector<double> values(points->GetNumberOfPoints() * array.components, NAN);
    for (vtkIdType p = 0; sampled != nullptr && p < points->GetNumberOfPoints(); ++p) {
      if (found->GetComponent(p, 0) != 0) sampled->GetTuple(p, &values[p * array.components]);
    }
    return values;
  }

  void add(Location location, const MeshArray& array, const std::string& kept_as) override {
    if (std::ssize(array.values) != count(location) * array.components)
      throw InputError("a mesh has changed since it was read; run the command again");
    const double* next = array.values.data();
    for (const Block& block : blocks_) {
      const auto added = vtk::TakeSmartPointer(vtkDataArray::CreateDataArray(array.single ? VTK_FLOAT : VTK_DOUBLE));
      added->SetName(array.name.c_str());
      added->SetNumberOfComponents(static_cast<int>(array.components));
      added->SetNumberOfTuples(location == Location::kCells ? block.mesh->GetNumberOfCells()
                                                            : block.mesh->GetNumberOfPoints());
      added->Fill(NAN);
      for (const vtkIdType place : block.places(location))
        added->SetTuple(place, std::exchange(next, next + array.components));
      vtkDataSetAttributes* const stored = arrays_at(block.mesh, location);
      const vtkSmartPointer<vtkAbstractArray> old = stored->GetAbstractArray(array.name.c_str());
      stored->RemoveArray(array.name.c_str());
      if (old != nullptr && !kept_as.empty() && stored->HasArray(kept_as.c_str()) == 0) {
        old->SetName(kept_as.c_str());
        stored->AddArray(old);
      }
      stored->AddArray(added);
    }
  }

  void set_number(const std::string& name, double value) override {
    for (vtkFieldData* fields : field_data()) {
      const vtkNew<vtkDoubleArray> number;
      number->SetName(name.c_str());
      number->InsertNextValue(value);
      fields->AddArray(number);
    }
  }

  void save(const Path& path) const override {
    // The writers would put the time that the mesh was read at in place of the field data's.
    object_->GetInformation()->Remove(vtkDataObject::DATA_TIME_STEP());
    for (const Block& block : blocks_) block.mesh->GetInformation()->Remove(vtkDataObject::DATA_TIME_STEP());
    save_object(path, object_);
  }

 private:
  [[nodiscard]] int64_t count(Location location) const {
    int64_t places = 0;
    for (const Block& block : blocks_) places += std::ssize(block.places(location));
    return places;
  }

  [[nodiscard]] std::vector<vtkFieldData*> field_data() const {
    std::vector<vtkFieldData*> all{object_->GetFieldData()};
    for (const Block& block : blocks_) all.push_back(block.mesh->GetFieldData());
    return all;
  }

  vtkSmartPointer<vtkDataObject> object_;
  std::vector<Block> blocks_;
};

std::unique_ptr<MeshFile> open(const std::vector<Path>& parts) { return std::make_unique<Blocks>(parts); }

}  // namespace
}  // namespace fieldcast::io

const fieldcast::io::MeshModule* fieldcast_mesh_module() {
  namespace io = fieldcast::io;
  static const io::MeshModule module{io::open, io::read_pvd, io::write_pvd};
  io::prepare_vtk();
  return &module;
}
