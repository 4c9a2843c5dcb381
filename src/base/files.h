#pragma once

#include <filesystem>
#include <functional>
#include <limits>
#include <string>

namespace fieldcast {

using Path = std::filesystem::path;

/// The first `most` bytes of a file. Throws `InputError` when it cannot be read.
std::string read_bytes(const Path& path, size_t most = std::numeric_limits<size_t>::max());

/// Throws `InputError` unless a file can be put at `path`. Leaves nothing behind.
void require_writable(const Path& path);

/// Has `write` fill a temporary file, then moves it to `path`, so that a failure leaves `path` as it was.
void replace_file(const Path& path, const std::function<void(const Path&)>& write);
/// The same for a writer that needs only a stream.
void replace_stream(const Path& path, const std::function<void(std::ostream&)>& write);

}  // namespace fieldcast
