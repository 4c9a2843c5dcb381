#pragma once

#include <arrow/io/interfaces.h>
#include <arrow/result.h>
#include <arrow/util/type_fwd.h>

#include "base/files.h"

namespace fieldcast::io {

arrow::util::Codec& gzip();

struct TextFile {
  Path path;
  std::string encoding;  ///< empty for UTF-8
  std::string member;    ///< of a zip archive

  /// For messages.
  [[nodiscard]] std::string name() const { return member.empty() ? path.string() : member + " in " + path.string(); }
};

/// A file's bytes, unpacked and turned to UTF-8.
std::shared_ptr<arrow::io::InputStream> open_text(const TextFile& file);

/// The first `most` bytes of the same.
std::string start_of_text(const TextFile& file, int64_t most);

/// Throws `InputError` if Arrow failed to read the file.
void require_read(const arrow::Status& status, const std::string& source);

template <class T>
T read_result(arrow::Result<T> result, const std::string& source) {
  require_read(result.status(), source);
  return *std::move(result);
}

}  // namespace fieldcast::io
