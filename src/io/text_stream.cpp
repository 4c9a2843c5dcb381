#include "io/text_stream.h"

#include <arrow/buffer.h>
#include <arrow/io/compressed.h>
#include <arrow/io/file.h>
#include <arrow/io/transform.h>
#include <arrow/util/compression.h>

#include <cerrno>

#include "base/check.h"
#include "io/zip_archive.h"

// The C library's own. conda-forge's <iconv.h> would redirect them to a further library.
extern "C" {
void* iconv_open(const char* to, const char* from);
size_t iconv(void* converter, char** in, size_t* in_left, char** out, size_t* out_left);
int iconv_close(void* converter);
}

namespace fieldcast::io {
namespace {

using Bytes = std::shared_ptr<arrow::Buffer>;

arrow::io::TransformInputStream::TransformFunc decoder(const std::string& encoding) {
  void* const opened = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<intptr_t>(opened) == -1)
    reject("unknown --encoding '{}'; try a name such as windows-1252, iso-8859-1, utf-16 or gbk", encoding);
  // A block may end inside a character, whose bytes then wait for the next one.
  return [converter = std::shared_ptr<void>(opened, iconv_close), waiting = std::string(),
          encoding](const Bytes& block) mutable -> arrow::Result<Bytes> {
    waiting += std::string_view(*block);
    std::string text(4 * waiting.size(), '\0');
    char* in = waiting.data();
    char* out = text.data();
    size_t in_left = waiting.size();
    size_t out_left = text.size();
    const bool failed = iconv(converter.get(), &in, &in_left, &out, &out_left) == static_cast<size_t>(-1);
    if (failed && (errno != EINVAL || block->size() == 0))
      return arrow::Status::Invalid("it is not ", encoding, " text; check --encoding");
    waiting.erase(0, waiting.size() - in_left);
    text.resize(text.size() - out_left);
    return arrow::Buffer::FromString(std::move(text));
  };
}

class Unzipped final : public arrow::io::InputStream {
 public:
  explicit Unzipped(const TextFile& file) : stream_(ZipArchive(file.path).open(file.member)) {}

  arrow::Status Close() override { return arrow::Status::OK(); }
  [[nodiscard]] bool closed() const override { return false; }
  [[nodiscard]] arrow::Result<int64_t> Tell() const override { return position_; }

  arrow::Result<int64_t> Read(int64_t most, void* to) override {
    const int64_t count = stream_.read(to, most);
    position_ += count;
    return count;
  }
  arrow::Result<Bytes> Read(int64_t most) override {
    std::string bytes(most, '\0');
    bytes.resize(*Read(most, bytes.data()));
    return arrow::Buffer::FromString(std::move(bytes));
  }

 private:
  ZipStream stream_;
  int64_t position_ = 0;
};

std::shared_ptr<arrow::io::InputStream> open_bytes(const TextFile& file) {
  if (!file.member.empty()) return std::make_shared<Unzipped>(file);
  const bool packed = read_bytes(file.path, 2) == "\x1f\x8b";
  const auto stream = read_result(arrow::io::ReadableFile::Open(file.path.string()), file.name());
  if (!packed) return stream;
  return read_result(arrow::io::CompressedInputStream::Make(&gzip(), stream), file.name());
}

}  // namespace

void require_read(const arrow::Status& status, const std::string& source) {
  if (!status.ok()) reject("cannot read {}: {}", source, status.message());
}

arrow::util::Codec& gzip() {
  static const auto codec = arrow::util::Codec::Create(arrow::Compression::GZIP).ValueOrDie();
  return *codec;
}

std::shared_ptr<arrow::io::InputStream> open_text(const TextFile& file) {
  if (file.encoding.empty()) return open_bytes(file);
  return std::make_shared<arrow::io::TransformInputStream>(open_bytes(file), decoder(file.encoding));
}

std::string start_of_text(const TextFile& file, int64_t most) {
  return read_result(open_text(file)->Read(most), file.name())->ToString();
}

}  // namespace fieldcast::io
