#include "io/zip_archive.h"

#include <zip.h>

#include "base/check.h"

namespace fieldcast::io {
namespace {

constexpr double kMostDeflation = 1032;  // the format's own bound

}  // namespace

bool is_zip(const Path& path) {
  const std::string start = read_bytes(path, 4);
  return start == "PK\x03\x04" || start == "PK\x05\x06";
}

ZipStream::ZipStream(std::shared_ptr<zip> archive, const std::string& member, std::string source)
    : archive_(std::move(archive)), source_(std::move(source)) {
  zip_file_t* const file = zip_fopen(archive_.get(), member.c_str(), 0);
  if (file == nullptr) reject("cannot read {}: {}; unpack it first", source_, zip_strerror(archive_.get()));
  file_.reset(file, zip_fclose);
}

int64_t ZipStream::read(void* to, int64_t most) {
  int64_t total = 0;
  while (total < most) {
    const zip_int64_t count = zip_fread(file_.get(), static_cast<char*>(to) + total, most - total);
    if (count < 0) reject("{} is damaged: {}", source_, zip_file_strerror(file_.get()));
    if (count == 0) break;
    total += count;
  }
  return total;
}

ZipArchive::ZipArchive(const Path& path) : source_(path.string()) {
  zip_t* const opened = zip_open(path.c_str(), ZIP_RDONLY, nullptr);
  if (opened == nullptr) reject("{} is a zip file that is cut off or damaged", source_);
  archive_.reset(opened, zip_discard);
  const auto held = static_cast<double>(std::filesystem::file_size(path));
  double claimed = 0;
  for (zip_int64_t index = 0; index < zip_get_num_entries(opened, 0); ++index) {
    zip_stat_t member;
    if (zip_stat_index(opened, index, 0, &member) != 0) reject("{} is damaged: {}", source_, zip_strerror(opened));
    claimed += static_cast<double>(member.size) / (member.comp_method == ZIP_CM_STORE ? 1 : kMostDeflation);
    if (claimed > held) {
      reject("{} claims {} bytes for {}, more than its own {} can hold; it is damaged", source_, member.size,
             member.name, held);
    }
    const std::string name = Path(member.name).filename();
    if (!name.empty() && !name.starts_with("._") && name != ".DS_Store")
      members_.push_back({member.name, static_cast<int64_t>(member.size)});
  }
}

ZipStream ZipArchive::open(const std::string& member) const {
  return {archive_, member, fmt::format("{} in {}", member, source_)};
}

}  // namespace fieldcast::io
