#include "io/vtk/storage.h"

#include <vtkAppendFilter.h>
#include <vtkCharArray.h>
#include <vtkCompositeDataSet.h>
#include <vtkDataSetReader.h>
#include <vtkDataSetWriter.h>
#include <vtkFieldData.h>
#include <vtkLogger.h>
#include <vtkOutputWindow.h>
#include <vtkSMPTools.h>
#include <vtkSTLReader.h>
#include <vtkXMLDataElement.h>
#include <vtkXMLDataObjectWriter.h>
#include <vtkXMLImageDataReader.h>
#include <vtkXMLMultiBlockDataReader.h>
#include <vtkXMLMultiBlockDataWriter.h>
#include <vtkXMLPImageDataReader.h>
#include <vtkXMLPPolyDataReader.h>
#include <vtkXMLPRectilinearGridReader.h>
#include <vtkXMLPStructuredGridReader.h>
#include <vtkXMLPUnstructuredGridReader.h>
#include <vtkXMLPolyDataReader.h>
#include <vtkXMLRectilinearGridReader.h>
#include <vtkXMLStructuredGridReader.h>
#include <vtkXMLUnstructuredGridReader.h>
#include <vtkXMLUtilities.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <fstream>
#include <limits>
#include <map>
#include <sstream>
#include <utility>

#include "fieldcast/error.h"
#include "io/limits.h"

namespace fieldcast::io {
namespace {

using Path = std::filesystem::path;
using Element = vtkSmartPointer<vtkXMLDataElement>;

// VTK reports a fault and carries on, often with what it has read so far.
class Faults final : public vtkOutputWindow {
 public:
  static Faults& instance() {
    static auto* const faults = new Faults;
    return *faults;
  }

  // Some faults of the legacy reader come as warnings.
  void DisplayText(const char* text) override {
    const std::string_view all(text);
    if (!first_.empty() || (GetCurrentMessageType() != MESSAGE_TYPE_ERROR && all.find("Error") == all.npos)) return;
    // The message follows a line of VTK's own source, and perhaps an object's address.
    std::string_view message = all.substr(all.find('\n') + 1);
    if (message.starts_with("vtk") && message.find("): ") != all.npos) message.remove_prefix(message.find("): ") + 3);
    first_ = message.substr(0, std::min<size_t>(message.find('\n'), 300));
    while (first_.size() > 1 && (first_.back() == '.' || first_.back() == ' ')) first_.pop_back();
  }

  std::string take() { return std::exchange(first_, ""); }

