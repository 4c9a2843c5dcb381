#pragma once

#include "base/archive.h"

namespace fieldcast {

/// The state of each stage that a fit has begun, kept in a file apart from the model.
class Checkpoint {
 public:
  /// Keeps nothing.
  Checkpoint() = default;
  /// `identity` is all that decides the fit. With `resume`, reads the file if there is one, and throws `InputError`
  /// naming the difference if that was another fit's.
  Checkpoint(Path path, const Json& identity, bool resume);

  [[nodiscard]] std::optional<Archive> find(const std::string& stage) const;
  /// Throws `std::runtime_error` if it cannot write. The file is then as it was, and a later save makes up for it.
  void save(const std::string& stage, const Archive& state);
  [[nodiscard]] const Path& path() const { return path_; }
  /// Steps taken, over all stages, before this process began.
  [[nodiscard]] int64_t resumed_from() const { return resumed_from_; }

 private:
  Path path_;
  Archive archive_;
  int64_t resumed_from_ = 0;
};

}  // namespace fieldcast
