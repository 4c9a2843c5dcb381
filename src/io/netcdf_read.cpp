#include <netcdf.h>
#include <netcdf_mem.h>

#include <array>
#include <cmath>
#include <map>

#include "base/check.h"
#include "base/scratch.h"
#include "base/text.h"
#include "data/labels.h"
#include "data/packing.h"
#include "data/roles.h"
#include "io/formats.h"
#include "io/netcdf_file.h"
#include "io/parts.h"

namespace fieldcast::io {
namespace {

using Name = std::array<char, NC_MAX_NAME + 1>;

bool is_numeric(nc_type type) { return type >= NC_BYTE && type <= NC_UINT64 && type != NC_CHAR; }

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
  // Of all the values. The library does not tell the length of the header.
  [[nodiscard]] double stored_bytes() const {
    double total = 0;
    nc_type type = NC_NAT;
    int rank = 0;
    std::array<int, NC_MAX_VAR_DIMS> dimensions{};
    for (int v = 0; nc_inq_var(file_.id, v, nullptr, &type, &rank, dimensions.data(), nullptr) == NC_NOERR; ++v) {
      double bytes = nctypelen(type);
      size_t length = 0;
      for (int d = 0; d < rank && nc_inq_dimlen(file_.id, dimensions.at(d), &length) == NC_NOERR; ++d)
        bytes *= static_cast<double>(length);
      total += bytes;
    }
    return total;
  }

  void check(int status) const {
    if (status == NC_NOERR) return;
    if (status == EPERM && bytes_.defined()) {
      const double needed = std::max(stored_bytes(), static_cast<double>(bytes_.nbytes()));
      reject("{} is cut off: it needs over {:.0f} bytes, and holds {}; copy it again", source_, needed,
             bytes_.nbytes());
    }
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
    forget_packing(array);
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
  Storage storage{.whole = type != NC_FLOAT && type != NC_DOUBLE, .wrap = wraps.contains(type) ? wraps.at(type) : 0};
  if (default_fills.contains(type)) storage.fill = default_fills.at(type);
  unpack_in_place(array, storage);
}

Dataset read_netcdf(const Path& path) { return Reader(path).read(); }

}  // namespace fieldcast::io
