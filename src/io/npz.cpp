#include <zip.h>

#include <deque>
#include <memory>

#include "base/memory.h"
#include "io/formats.h"
#include "io/zip_archive.h"

namespace fieldcast::io {
namespace {

using Zip = std::unique_ptr<zip_t, decltype(&zip_discard)>;

std::string read_member(const ZipArchive& archive, const ZipArchive::Member& member, const std::string& source) {
  require_memory(3 * static_cast<double>(member.size), "reading " + source, "split it");
  // Asking for a byte more reaches the end, where the checksum is compared.
  std::string bytes(member.size + 1, '\0');
  if (archive.open(member.name).read(bytes.data(), std::ssize(bytes)) != member.size)
    reject("{} is damaged: it does not have the {} bytes that it claims", source, member.size);
  bytes.pop_back();
  return bytes;
}

}  // namespace

Dataset read_npz(const Path& path) {
  const ZipArchive archive(path);
  Dataset dataset{path.string(), {}};
  for (const ZipArchive::Member& member : archive.members()) {
    const Path name = member.name;
    if (name.extension() != ".npy") {
      reject(
          "{} is a zip file that holds {}, not NumPy arrays or tables; unpack it (a Zarr store converts with xarray's "
          "to_netcdf)",
          path.string(), name.string());
    }
    const std::string source = fmt::format("{} in {}", name.stem().string(), path.string());
    Array array = parse_npy(read_member(archive, member, source), name.stem().string(), source);
    if (array.values.defined()) dataset.arrays.push_back(std::move(array));
  }
  return dataset;
}

void write_npz(const Path& path, const Dataset& dataset) {
  Zip zip(zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr), zip_discard);
  const auto require = [&](bool fine) {
    if (!fine)
      throw std::runtime_error(
          fmt::format("cannot write {}: {}", path.string(), zip ? zip_strerror(zip.get()) : "it does not open"));
  };
  require(zip != nullptr);
  std::deque<std::string> members;  // the library reads them only when it closes
  for (const Array& array : dataset.arrays) {
    const std::string& bytes = members.emplace_back(to_npy(array.values));
    const zip_int64_t index =
        zip_file_add(zip.get(), (array.name + ".npy").c_str(),
                     zip_source_buffer(zip.get(), bytes.data(), bytes.size(), 0), ZIP_FL_ENC_UTF_8);
    require(index >= 0 && zip_set_file_compression(zip.get(), index, ZIP_CM_STORE, 0) == 0);
  }
  require(zip_close(zip.get()) == 0);
  std::ignore = zip.release();  // closing freed it
}

}  // namespace fieldcast::io
