#include "objects.h"

#include <pybind11/numpy.h>
#include <pybind11/stl.h>
#include <torch/csrc/autograd/python_variable.h>

#include "base/check.h"
#include "base/text.h"
#include "data/labels.h"
#include "data/marks.h"
#include "data/packing.h"

namespace fieldcast::python {
namespace {

using Names = std::vector<std::string>;

at::ScalarType type_of(const py::array& array) {
  if (py::isinstance<py::array_t<float>>(array)) return at::kFloat;
  if (py::isinstance<py::array_t<double>>(array)) return at::kDouble;
  if (py::isinstance<py::array_t<int32_t>>(array)) return at::kInt;
  if (py::isinstance<py::array_t<int64_t>>(array)) return at::kLong;
  throw py::type_error("an array must be of float32, float64, int32 or int64");
}

// The tensor keeps the array alive, and may be the last to let go of it, in any thread.
at::Tensor borrowed(const py::handle& object) {
  const auto array = object.cast<py::array>();
  const std::vector<int64_t> shape(array.shape(), array.shape() + array.ndim());
  std::vector<int64_t> strides;
  for (int64_t d = 0; d < array.ndim(); ++d) strides.push_back(array.strides(d) / array.itemsize());
  const at::ScalarType type = type_of(array);
  if (array.size() == 0) return at::empty(shape, type);
  const auto release = [owner = array.inc_ref()](void* /*data*/) {
    const py::gil_scoped_acquire acquired;
    owner.dec_ref();
  };
  return at::from_blob(const_cast<void*>(array.data()), shape, strides, release, type);
}

py::object lent(at::Tensor tensor) {
  static const std::map<at::ScalarType, std::string> formats{
      {at::kFloat, "f4"}, {at::kDouble, "f8"}, {at::kInt, "i4"}, {at::kLong, "i8"}};
  if (!tensor.defined()) return py::none();
  tensor = tensor.detach().cpu();
  if (std::ranges::count(tensor.strides(), 0) > 0) tensor = tensor.contiguous();  // or one write would change many
  std::vector<int64_t> strides = tensor.strides().vec();
  for (int64_t& stride : strides) stride *= tensor.element_size();
  const py::capsule owner(new at::Tensor(tensor), [](void* held) { delete static_cast<at::Tensor*>(held); });
  return py::array(py::dtype(formats.at(tensor.scalar_type())), tensor.sizes().vec(), strides, tensor.data_ptr(),
                   owner);
}

py::list texts_of(const Names& texts) {
  py::list all;
  for (const std::string& text : texts) all.append(to_text(text));
  return all;
}

Array array_of(const py::handle& given) {
  const auto name = given.attr("name").cast<std::string>();
  const auto dimensions = given.attr("dimensions").cast<Names>();
  const py::object values = given.attr("values");
  if (py::isinstance<py::list>(values)) {
    const Array labels = run_labels(values.cast<Names>());
    return {name, dimensions, labels.values, labels.attributes};
  }
  Array array{name, dimensions, borrowed(values), to_json(given.attr("attributes"))};
  if (const py::object packed = given.attr("packed_as"); !packed.is_none()) {
    const auto type = packed.cast<py::dtype>();
    array.values = array.values.clone();
    unpack_in_place(
        array, {type.kind() != 'f', type.kind() == 'i' ? std::ldexp(1., 8 * static_cast<int>(type.itemsize())) : 0});
  }
  forget_packing(array);
  return array;
}

Dataset dataset_of(const py::handle& given) {
  Dataset dataset{given.attr("source").cast<std::string>(), {}, to_json(given.attr("attributes"))};
  for (const py::handle& array : given.attr("arrays")) dataset.arrays.push_back(array_of(array));
  if (dataset.arrays.empty()) reject("{} holds no arrays of numbers", dataset.source);
  if (given.attr("bare").cast<bool>()) dataset.attributes[kBareArray] = true;
  return dataset;
}

Table table_of(const py::handle& given) {
  static const std::map<std::string, Times> kinds{{"", Times::kNone}, {"local", Times::kLocal}, {"utc", Times::kUtc}};
  Table table{given.attr("source").cast<std::string>()};
  for (const py::handle& own : given.attr("columns")) {
    Column& column = table.columns.emplace_back(own.attr("name").cast<std::string>());
    const py::object texts = own.attr("texts");
    (texts.is_none() ? column.numbers : column.codes) = borrowed(own.attr("values"));
    if (!texts.is_none()) column.texts = texts.cast<Names>();
    column.times = kinds.at(own.attr("times").cast<std::string>());
  }
  return table;
}

// `given` has a text or a list of texts for each flag. Text for a list is split at its commas, as on the command line.
ReadingFlags flags_of(const py::dict& given, bool with_tables) {
  ReadingFlags flags;
  Names known;
  const auto value_for = [&](std::string flag) {
    std::ranges::replace(flag, '-', '_');
    const std::string& keyword = known.emplace_back(flag == "__from" ? "from_" : flag.substr(2));
    return given.attr("get")(keyword);
  };
  const auto list = [&](const char* flag, Names& entries, const char* /*form*/, const char* /*help*/) {
    const py::object value = value_for(flag);
    if (value.is_none()) return;
    entries = py::isinstance<py::str>(value) ? split(value.cast<std::string>(), ',') : value.cast<Names>();
  };
  const auto word = [&](const char* flag, std::string& text, const char* form, const char* /*help*/) {
    const py::object value = value_for(flag);
    if (py::isinstance<py::list>(value)) throw py::type_error(fmt::format("{} takes one {}", known.back(), form));
    if (!value.is_none()) text = value.cast<std::string>();
  };
  declare_array_flags(flags, list, word);
  if (with_tables) declare_table_flags(flags.tables, list, word);
  for (const auto& entry : given) {
    if (const auto keyword = entry.first.cast<std::string>(); std::ranges::count(known, keyword) == 0) {
      throw py::type_error(fmt::format("unexpected keyword argument '{}'; the nearest that says how to read is '{}'",
                                       keyword, nearest_word(keyword, known)));
    }
  }
  return flags;
}

}  // namespace

Source to_source(const py::handle& description) {
  Source source;
  for (const py::handle& path : description.attr("paths")) source.paths.emplace_back(path.cast<std::string>());
  if (!kReadsFiles && !source.paths.empty()) {
    reject("this build reads no data files; open {} with xarray or pandas, or install the conda package",
           source.paths[0].string());
  }
  for (const py::handle& dataset : description.attr("datasets")) source.datasets.push_back(dataset_of(dataset));
  for (const py::handle& table : description.attr("tables")) source.tables.push_back(table_of(table));
  source.ranges = description.attr("ranges").cast<std::string>();
  source.flags = flags_of(description.attr("flags"), description.attr("table_flags").cast<bool>());
  const py::object parameters = description.attr("parameters");
  if (py::isinstance<py::bytes>(parameters)) {
    source.flags.parameters = parameters.cast<std::string>();
  } else if (!parameters.is_none()) {
    source.parameters = table_of(parameters);
  }
  return source;
}

Json to_json(const py::handle& text) { return Json::parse(text.cast<std::string>()); }

py::object to_python(const Json& value) {
  return py::module_::import("json").attr("loads")(value.dump(-1, ' ', false, Json::error_handler_t::replace));
}

py::object to_python(const Dataset& dataset) {
  py::list arrays;
  for (const Array& array : dataset.arrays) {
    Json attributes = array.attributes;
    py::object values = lent(array.values);
    if (attributes.contains(kTexts)) {
      values = py::module_::import("numpy").attr("take")(texts_of(attributes[kTexts].get<Names>()), values);
      attributes.erase(kTexts);
    }
    arrays.append(py::make_tuple(to_text(array.name), texts_of(array.dimensions), values, to_python(attributes)));
  }
  return py::make_tuple(arrays, to_python(dataset.attributes));
}

py::object to_python(const std::vector<Column>& columns) {
  py::list all;
  for (const Column& column : columns) {
    const bool is_text = column.codes.defined();
    all.append(py::make_tuple(to_text(column.name), lent(is_text ? column.codes : column.numbers),
                              is_text ? py::object(texts_of(column.texts)) : py::none(), column.times != Times::kNone));
  }
  return all;
}

at::Tensor from_torch(const py::handle& tensor) {
  if (tensor.is_none()) return {};
  if (!THPVariable_Check(tensor.ptr())) throw py::type_error("expected a torch tensor");
  return THPVariable_Unpack(tensor.ptr());
}

py::object to_torch(const at::Tensor& tensor) { return py::reinterpret_steal<py::object>(THPVariable_Wrap(tensor)); }

}  // namespace fieldcast::python
