#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>

#include "base/check.h"
#include "base/text.h"
#include "io/formats.h"
#include "io/parts.h"

namespace fieldcast::io {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";

// The text between `open` and `close` that follows a key of the header's Python dictionary.
std::optional<std::string> entry(std::string_view header, std::string_view key, char open, char close) {
  const size_t colon = header.find(':', header.find(key));
  if (colon == std::string_view::npos) return std::nullopt;
  const std::string_view rest = trimmed(header.substr(colon + 1));
  const size_t end = rest.find(close, 1);
  if (!rest.starts_with(open) || end == std::string_view::npos) return std::nullopt;
  return std::string(rest.substr(1, end - 1));
}

std::vector<int64_t> parse_shape(std::string_view header, const std::string& source) {
  std::vector<int64_t> shape;
  for (const std::string& piece : split(entry(header, "shape", '(', ')').value_or("?"), ',')) {
    if (piece.empty()) continue;
    const double size = parse_number(piece).value_or(-1);
    if (size < 0 || size > 1e12 || size != std::floor(size) || shape.size() == 16)
      reject("{} has a damaged header: its shape cannot be read", source);
    shape.push_back(std::llround(size));
  }
  return shape;
}

// NumPy's datetime64 and timedelta64, such as M8[ns], as CF time units.
std::string time_units(const std::string& type, const std::string& source) {
  static const std::map<std::string, std::string> names{
      {"[Y]", "years"},         {"[M]", "months"},        {"[D]", "days"},
      {"[h]", "hours"},         {"[m]", "minutes"},       {"[s]", "seconds"},
      {"[ms]", "milliseconds"}, {"[us]", "microseconds"}, {"[ns]", "nanoseconds"}};
  const auto name = names.find(type.substr(2));
  if (name == names.end()) reject("{} holds times of the type {}; convert them to datetime64[s]", source, type);
  return type[0] == 'M' ? name->second + " since 1970-01-01" : name->second;
}

}  // namespace

Array parse_npy(std::string_view bytes, const std::string& name, const std::string& source) {
  constexpr size_t kLengthAt = kMagic.size() + 2;
  if (bytes.size() < kLengthAt + 4 || !bytes.starts_with(kMagic))
    reject("{} is not a NumPy array, or is cut off", source);
  const size_t header_at = kLengthAt + (bytes[kMagic.size()] == 1 ? 2 : 4);
  uint32_t length = 0;
  std::memcpy(&length, &bytes[kLengthAt], header_at - kLengthAt);
  if (length > bytes.size() - header_at) reject("{} is cut off inside its header", source);
  const std::string_view header = bytes.substr(header_at, length);
  const std::string_view data = bytes.substr(header_at + length);

  static const std::map<std::string, at::ScalarType> types{
      {"f2", at::kHalf},   {"f4", at::kFloat}, {"f8", at::kDouble}, {"i1", at::kChar},   {"i2", at::kShort},
      {"i4", at::kInt},    {"i8", at::kLong},  {"u1", at::kByte},   {"u2", at::kUInt16}, {"u4", at::kUInt32},
      {"u8", at::kUInt64}, {"b1", at::kByte},  {"M8", at::kLong},   {"m8", at::kLong}};
  std::vector<int64_t> shape = parse_shape(header, source);
  const std::string described = entry(header, "descr", '\'', '\'').value_or("|V");
  const std::string type = described.empty() ? "" : described.substr(1);
  Array array{name, {}, {}};
  if (type.find_first_of("USV") == 0) return array;
  if (type.starts_with('O')) reject("{} holds pickled objects, which are never loaded; save plain numbers", source);
  if (type.starts_with('c'))
    reject("{} holds complex numbers; save the real and imaginary parts as two arrays", source);
  const auto known = types.find(type.substr(0, type.find('[')));
  if (known == types.end())
    reject("{} holds numbers of the type {}; save them as float32 or float64", source, described);

  const auto width = static_cast<int64_t>(at::elementSize(known->second));
  auto needed = static_cast<double>(width);
  for (const int64_t size : shape) needed *= static_cast<double>(size);
  if (needed == 0) reject("{} is empty: its shape is ({})", source, fmt::join(shape, ", "));
  if (needed > static_cast<double>(data.size())) {
    reject("{} is cut off: the shape ({}) needs {:.0f} bytes, and it holds {}", source, fmt::join(shape, ", "), needed,
           data.size());
  }
  const bool timed = type[0] == 'M' || type[0] == 'm';
  if (timed) array.attributes["units"] = time_units(type, source);
  const auto read_part = [&](const std::vector<size_t>& starts, const Tensor& part) {
    const Tensor raw = at::empty({part.numel(), width}, at::kByte);
    std::memcpy(raw.data_ptr(), &data[starts[0] * width], raw.nbytes());
    const Tensor stored = (described[0] == '>' ? raw.flip(1) : raw).view(known->second).flatten();
    part.copy_(stored);
    if (timed) part.masked_fill_(stored == INT64_MIN, NAN);
  };
  const Tensor values = read_in_parts({std::llround(needed) / width}, {1},
                                      width <= 2 || type == "f4" ? at::kFloat : at::kDouble, source, read_part);
  const bool column_major = entry(header, "fortran_order", 'T', 'e').has_value();
  if (column_major) std::ranges::reverse(shape);
  array.values = column_major ? values.view(shape).numpy_T() : values.view(shape);
  return array;
}

std::string to_npy(const Tensor& values) {
  const Tensor packed = values.contiguous();
  std::string header = fmt::format("{{'descr': '<{}{}', 'fortran_order': False, 'shape': ({}{}), }}",
                                   packed.is_floating_point() ? 'f' : 'i', packed.element_size(),
                                   fmt::join(packed.sizes(), ", "), packed.dim() == 1 ? "," : "");
  header.append(63 - (kMagic.size() + 4 + header.size()) % 64, ' ').push_back('\n');
  std::string bytes = fmt::format("{}{:c}{:c}{:c}{:c}{}", kMagic, 1, 0, static_cast<char>(header.size() % 256),
                                  static_cast<char>(header.size() / 256), header);
  return bytes.append(static_cast<const char*>(packed.const_data_ptr()), packed.nbytes());
}

}  // namespace fieldcast::io
