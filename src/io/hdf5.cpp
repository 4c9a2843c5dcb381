#include <hdf5.h>
#include <hdf5_hl.h>

#include <algorithm>
#include <array>

#include "base/check.h"
#include "base/text.h"
#include "io/limits.h"
#include "io/netcdf_file.h"
#include "io/parts.h"
#include "io/tree.h"

namespace fieldcast::io {
namespace {

// Releases any of the library's identifiers.
class Handle {
 public:
  explicit Handle(hid_t id) : id_(id) {}
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() {
    if (id_ >= 0) H5Idec_ref(id_);
  }

  operator hid_t() const { return id_; }

 private:
  hid_t id_;
};

// The innermost cause, which gives the sizes of a file that is cut off.
std::string last_fault() {
  std::string fault;
  const auto keep = [](unsigned /*depth*/, const H5E_error2_t* error, void* text) -> herr_t {
    *static_cast<std::string*>(text) = error->desc;
    return 0;
  };
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_DOWNWARD, keep, &fault);
  return fault;
}

struct File {
  explicit File(const Path& path) : source(path.string()), id(open(path)) {
    if (id < 0) reject("cannot read {}: {}; it may be cut off or damaged", source, last_fault());
  }

  static hid_t open(const Path& path) {
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
    return H5Fopen(path.c_str(), H5F_ACC_RDONLY, H5P_DEFAULT);
  }

  std::string source;
  Handle id;
};

bool is_numeric(hid_t type) {
  const H5T_class_t kind = H5Tget_class(type);
  return kind == H5T_INTEGER || kind == H5T_FLOAT || kind == H5T_ENUM;
}

// A list, unless the attribute is a single value. Null for other types than numbers and text.
Json attribute_value(hid_t attribute) {
  const Handle type(H5Aget_type(attribute));
  const Handle space(H5Aget_space(attribute));
  const auto count = static_cast<size_t>(std::max<hssize_t>(0, H5Sget_simple_extent_npoints(space)));
  Json values = Json::array();
  if (count > 0 && is_numeric(type)) {
    std::vector<double> numbers(count);
    if (H5Aread(attribute, H5T_NATIVE_DOUBLE, numbers.data()) >= 0) values = numbers;
  } else if (count > 0 && H5Tis_variable_str(type) > 0) {
    std::vector<char*> texts(count);
    if (H5Aread(attribute, type, static_cast<void*>(texts.data())) < 0) return {};
    for (char* text : texts) {
      values.push_back(text == nullptr ? "" : text);
      H5free_memory(text);
    }
  } else if (count > 0 && H5Tget_class(type) == H5T_STRING) {
    const size_t width = H5Tget_size(type);
    std::string texts(count * width, '\0');
    if (H5Aread(attribute, type, texts.data()) < 0) return {};
    for (size_t t = 0; t < count; ++t) values.push_back(trimmed(texts.substr(t * width, width).c_str()));
  }
  return values.size() == 1 ? values[0] : values;
}

Json attributes_of(hid_t object) {
  Json all = Json::object();
  const auto add = [](hid_t owner, const char* name, const H5A_info_t* /*info*/, void* found) -> herr_t {
    (*static_cast<Json*>(found))[name] = attribute_value(Handle(H5Aopen(owner, name, H5P_DEFAULT)));
    return 0;
  };
  H5Aiterate2(object, H5_INDEX_NAME, H5_ITER_INC, nullptr, add, &all);
  return all;
}

// Those that the file holds itself: links to other files are not followed.
std::vector<std::string> paths_in(const File& file) {
  std::vector<std::string> paths;
  const auto add = [](hid_t /*group*/, const char* name, const H5L_info2_t* link, void* found) -> herr_t {
    if (link->type != H5L_TYPE_EXTERNAL) static_cast<std::vector<std::string>*>(found)->emplace_back(name);
    return std::ranges::count(std::string_view(name), '/') > kMostNesting ? 1 : 0;
  };
  if (H5Lvisit2(file.id, H5_INDEX_NAME, H5_ITER_INC, add, &paths) > 0)
    reject("{} has groups over {} deep; move its arrays nearer the top", file.source, kMostNesting);
  return paths;
}

std::string first_scale(hid_t array, unsigned axis) {
  std::string path;
  const auto keep = [](hid_t /*array*/, unsigned /*axis*/, hid_t scale, void* found) -> herr_t {
    std::array<char, 1024> name{};
    if (H5Iget_name(scale, name.data(), name.size()) > 1) *static_cast<std::string*>(found) = &name[1];
    return 1;
  };
  if (H5DSget_num_scales(array, axis) > 0) H5DSiterate_scales(array, axis, nullptr, keep, &path);
  return path;
}

[[noreturn]] void reject_unread(const File& file, const std::string& path, hid_t array) {
  const std::string fault = last_fault();
  const Handle creation(H5Dget_create_plist(array));
  for (int f = 0; f < H5Pget_nfilters(creation); ++f) {
    std::array<char, 64> name{};
    const H5Z_filter_t filter =
        H5Pget_filter2(creation, f, nullptr, nullptr, nullptr, name.size(), name.data(), nullptr);
    if (H5Zfilter_avail(filter) > 0) continue;
    reject("{}: {} needs the HDF5 filter {} ({}); save it with gzip, or name the filter's folder in HDF5_PLUGIN_PATH",
           file.source, path, filter, name.data());
  }
  reject("cannot read {} in {}: {}; it may be cut off or damaged", path, file.source, fault);
}

std::vector<int64_t> chunk_of(hid_t array, int rank) {
  const Handle creation(H5Dget_create_plist(array));
  std::vector<hsize_t> chunk(rank, 1);
  if (H5Pget_layout(creation) == H5D_CHUNKED) H5Pget_chunk(creation, rank, chunk.data());
  return {chunk.begin(), chunk.end()};
}

// The entries [first, stop) of the first stored axis, or if `reversed` of the last.
Tensor read_entries(const File& file, const std::string& path, bool reversed, int64_t first, int64_t stop) {
  const Handle array(H5Dopen2(file.id, path.c_str(), H5P_DEFAULT));
  const Handle type(H5Dget_type(array));
  const Handle space(H5Dget_space(array));
  if (!is_numeric(type))
    reject("{}: {} holds complex numbers; save the real and imaginary parts as two arrays", file.source, path);
  const int rank = H5Sget_simple_extent_ndims(space);
  std::vector<hsize_t> shape(rank);
  H5Sget_simple_extent_dims(space, shape.data(), nullptr);
  const int axis = reversed ? rank - 1 : 0;
  if (rank > 0) shape[axis] = stop - first;
  const bool single = H5Tget_size(type) <= (H5Tget_class(type) == H5T_FLOAT ? 4 : 2);
  const Json attributes = attributes_of(array);
  const auto read_part = [&](const std::vector<size_t>& corner, const Tensor& part) {
    std::vector<hsize_t> starts(corner.begin(), corner.end());
    const std::vector<hsize_t> counts(part.sizes().begin(), part.sizes().end());
    if (rank > 0) {
      starts[axis] += first;
      H5Sselect_hyperslab(space, H5S_SELECT_SET, starts.data(), nullptr, counts.data(), nullptr);
    }
    const Handle memory(H5Screate_simple(rank, counts.data(), nullptr));
    if (H5Dread(array, single ? H5T_NATIVE_FLOAT : H5T_NATIVE_DOUBLE, memory, space, H5P_DEFAULT, part.data_ptr()) < 0)
      reject_unread(file, path, array);
    mask_and_unpack({path, {}, part, attributes}, single ? NC_FLOAT : NC_DOUBLE);
  };
  const Tensor values = read_in_parts({shape.begin(), shape.end()}, chunk_of(array, rank),
                                      single ? at::kFloat : at::kDouble, file.source, read_part);
  return reversed && rank > 1 ? values.numpy_T() : values;
}

bool is_complex(hid_t type) {
  return H5Tget_class(type) == H5T_COMPOUND &&
         (H5Tget_member_index(type, "i") >= 0 || H5Tget_member_index(type, "imag") >= 0);
}

}  // namespace