 private:
  std::string first_;
};

void require_read(const Path& path, bool has_result) {
  const std::string fault = Faults::instance().take();
  if (fault.empty() && has_result) return;
  throw InputError("cannot read " + path.string() + ": " + (fault.empty() ? "it holds no whole mesh" : fault) +
                   "; it may be cut off, damaged, or not of the kind that its extension says");
}

void require_written(const Path& path, int status) {
  const std::string fault = Faults::instance().take();
  if (status == 0 || !fault.empty()) throw std::runtime_error("cannot write " + path.string() + ": " + fault);
}

std::string extension_of(const Path& path) {
  std::string extension = path.extension();
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return extension;
}

// VTK walks the elements by recursion, which a deep enough file would crash.
void require_shallow(const Path& path) {
  std::ifstream file(path, std::ios::binary);
  int depth = 0;
  for (std::string tag; std::getline(file.ignore(std::numeric_limits<std::streamsize>::max(), '<'), tag, '>');) {
    if (tag.starts_with("AppendedData")) return;
    if (tag.find_first_of("?!") != 0 && !tag.ends_with('/')) depth += tag.starts_with('/') ? -1 : 1;
    if (depth > kMostNesting)
      throw InputError(path.string() + " has elements over " + std::to_string(kMostNesting) +
                       " deep; flatten its blocks");
  }
}

// The elements that name other files, each of which must exist: VTK would leave a hole, or not say which is absent.
void add_references(vtkXMLDataElement* element, const Path& index, std::vector<std::pair<Element, Path>>& found) {
  for (const char* attribute : {"Source", "file"}) {
    const char* const name = element->GetAttribute(attribute);
    if (name == nullptr || *name == '\0') continue;
    std::string portable = name;
    std::ranges::replace(portable, '\\', '/');
    const Path& file = found.emplace_back(element, index.parent_path() / portable).second;
    if (!std::filesystem::is_regular_file(file))
      throw InputError(index.string() + " names " + file.string() + ", which is absent; copy it there too");
  }
  for (int n = 0; n < element->GetNumberOfNestedElements(); ++n)
    add_references(element->GetNestedElement(n), index, found);
}

std::vector<std::pair<Element, Path>> references_in(const Path& index) {
  require_shallow(index);
  const Element root = Element::Take(vtkXMLUtilities::ReadElementFromFile(index.c_str()));
  require_read(index, root != nullptr);
  std::vector<std::pair<Element, Path>> found;
  add_references(root, index, found);
  return found;
}

template <class Reader>
vtkSmartPointer<vtkDataObject> read_with(const Path& path) {
  const vtkNew<Reader> reader;
  reader->SetFileName(path.c_str());
  reader->Update();
  return reader->GetOutputDataObject(0);
}

std::string bytes_of(const Path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return std::move(bytes).str();
}

vtkSmartPointer<vtkDataSet> parse_legacy(const std::string& bytes) {
  const vtkNew<vtkCharArray> input;
  input->SetNumberOfValues(std::ssize(bytes));
  std::ranges::copy(bytes, input->GetPointer(0));
  const vtkNew<vtkDataSetReader> reader;
  reader->SetInputArray(input);
  reader->ReadFromInputStringOn();
  // By default it takes only the first array of each kind.
  reader->ReadAllScalarsOn();
  reader->ReadAllVectorsOn();
  reader->ReadAllNormalsOn();
  reader->ReadAllTensorsOn();
  reader->ReadAllColorScalarsOn();
  reader->ReadAllTCoordsOn();
  reader->ReadAllFieldsOn();
  reader->Update();
  return reader->GetOutput();
}

// Where a text file ends inside an array, VTK 9.7 says nothing and leaves the rest unset. So an empty array is put
// after the end, and the reader must reach it.
vtkSmartPointer<vtkDataObject> read_legacy(const Path& path) {
  const std::string last = "fieldcast_end";
  const std::string bytes = bytes_of(path);
  const vtkSmartPointer<vtkDataSet> mesh = parse_legacy(bytes + "\n\nFIELD end 1\n" + last + " 1 0 int\n\n");
  if (mesh == nullptr) return nullptr;
  for (const int location : {vtkDataObject::POINT, vtkDataObject::CELL}) {
    if (mesh->GetAttributesAsFieldData(location)->HasArray(last.c_str()) == 0) continue;
    mesh->GetAttributesAsFieldData(location)->RemoveArray(last.c_str());
    return mesh;
  }
  // In a mesh with no arrays, it has taken the place of the field data.
  return mesh->GetFieldData()->HasArray(last.c_str()) != 0 ? parse_legacy(bytes) : nullptr;
}

template <class Writer>
void write_with(const Path& path, vtkDataObject* object) {
  const vtkNew<Writer> writer;
  writer->SetFileName(path.c_str());
  writer->SetInputDataObject(object);
  if constexpr (std::is_same_v<Writer, vtkDataSetWriter>) {
    writer->SetFileTypeToBinary();  // text would lose digits, and cannot hold NaN
  }
  require_written(path, writer->Write());
}

// The reader takes text that lacks its end for binary.
vtkSmartPointer<vtkDataObject> read_stl(const Path& path) {
  const std::string bytes = bytes_of(path);
  const bool is_text = bytes.starts_with("solid") && bytes.find('\0') == std::string::npos;
  return is_text && bytes.rfind("endsolid") == std::string::npos ? nullptr : read_with<vtkSTLReader>(path);
}

}  // namespace

void prepare_vtk() {
  vtkLogger::SetStderrVerbosity(vtkLogger::VERBOSITY_OFF);
  vtkOutputWindow::SetInstance(&Faults::instance());
  vtkSMPTools::SetBackend("Sequential");
}

vtkSmartPointer<vtkUnstructuredGrid> as_one_grid(vtkDataObject* object) {
  const vtkNew<vtkAppendFilter> append;
  for (vtkDataSet* block : vtkCompositeDataSet::GetDataSets(object)) append->AddInputData(block);
  append->Update();
  append->GetOutput()->SetFieldData(object->GetFieldData());
  return append->GetOutput();
}

vtkSmartPointer<vtkDataObject> load_object(const Path& path) {
  static const std::map<std::string, vtkSmartPointer<vtkDataObject> (*)(const Path&)> readers{
      {".vtu", read_with<vtkXMLUnstructuredGridReader>},
      {".vtp", read_with<vtkXMLPolyDataReader>},
      {".vti", read_with<vtkXMLImageDataReader>},
      {".vtr", read_with<vtkXMLRectilinearGridReader>},
      {".vts", read_with<vtkXMLStructuredGridReader>},
      {".pvtu", read_with<vtkXMLPUnstructuredGridReader>},
      {".pvtp", read_with<vtkXMLPPolyDataReader>},
      {".pvti", read_with<vtkXMLPImageDataReader>},
      {".pvtr", read_with<vtkXMLPRectilinearGridReader>},
      {".pvts", read_with<vtkXMLPStructuredGridReader>},
      {".vtm", read_with<vtkXMLMultiBlockDataReader>},
      {".vtk", read_legacy},
      {".stl", read_stl}};
  const std::string extension = extension_of(path);
  if (!readers.contains(extension))
    throw InputError(path.string() + " is not a mesh that can be read; save it as .vtu");
  if (extension == ".vtm" || extension.starts_with(".p")) {
    for (const auto& [element, piece] : references_in(path)) require_shallow(piece);
  } else if (extension != ".vtk" && extension != ".stl") {
    require_shallow(path);
  }
  const vtkSmartPointer<vtkDataObject> object = readers.at(extension)(path);
  require_read(path, object != nullptr && object->GetNumberOfElements(vtkDataObject::POINT) > 0);
  // An image's points take no room in its file.
  if (const vtkIdType points = object->GetNumberOfElements(vtkDataObject::POINT); points > kMostMeshPoints) {
    throw InputError(path.string() + " has " + std::to_string(points) + " points, and the limit is " +
                     std::to_string(kMostMeshPoints) + "; coarsen it");
  }
  return object;
}

void save_object(const Path& path, vtkDataObject* object) {
  const std::string extension = extension_of(path);
  if (extension == ".vtm") return write_with<vtkXMLMultiBlockDataWriter>(path, object);
  const bool converted = extension == ".vtu" ? extension_for(object) != ".vtu" : extension_for(object) == ".vtm";
  vtkSmartPointer<vtkDataObject> mesh = object;
  if (converted) mesh = as_one_grid(object);
  if (extension == ".vtk") return write_with<vtkDataSetWriter>(path, mesh);
  write_with<vtkXMLDataObjectWriter>(path, mesh);
}

std::string extension_for(vtkDataObject* object) {
  for (const auto& [kind, extension] : {std::pair{"vtkCompositeDataSet", ".vtm"},
                                        {"vtkPolyData", ".vtp"},
                                        {"vtkImageData", ".vti"},
                                        {"vtkRectilinearGrid", ".vtr"},
                                        {"vtkStructuredGrid", ".vts"}}) {
    if (object->IsA(kind) != 0) return extension;
  }
  return ".vtu";
}

// The reader of .pvd files is ParaView's, and not in VTK.
std::vector<SeriesEntry> read_pvd(const Path& path) {
  std::vector<SeriesEntry> entries;
  for (const auto& [element, file] : references_in(path)) {
    double time = 0;
    if (const char* const text = element->GetAttribute("timestep");
        text != nullptr && element->GetScalarAttribute("timestep", time) == 0) {
      throw InputError(path.string() + ": the timestep '" + text + "' is not a number; write it like 0.25");
    }
    entries.push_back({time, file});
  }
  require_read(path, !entries.empty());
  return entries;
}

void write_pvd(const Path& path, const std::vector<SeriesEntry>& entries) {
  const vtkNew<vtkXMLDataElement> collection;
  collection->SetName("Collection");
  for (const SeriesEntry& entry : entries) {
    std::array<char, 32> time{};
    std::to_chars(time.data(), &time.back(), entry.time);
    const vtkNew<vtkXMLDataElement> element;
    element->SetName("DataSet");
    element->SetAttribute("timestep", time.data());
    element->SetAttribute("part", "0");
    element->SetAttribute("file", entry.file.c_str());
    collection->AddNestedElement(element);
  }
  const vtkNew<vtkXMLDataElement> root;
  root->SetName("VTKFile");
  root->SetAttribute("type", "Collection");
  root->SetAttribute("version", "0.1");
  root->AddNestedElement(collection);
  vtkIndent indent;
  require_written(path, vtkXMLUtilities::WriteElementToFile(root, path.c_str(), &indent));
}

}  // namespace fieldcast::io
