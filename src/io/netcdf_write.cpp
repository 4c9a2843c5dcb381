#include <map>

#include "base/check.h"
#include "data/marks.h"
#include "data/pieces.h"
#include "io/formats.h"
#include "io/netcdf_file.h"

namespace fieldcast::io {
namespace {

constexpr int64_t kValuesAtOnce = 1 << 22;

void check(int status, const std::string& what) {
  if (status == NC_EBADNAME || status == NC_ENAMEINUSE) reject("NetCDF cannot hold the name '{}'; rename it", what);
  if (status != NC_NOERR) throw std::runtime_error(fmt::format("cannot write {}: {}", what, nc_strerror(status)));
}

void put_attributes(int file, int variable, const Json& attributes) {
  for (const auto& [name, value] : attributes.items()) {
    if (value.is_string()) {
      const auto text = value.get<std::string>();
      check(nc_put_att_text(file, variable, name.c_str(), text.size(), text.data()), name);
    } else if (value.is_number()) {
      const auto number = value.get<double>();
      check(
          nc_put_att_double(file, variable, name.c_str(), value.is_number_integer() ? NC_INT64 : NC_DOUBLE, 1, &number),
          name);
    }
  }
}

nc_type type_of(const Tensor& values) {
  static const std::map<at::ScalarType, nc_type> types{
      {at::kFloat, NC_FLOAT}, {at::kDouble, NC_DOUBLE}, {at::kLong, NC_INT64}};
  return types.at(values.scalar_type());
}

void put_texts(int file, int variable, const Array& array) {
  std::vector<const char*> texts;
  for (const int64_t index : to_vector<int64_t>(array.values))
    texts.push_back(array.attributes[kTexts].at(index).get_ref<const std::string&>().c_str());
  check(nc_put_var_string(file, variable, texts.data()), array.name);
}

// Variables are numbered in the order in which they are defined.
void define(int file, const Array& array, std::map<std::string, int>& dimensions) {
  std::vector<int> own;
  for (const std::string& name : array.dimensions) {
    if (!dimensions.contains(name))
      check(nc_def_dim(file, name.c_str(), array.values.size(std::ssize(own)), &dimensions[name]), name);
    own.push_back(dimensions[name]);
  }
  int variable = 0;
  const nc_type type = array.attributes.contains(kTexts) ? NC_STRING : type_of(array.values);
  check(nc_def_var(file, array.name.c_str(), type, static_cast<int>(own.size()), own.data(), &variable), array.name);
  if (type == NC_STRING) return;
  // Every entry gets written, so filling the variable first would only write it twice.
  check(nc_def_var_fill(file, variable, NC_NOFILL, nullptr), array.name);
  if (const double fill = NAN; type != NC_INT64 && own.size() > 2)
    check(nc_put_att_double(file, variable, "_FillValue", type, 1, &fill), array.name);
  put_attributes(file, variable, array.attributes);
}

}  // namespace

void write_netcdf(const Path& path, const BlockedDataset& blocked) {
  const std::vector<Array>& arrays = blocked.outline.arrays;
  NetcdfFile file;
  check(nc_create(local_name(path).c_str(), NC_NETCDF4, &file.id), path.string());
  put_attributes(file.id, NC_GLOBAL, blocked.outline.attributes);
  std::map<std::string, int> dimensions;
  for (const Array& array : arrays) define(file.id, array, dimensions);
  const auto put = [&](size_t a, const Slab& slab, const Tensor& values) {
    check(nc_put_vara(file.id, static_cast<int>(a), slab.starts.data(), slab.counts.data(),
                      values.contiguous().const_data_ptr()),
          path.string());
  };
  for_each_piece(blocked, [&](size_t a, int64_t first, const Tensor& entries) {
    for (const Slab& slab : slabs_of(arrays[a].values.sizes(), {first, first + entries.size(0)}))
      put(a, slab, entries.narrow(0, slab.entries.first - first, slab.entries.size()));
  });
  // These come last, since the pieces complete some of them.
  for (size_t a = 0; a < arrays.size(); ++a) {
    if (arrays[a].attributes.contains(kTexts)) {
      put_texts(file.id, static_cast<int>(a), arrays[a]);
    } else if (!arrays[a].values.is_meta()) {
      for (const Slab& slab : slabs_of(arrays[a].values.sizes(), kValuesAtOnce))
        put(a, slab, slab.of(arrays[a].values));
    }
  }
  check(file.close(), path.string());
}

}  // namespace fieldcast::io
