#include <matio.h>

#include <utility>

#include "base/memory.h"
#include "io/tree.h"

namespace fieldcast::io {
namespace {

using Entry = std::unique_ptr<matvar_t, decltype(&Mat_VarFree)>;

// The library logs a fault and often carries on.
std::string& first_fault() {
  static std::string fault;
  return fault;
}

void require_read(bool fine, const std::string& source) {
  const std::string fault = std::exchange(first_fault(), "");
  if (fine && fault.empty()) return;
  reject("cannot read {}: {}; it may be cut off or damaged", source, fault.empty() ? "its format is unknown" : fault);
}

Tensor read_array(mat_t* file, const std::string& name, const std::vector<int64_t>& shape, const std::string& source) {
  static const std::map<matio_classes, at::ScalarType> types{
      {MAT_C_DOUBLE, at::kDouble}, {MAT_C_SINGLE, at::kFloat},  {MAT_C_INT8, at::kChar}, {MAT_C_UINT8, at::kByte},
      {MAT_C_INT16, at::kShort},   {MAT_C_UINT16, at::kUInt16}, {MAT_C_INT32, at::kInt}, {MAT_C_UINT32, at::kUInt32},
      {MAT_C_INT64, at::kLong},    {MAT_C_UINT64, at::kUInt64}};
  double count = 1;
  for (const int64_t size : shape) count *= static_cast<double>(size);
  require_memory(16 * count, "reading " + source, "split it");
  const std::shared_ptr<matvar_t> entry(Mat_VarRead(file, name.c_str()), Mat_VarFree);
  require_read(entry != nullptr && entry->data != nullptr, source);
  if (entry->isComplex != 0)
    reject("{}: {} holds complex numbers; save the real and imaginary parts as two arrays", source, name);
  const Tensor values = at::from_blob(
      entry->data, std::vector(shape.rbegin(), shape.rend()), [entry](void*) {}, types.at(entry->class_type));
  return values.numpy_T().to(values.element_size() <= 2 || entry->class_type == MAT_C_SINGLE ? at::kFloat
                                                                                             : at::kDouble);
}

}  // namespace

Tree list_matlab(const Path& path, Observer& observer) {
  Mat_LogInitFunc("fieldcast", [](int /*level*/, const char* message) {
    if (first_fault().empty()) first_fault() = message;
  });
  Tree tree{path.string(), {}, {{"", Json::object()}}, true};
  mat_t* const opened = Mat_Open(path.c_str(), MAT_ACC_RDONLY);
  require_read(opened != nullptr, tree.source);
  const std::shared_ptr<mat_t> file(opened, Mat_Close);
  while (const Entry entry{Mat_VarReadNextInfo(file.get()), Mat_VarFree}) {
    if (entry->name == nullptr) continue;
    const std::string name = entry->name;
    const std::vector<int64_t> shape(entry->dims, entry->dims + (entry->dims == nullptr ? 0 : entry->rank));
    if (entry->class_type < MAT_C_DOUBLE || entry->class_type > MAT_C_UINT64 || std::ranges::count(shape, 0) > 0) {
      observer.note(fmt::format("left out {}: it is no plain array of numbers", name));
      continue;
    }
    tree.arrays[name] = {shape, Json::object(), {}, [=, source = tree.source](int64_t first, int64_t stop) {
                           return read_array(file.get(), name, shape, source).slice(0, first, stop);
                         }};
  }
  require_read(true, tree.source);
  return tree;
}

}  // namespace fieldcast::io
