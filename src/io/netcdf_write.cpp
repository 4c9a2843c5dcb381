#include <map>

#include "base/check.h"
#include "data/marks.h"
#include "io/formats.h"
#include "io/netcdf_file.h"

namespace fieldcast::io {
namespace {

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

void put_texts(int file, const Array& array, int dimension) {
  std::vector<const char*> texts;
  for (const int64_t index : to_vector<int64_t>(array.values))
    texts.push_back(array.attributes[kTexts].at(index).get_ref<const std::string&>().c_str());
  int variable = 0;
  check(nc_def_var(file, array.name.c_str(), NC_STRING, 1, &dimension, &variable), array.name);
  check(nc_put_var_string(file, variable, texts.data()), array.name);
}

}  // namespace

void write_netcdf(const Path& path, const Dataset& dataset) {
  NetcdfFile file;
  check(nc_create(local_name(path).c_str(), NC_NETCDF4, &file.id), path.string());
  put_attributes(file.id, NC_GLOBAL, dataset.attributes);
  std::map<std::string, int> dimensions;
  for (const Array& array : dataset.arrays) {
    std::vector<int> own;
    for (const std::string& name : array.dimensions) {
      if (!dimensions.contains(name))
        check(nc_def_dim(file.id, name.c_str(), array.values.size(std::ssize(own)), &dimensions[name]), name);
      own.push_back(dimensions[name]);
    }
    if (array.attributes.contains(kTexts)) {
      put_texts(file.id, array, own[0]);
      continue;
    }
    int variable = 0;
    const nc_type type = type_of(array.values);
    check(nc_def_var(file.id, array.name.c_str(), type, static_cast<int>(own.size()), own.data(), &variable),
          array.name);
    if (const double fill = NAN; type != NC_INT64 && own.size() > 2) {
      check(nc_put_att_double(file.id, variable, "_FillValue", type, 1, &fill), array.name);
    }
    put_attributes(file.id, variable, array.attributes);
    check(nc_put_var(file.id, variable, array.values.contiguous().const_data_ptr()), array.name);
  }
  check(file.close(), path.string());
}

}  // namespace fieldcast::io
