#include "base/archive.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <fstream>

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
constexpr uint64_t kMostHeaderBytes = 100'000'000;  // the format's own bound
constexpr int kDeepestNesting = 64;
constexpr size_t kMostDimensions = 8;
constexpr std::string_view kRemedy = "copy it again from its source, or fit anew";

std::string checksum(const std::string& metadata, const Tensors& tensors) {
  uint64_t sum = digest(metadata);
  for (const auto& [name, tensor] : tensors) {
    sum = digest(tensor, digest(fmt::format("{}:{}", name, fmt::join(tensor.sizes(), ",")), sum));
  }
  return fmt::format("{:016x}", sum);
}

// No size that the file states is trusted further than the file's own length bears it out.
class Reader {
 public:
  explicit Reader(const Path& path) : path_(path) {
    const std::string start = read_bytes(path, kLengthBytes + 1);
    if (start.size() <= kLengthBytes || start.back() != '{')
      reject("{} is not a fieldcast model; `fieldcast fit` makes one", path.string());
    uint64_t length = 0;
    std::memcpy(&length, start.data(), kLengthBytes);
    // One stream serves all, because a fit may replace the file meanwhile.
    stream_.open(path, std::ios::binary | std::ios::ate);
    const auto rest = static_cast<uint64_t>(std::max<int64_t>(stream_.tellg(), kLengthBytes)) - kLengthBytes;
    if (length > rest)
      reject("{} is cut off: its header needs {} bytes, and it holds {}; {}", path.string(), length, rest, kRemedy);
    if (length > kMostHeaderBytes) damaged("its header is too long");
    std::string text(length, '\0');
    read(kLengthBytes, text.data(), length);
    header_ = parsed(text);
    data_start_ = kLengthBytes + length;
    data_bytes_ = rest - length;
  }

  [[nodiscard]] Json metadata() const {
    Json metadata = parsed(metadata_text());
    if (!metadata.is_object()) damaged("its description is no JSON object");
    return metadata;
  }

  Tensors tensors() {
    Tensors tensors;
    for (const auto& [name, entry] : header_.items()) {
      if (name != "__metadata__") tensors[name] = tensor(name, entry);
    }
    if (used_ != data_bytes_) damaged("it has bytes that belong to no tensor");
    if (header_.at("__metadata__").at("checksum") != checksum(metadata_text(), tensors))
      damaged("its checksum does not match");
    return tensors;
  }

 private:
  [[noreturn]] void damaged(const std::string& how) const {
    reject("{} is damaged: {}; {}", path_.string(), how, kRemedy);
  }

  [[nodiscard]] std::string metadata_text() const { return header_.at("__metadata__").at("fieldcast"); }

  // Copying and printing JSON recurse, so its depth is bounded.
  [[nodiscard]] Json parsed(const std::string& text) const {
    return Json::parse(text, [&](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
      if (depth > kDeepestNesting) damaged("its header nests too deeply");
      return true;
    });
  }

  void read(uint64_t from, void* to, uint64_t bytes) {
    if (!stream_.seekg(static_cast<std::streamoff>(from))
             .read(static_cast<char*>(to), static_cast<std::streamsize>(bytes)))
      reject("cannot read {} to its end; {}", path_.string(), kRemedy);
  }

  Tensor tensor(const std::string& name, const Json& entry) {
    const auto* const type = std::ranges::find(kTypes, entry.at("dtype").get<std::string>(), &Type::name);
    const auto shape = entry.at("shape").get<std::vector<int64_t>>();
    const auto [begin, end] = entry.at("data_offsets").get<std::array<uint64_t, 2>>();
    if (end > data_bytes_) {
      reject("{} is cut off: its tensors need at least {} bytes, and it holds {}; {}", path_.string(), end, data_bytes_,
             kRemedy);
    }
    double elements = 1;
    double extent = 1;  // an empty tensor's other sizes still make its strides
    for (const int64_t size : shape) {
      elements *= size < 0 ? NAN : static_cast<double>(size);
      extent *= std::max(static_cast<double>(size), 1.);
    }
    if (type == kTypes.end() || begin > end || end - begin > data_bytes_ - used_ || shape.size() > kMostDimensions ||
        extent > 0x1p48 ||
        elements * static_cast<double>(at::elementSize(type->scalar)) != static_cast<double>(end - begin)) {
      damaged(fmt::format("the entry of tensor {} does not add up", name));
    }
    used_ += end - begin;
    Tensor tensor = at::empty(shape, type->scalar);
    if (end == begin) return tensor;
    read(data_start_ + begin, tensor.data_ptr(), end - begin);
    if (type->scalar == at::kBool && count_true(tensor.view(at::kByte) > 1) > 0)
      damaged(fmt::format("tensor {} holds flags that are neither 0 nor 1", name));
    return tensor;
  }

  const Path& path_;
  std::ifstream stream_;
  Json header_;
  uint64_t data_start_ = 0, data_bytes_ = 0, used_ = 0;
};

auto read_with(const Path& path, const auto& take) {
  try {
    Reader reader(path);
    return take(reader);
  } catch (const Json::exception& error) {
    reject("{} is damaged, or is not a fieldcast model ({}); {}", path.string(), error.what(), kRemedy);
  }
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
  return read_with(path, [](Reader& reader) {
    Tensors tensors = reader.tensors();
    return Archive{reader.metadata(), std::move(tensors)};
  });
}

Json read_metadata(const Path& path) {
  return read_with(path, [](const Reader& reader) { return reader.metadata(); });
}

}  // namespace fieldcast
