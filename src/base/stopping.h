#pragma once

#include "fieldcast/error.h"
#include "fieldcast/observer.h"

namespace fieldcast {

/// For long work that has nothing to save. Throws `Interrupted`.
inline void stop_if_asked(Observer& observer) {
  if (observer.should_stop()) throw Interrupted("stopped before the end");
}

}  // namespace fieldcast
