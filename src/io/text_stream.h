#pragma once

#include <arrow/io/interfaces.h>
#include <arrow/util/type_fwd.h>

#include "base/files.h"

namespace fieldcast::io {

arrow::util::Codec& gzip();

/// A file's bytes, unpacked if it is gzipped, and turned to UTF-8 if `encoding` is not empty.
std::shared_ptr<arrow::io::InputStream> open_text(const Path& path, const std::string& encoding);

/// The first `most` bytes of the same.
std::string start_of_text(const Path& path, const std::string& encoding, int64_t most);

/// Throws `InputError` if Arrow failed to read the file.
void require_read(const arrow::Status& status, const Path& path);

}  // namespace fieldcast::io
