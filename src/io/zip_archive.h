#pragma once

#include <memory>
#include <vector>

#include "base/files.h"

struct zip;
struct zip_file;

namespace fieldcast::io {

bool is_zip(const Path& path);

/// One file of an archive, open for reading.
class ZipStream {
 public:
  ZipStream(std::shared_ptr<zip> archive, const std::string& member, std::string source);

  /// Fewer than `most` only at the end. Throws `InputError` for damage, which a checksum shows there at the latest.
  int64_t read(void* to, int64_t most);

 private:
  std::shared_ptr<zip> archive_;
  std::shared_ptr<zip_file> file_;
  std::string source_;
};

class ZipArchive {
 public:
  struct Member {
    std::string name;
    int64_t size = 0;
  };

  /// Throws `InputError` if it is damaged, or claims more than it can hold.
  explicit ZipArchive(const Path& path);

  /// Without folders, and the hidden files that macOS adds.
  [[nodiscard]] const std::vector<Member>& members() const { return members_; }
  [[nodiscard]] ZipStream open(const std::string& member) const;

 private:
  std::string source_;
  std::shared_ptr<zip> archive_;
  std::vector<Member> members_;
};

}  // namespace fieldcast::io
