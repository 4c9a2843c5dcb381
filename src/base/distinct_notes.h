#pragma once

#include <set>
#include <vector>

#include "fieldcast/observer.h"

namespace fieldcast {

/// Passes each note on once. With a file for each run or case, the same one would come for each.
class DistinctNotes final : public Observer {
 public:
  explicit DistinctNotes(Observer& observer) : observer_(observer) {}

  void note(const std::string& text) override {
    if (known_.insert(text).second) observer_.note(said_.emplace_back(text));
  }

  [[nodiscard]] const std::vector<std::string>& said() const { return said_; }

 private:
  Observer& observer_;
  std::set<std::string> known_;
  std::vector<std::string> said_;
};

}  // namespace fieldcast
