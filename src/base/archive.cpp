#include "base/archive.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <ostream>

#include "base/check.h"
#include "base/random.h"

namespace fieldcast {
namespace {

static_assert(std::endian::native == std::endian::little, "safetensors files are little-endian");

struct Type {
  std::string_view name;
  at::ScalarType scalar;
};
constexpr std::array kTypes{Type{"F32", at::kFloat}, Type{"F64", at::kDouble}, Type{"I64", at::kLong},
                            Type{"BOOL", at::kBool}};
constexpr size_t kLengthBytes = sizeof(uint64_t);

std::string checksum(const std::string& metadata, const Tensors& tensors) {
  uint64_t sum = digest(metadata);
  for (const auto& [name, tensor] : tensors) {
    sum = digest(tensor, digest(fmt::format("{}:{}", name, fmt::join(tensor.sizes(), ",")), sum));
  }
  return fmt::format("{:016x}", sum);
}

Tensor read_tensor(const Path& path, const std::string& name, const Json& entry, std::string_view data) {
  const auto* const type = std::ranges::find(kTypes, entry.at("dtype").get<std::string>(), &Type::name);
  const auto shape = entry.at("shape").get<std::vector<int64_t>>();
  const auto [begin, end] = entry.at("data_offsets").get<std::array<uint64_t, 2>>();
  if (end > data.size()) {
    reject("{} is cut off: its tensors need at least {} bytes, and it holds {}", path.string(), end, data.size());
  }
  double elements = 1;
  for (const int64_t size : shape) elements *= size < 0 ? NAN : static_cast<double>(size);
  if (type == kTypes.end() || begin > end ||
      elements * static_cast<double>(at::elementSize(type->scalar)) != static_cast<double>(end - begin)) {
    reject("{} is damaged: the entry of tensor {} does not add up", path.string(), name);
  }
  Tensor tensor = at::empty(shape, type->scalar);
  if (end > begin) std::memcpy(tensor.data_ptr(), &data[begin], end - begin);
  return tensor;
}

}  // namespace

void write_archive(const Path& path, const Archive& archive) {
  const std::string metadata = archive.metadata.dump(-1, ' ', false, Json::error_handler_t::replace);
  Json header = {{"__metadata__", {{"fieldcast", metadata}, {"checksum", checksum(metadata, archive.tensors)}}}};
  size_t offset = 0;
  for (const auto& [name, tensor] : archive.tensors) {
    const auto* const type = std::ranges::find(kTypes, tensor.scalar_type(), &Type::scalar);
    TORCH_CHECK(type != kTypes.end(), "write_archive: tensor ", name, " has the type ", tensor.scalar_type());
    header[name] = {
        {"dtype", type->name}, {"shape", tensor.sizes().vec()}, {"data_offsets", {offset, offset + tensor.nbytes()}}};
    offset += tensor.nbytes();
  }
  std::string text = header.dump();
  text.append((kLengthBytes - text.size() % kLengthBytes) % kLengthBytes, ' ');
  replace_stream(path, [&](std::ostream& stream) {
    stream.write(std::bit_cast<std::array<char, kLengthBytes>>(uint64_t{text.size()}).data(), kLengthBytes) << text;
    for (const auto& [name, tensor] : archive.tensors) {
      const Tensor packed = tensor.cpu().contiguous();
      stream.write(static_cast<const char*>(packed.const_data_ptr()), static_cast<std::streamsize>(packed.nbytes()));
    }
  });
}

Archive read_archive(const Path& path) {
  if (const std::string start = read_bytes(path, kLengthBytes + 1);
      start.size() <= kLengthBytes || start.back() != '{') {
    reject("{} is not a fieldcast model; `fieldcast fit` makes one", path.string());
  }
  const std::string bytes = read_bytes(path);
  uint64_t length = 0;
  std::memcpy(&length, bytes.data(), kLengthBytes);
  const std::string_view rest = std::string_view(bytes).substr(kLengthBytes);
  if (length > rest.size()) {
    reject("{} is cut off: its header needs {} bytes, and it holds {}", path.string(), length, rest.size());
  }
  try {
    const Json header = Json::parse(rest.substr(0, length));
    Archive archive;
    for (const auto& [name, entry] : header.items()) {
      if (name != "__metadata__") archive.tensors[name] = read_tensor(path, name, entry, rest.substr(length));
    }
    const Json& ours = header.at("__metadata__");
    const auto metadata = ours.at("fieldcast").get<std::string>();
    if (ours.at("checksum") != checksum(metadata, archive.tensors)) {
      reject("{} is damaged: its checksum does not match; copy it again from its source", path.string());
    }
    archive.metadata = Json::parse(metadata);
    return archive;
  } catch (const Json::exception& error) {
    reject("{} is damaged, or is not a fieldcast model: {}", path.string(), error.what());
  }
}

}  // namespace fieldcast
