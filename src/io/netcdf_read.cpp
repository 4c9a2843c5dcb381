#include <netcdf.h>
#include <netcdf_mem.h>

#include <array>
#include <cmath>
#include <map>

#include "base/check.h"
#include "base/scratch.h"
#include "base/text.h"
#include "data/labels.h"
#include "data/roles.h"
#include "io/formats.h"
#include "io/netcdf_file.h"
#include "io/parts.h"

namespace fieldcast::io {
namespace {

using Name = std::array<char, NC_MAX_NAME + 1>;

bool is_numeric(nc_type type) { return type >= NC_BYTE && type <= NC_UINT64 && type != NC_CHAR; }

std::vector<double> numbers_of(const Array& array, const char* attribute) {
  const Json value = array.attributes.value(attribute, Json());
  if (value.is_array()) return value.get<std::vector<double>>();
  if (value.is_number()) return {value.get<double>()};
  const auto written = parse_number(array.text(attribute));
  return written ? std::vector{*written} : std::vector<double>();
}

class Reader {
 public:
  explicit Reader(const Path& path) : source_(path.string()) {
    // From disk, the library reads zeros past the end of a classic file that is cut off. From memory, it fails.
    if (read_bytes(path, 3) == "CDF") {
      bytes_ = mapped_bytes(path);
      check(nc_open_mem("classic", NC_NOWRITE, bytes_.nbytes(), bytes_.data_ptr(), &file_.id));
    } else {
      check(nc_open(local_name(path).c_str(), NC_NOWRITE, &file_.id));
    }
  }

  Dataset read() {
    Dataset dataset{source_, {}, attributes(NC_GLOBAL)};
    int count = 0;
    check(nc_inq_nvars(file_.id, &count));
    for (int variable = 0; variable < count; ++variable) {
      nc_type type = NC_NAT;
      check(nc_inq_vartype(file_.id, variable, &type));
      if (is_numeric(type)) dataset.arrays.push_back(array(variable, type));
      if (type == NC_STRING) add_labels(variable, dataset);
    }
    return dataset;
  }

 private:
  void check(int status) const {
    if (status == NC_NOERR) return;
    if (status == EPERM && bytes_.defined())
      reject("{} is cut off after {} bytes; copy it again", source_, bytes_.nbytes());
    reject("cannot read {}: {}; it may be cut off or damaged", source_, nc_strerror(status));
  }

  [[nodiscard]] Json attribute(int variable, const char* name) const {
    nc_type type = NC_NAT;
    size_t length = 0;
    check(nc_inq_att(file_.id, variable, name, &type, &length));
    if (type == NC_CHAR) {
      std::string text(length, '\0');
      check(nc_get_att_text(file_.id, variable, name, text.data()));
      return trimmed(text.substr(0, text.find('\0')));
    }
    if (type == NC_STRING && length == 1) {
      char* text = nullptr;
      check(nc_get_att_string(file_.id, variable, name, &text));
      Json value = trimmed(text == nullptr ? "" : text);
      nc_free_string(1, &text);
      return value;
    }
    if (!is_numeric(type) || length == 0) return {};
    std::vector<double> numbers(length);
    check(nc_get_att_double(file_.id, variable, name, numbers.data()));
    Json values = Json::array();
    const bool whole = type != NC_FLOAT && type != NC_DOUBLE;
    for (const double number : numbers)
      values.push_back(whole && std::abs(number) < 0x1p62 ? Json(std::llround(number)) : Json(number));
    return length == 1 ? values[0] : values;
  }

  [[nodiscard]] Json attributes(int variable) const {
    int count = 0;
    check(nc_inq_varnatts(file_.id, variable, &count));
    Json all = Json::object();
    for (int index = 0; index < count; ++index) {
      Name name{};
      check(nc_inq_attname(file_.id, variable, index, name.data()));
      all[name.data()] = attribute(variable, name.data());
    }
    return all;
  }

  // Of all the variables of text, only the runs' names have a use.
  void add_labels(int variable, Dataset& dataset) const {
    Name name{};
    Name dimension{};
    int rank = 0;
    std::array<int, NC_MAX_VAR_DIMS> dimensions{};
    size_t length = 0;
    check(nc_inq_var(file_.id, variable, name.data(), nullptr, &rank, dimensions.data(), nullptr));
    if (rank != 1 || role_of_name(name.data()) != "run") return;
    check(nc_inq_dim(file_.id, dimensions[0], dimension.data(), &length));
    if (std::string_view(name.data()) != dimension.data()) return;
    std::vector<char*> texts(length);
    check(nc_get_var_string(file_.id, variable, texts.data()));
    std::vector<std::string> names;
    for (const char* text : texts) names.emplace_back(text == nullptr ? "" : text);
    nc_free_string(length, texts.data());
    Array& labels = dataset.arrays.emplace_back(run_labels(names));
    labels.name = labels.dimensions[0] = name.data();
  }

