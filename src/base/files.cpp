#include "base/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "base/check.h"
#include "base/exit.h"

namespace fieldcast {
namespace {

constexpr size_t kProbeBytes = 1 << 20;

std::string last_error() { return std::generic_category().message(errno); }

// A file beside the destination, so that renaming it is atomic.
Path temporary_for(const Path& destination) {
  if (std::error_code absent; std::filesystem::exists(destination, absent)) {
    if (!std::filesystem::is_regular_file(destination))
      reject("cannot write {}: it is a folder or a device; name a file", destination.string());
    // Renaming would replace even a file that its owner has protected.
    if (access(destination.c_str(), W_OK) != 0)
      reject("cannot write {}: {}; choose another name", destination.string(), last_error());
  }
  return fmt::format("{}.{}.part", destination.string(), getpid());
}

void create(const Path& temporary, const Path& destination, std::string_view content) {
  std::ofstream stream(temporary);
  if (!(stream << content << std::flush))
    reject("cannot write {}: {}; choose another place", destination.string(), last_error());
}

// Without this, a crash soon after the rename can leave an empty file in place of the old one.
void flush_to_disk(const Path& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const bool failed = file < 0 || fsync(file) != 0;
  const int cause = errno;
  if (file >= 0) close(file);
  if (failed) throw std::system_error(cause, std::generic_category(), "cannot write " + path.string());
}

}  // namespace

std::string read_bytes(const Path& path, size_t most) {
  std::error_code error;
  const size_t size = std::filesystem::file_size(path, error);
  if (error) reject("cannot read {}: {}", path.string(), error.message());
  std::string bytes(std::min(size, most), '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    reject("cannot read {}: {}", path.string(), last_error());
  }
  return bytes;
}

void require_writable(const Path& path) {
  const Transient probe(temporary_for(path));
  create(probe.path(), path, "?");  // a full disk still takes an empty file
}

void replace_file(const Path& path, const std::function<void(const Path&)>& write) {
  const Transient temporary(temporary_for(path));
  create(temporary.path(), path, "");
  try {
    write(temporary.path());
    flush_to_disk(temporary.path());
  } catch (const InputError&) {
    throw;
  } catch (const Interrupted&) {
    throw;
  } catch (const std::runtime_error& error) {
    // HDF5 does not say that the disk is full.
    if (!(std::ofstream(temporary.path(), std::ios::app) << std::string(kProbeBytes, ' ') << std::flush))
      throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
    // The user knows nothing of the temporary name.
    std::string message = error.what();
    const size_t found = message.find(temporary.path().string());
    if (found == std::string::npos) throw;
    throw std::runtime_error(message.replace(found, temporary.path().string().size(), path.string()));
  }
  std::filesystem::rename(temporary.path(), path);
}

void replace_stream(const Path& path, const std::function<void(std::ostream&)>& write) {
  replace_file(path, [&](const Path& temporary) {
    std::ofstream stream(temporary, std::ios::binary);
    write(stream);
    stream.close();
    if (!stream) throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
  });
}

}  // namespace fieldcast