bool is_netcdf4(const Path& path) {
  const File file(path);
  return H5Aexists(file.id, "_NCProperties") > 0 || std::ranges::any_of(paths_in(file), [&](const std::string& name) {
           return name.find('/') == std::string::npos &&
                  H5Aexists_by_name(file.id, name.c_str(), "DIMENSION_LIST", H5P_DEFAULT) > 0;
         });
}

Tree list_hdf5(const Path& path, bool from_matlab) {
  const auto file = std::make_shared<File>(path);
  Tree tree{file->source, {}, {{"", attributes_of(file->id)}}, from_matlab};
  for (const std::string& name : paths_in(*file)) {
    if (name.starts_with('#')) continue;  // where MATLAB keeps the contents of cells
    const Handle object(H5Oopen(file->id, name.c_str(), H5P_DEFAULT));
    if (H5Iget_type(object) == H5I_GROUP) tree.groups[name] = attributes_of(object);
    if (H5Iget_type(object) != H5I_DATASET) continue;
    const Handle type(H5Dget_type(object));
    const Handle space(H5Dget_space(object));
    StoredArray array{{}, attributes_of(object)};
    if (!(is_numeric(type) || is_complex(type)) || H5Sget_simple_extent_npoints(space) <= 0 ||
        array.attributes.value("MATLAB_class", Json()) == "char" || array.attributes.contains("MATLAB_empty")) {
      continue;
    }
    std::vector<hsize_t> shape(H5Sget_simple_extent_ndims(space));
    H5Sget_simple_extent_dims(space, shape.data(), nullptr);
    array.shape.assign(shape.begin(), shape.end());
    if (from_matlab) std::ranges::reverse(array.shape);
    while (array.scales.size() < shape.size()) array.scales.push_back(first_scale(object, array.scales.size()));
    array.read = [=](int64_t first, int64_t stop) { return read_entries(*file, name, from_matlab, first, stop); };
    tree.arrays[name] = std::move(array);
  }
  return tree;
}

}  // namespace fieldcast::io
