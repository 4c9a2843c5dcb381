#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace fieldcast {

/// Where a stage of training stands.
struct Progress {
  std::string stage;
  int64_t step = 0;
  double fraction = 0;  ///< of the stage's budget; 1 in its last report
  double loss = 0;
  std::optional<double> validation;  ///< present when it was measured at this step
};

/// Receives all that the library has to say. The base class ignores it.
class Observer {
 public:
  virtual ~Observer() = default;

  /// Something that was dropped, merged or assumed, or a limit of a result.
  virtual void note(const std::string& /*text*/) {}
  virtual void progress(const Progress& /*progress*/) {}
  /// Asked between training steps. True makes the fit save its checkpoint and throw `Interrupted`.
  virtual bool should_stop() { return false; }
};

}  // namespace fieldcast
