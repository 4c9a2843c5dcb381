#pragma once

#include <set>

#include "fieldcast/observer.h"

namespace fieldcast {

/// Passes each note on once. With a file for each run or case, the same one would come for each.
class DistinctNotes final : public Observer {
 public:
  explicit DistinctNotes(Observer& observer) : observer_(observer) {}

  void note(const std::string& text) override {
    if (said_.insert(text).second) observer_.note(text);
  }

 private:
  Observer& observer_;
  std::set<std::string> said_;
};

}  // namespace fieldcast