  [[nodiscard]] std::vector<int64_t> chunk_of(int variable, int rank) const {
    int storage = NC_CONTIGUOUS;
    std::vector<size_t> chunk(rank);
    check(nc_inq_var_chunking(file_.id, variable, &storage, chunk.data()));
    return storage == NC_CHUNKED ? std::vector<int64_t>(chunk.begin(), chunk.end()) : std::vector<int64_t>(rank, 1);
  }

  [[nodiscard]] Array array(int variable, nc_type type) const {
    Name name{};
    int rank = 0;
    std::array<int, NC_MAX_VAR_DIMS> dimensions{};
    check(nc_inq_var(file_.id, variable, name.data(), nullptr, &rank, dimensions.data(), nullptr));
    Array array{name.data(), {}, {}, attributes(variable)};
    std::vector<int64_t> shape;
    for (int d = 0; d < rank; ++d) {
      size_t length = 0;
      check(nc_inq_dim(file_.id, dimensions.at(d), name.data(), &length));
      array.dimensions.emplace_back(name.data());
      shape.push_back(static_cast<int64_t>(length));
    }
    const bool single = type == NC_FLOAT ||
                        (rank > 1 && (type == NC_SHORT || type == NC_USHORT || type == NC_BYTE || type == NC_UBYTE));
    const auto read_part = [&](const std::vector<size_t>& starts, const Tensor& part) {
      const std::vector<size_t> counts(part.sizes().begin(), part.sizes().end());
      const int status =
          single ? nc_get_vara_float(file_.id, variable, starts.data(), counts.data(), part.data_ptr<float>())
                 : nc_get_vara_double(file_.id, variable, starts.data(), counts.data(), part.data_ptr<double>());
      check(status == NC_ERANGE ? NC_NOERR : status);  // infinities are reported later, with their place
      mask_and_unpack({array.name, {}, part, array.attributes}, type);
    };
    array.values =
        read_in_parts(shape, chunk_of(variable, rank), single ? at::kFloat : at::kDouble, source_, read_part);
    for (const char* used : {"_FillValue", "missing_value", "_Unsigned", "scale_factor", "add_offset", "valid_range",
                             "valid_min", "valid_max"}) {
      array.attributes.erase(used);
    }
    return array;
  }

  std::string source_;
  Tensor bytes_;
  NetcdfFile file_;
};

}  // namespace

void mask_and_unpack(const Array& array, nc_type type) {
  static const std::map<nc_type, double> default_fills{
      {NC_SHORT, NC_FILL_SHORT}, {NC_USHORT, NC_FILL_USHORT}, {NC_INT, NC_FILL_INT},      {NC_UINT, NC_FILL_UINT},
      {NC_FLOAT, NC_FILL_FLOAT}, {NC_INT64, -0x1p63},         {NC_DOUBLE, NC_FILL_DOUBLE}};
  static const std::map<nc_type, double> wraps{{NC_BYTE, 0x1p8}, {NC_SHORT, 0x1p16}, {NC_INT, 0x1p32}};
  const Tensor& values = array.values;
  const double wrap = lower_case(array.text("_Unsigned")) == "true" && wraps.contains(type) ? wraps.at(type) : 0;
  const auto stored = [&](double value) { return value < 0 ? value + wrap : value; };
  if (wrap > 0) values.add_(values < 0, wrap);

  std::vector<double> fills = numbers_of(array, "_FillValue");
  if (fills.empty() && wrap == 0 && default_fills.contains(type)) fills.push_back(default_fills.at(type));
  std::ranges::copy(numbers_of(array, "missing_value"), std::back_inserter(fills));
  for (const double fill : fills) {
    if (!std::isnan(fill)) values.masked_fill_(values == stored(fill), NAN);
  }
  const std::vector<double> scale = numbers_of(array, "scale_factor");
  const std::vector<double> offset = numbers_of(array, "add_offset");
  const auto unpack = [&] {
    if (!scale.empty()) values.mul_(scale[0]);
    if (!offset.empty()) values.add_(offset[0]);
  };
  const auto mask_outside = [&](const std::vector<double>& least, const std::vector<double>& most) {
    if (!least.empty()) values.masked_fill_(values < stored(least.front()), NAN);
    if (!most.empty()) values.masked_fill_(values > stored(most.back()), NAN);
  };
  // Older archives give the valid range of packed integers in physical units, and say so by its type.
  const Json range = array.attributes.value(
      "valid_range", array.attributes.value("valid_min", array.attributes.value("valid_max", Json())));
  const bool physical = type != NC_FLOAT && type != NC_DOUBLE &&
                        (range.is_array() && !range.empty() ? range[0] : range).is_number_float();
  if (physical) unpack();
  mask_outside(numbers_of(array, "valid_range"), numbers_of(array, "valid_range"));
  mask_outside(numbers_of(array, "valid_min"), numbers_of(array, "valid_max"));
  if (!physical) unpack();
}

Dataset read_netcdf(const Path& path) { return Reader(path).read(); }

}  // namespace fieldcast::io
