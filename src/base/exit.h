// What a program needs in order to end at once on a signal, and yet lose nothing and leave no litter.
#pragma once

#include "base/files.h"

namespace fieldcast {

/// While one lives, there is work that is not yet on disk, and that will be soon after `Observer::should_stop`.
class ExitDelay {
 public:
  ExitDelay();
  ExitDelay(const ExitDelay&) = delete;
  ExitDelay& operator=(const ExitDelay&) = delete;
  ~ExitDelay();

  static bool any();
};

/// A file or folder that goes when this does.
class Transient {
 public:
  explicit Transient(Path path);
  Transient(const Transient&) = delete;
  Transient& operator=(const Transient&) = delete;
  ~Transient();

  [[nodiscard]] const Path& path() const { return path_; }

  /// For a process that is about to end without unwinding. Any thread that then makes or drops one waits for ever.
  static void remove_all();

 private:
  Path path_;
};

}  // namespace fieldcast
