#include "base/exit.h"

#include <atomic>
#include <mutex>
#include <set>

namespace fieldcast {
namespace {

std::atomic<int> delays = 0;
std::mutex transients_mutex;
std::set<const Path*> transients;

void discard(const Path& path) {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

}  // namespace

ExitDelay::ExitDelay() { ++delays; }
ExitDelay::~ExitDelay() { --delays; }
bool ExitDelay::any() { return delays > 0; }

Transient::Transient(Path path) : path_(std::move(path)) {
  const std::scoped_lock lock(transients_mutex);
  transients.insert(&path_);
}

Transient::~Transient() {
  const std::scoped_lock lock(transients_mutex);
  discard(path_);
  transients.erase(&path_);
}

void Transient::remove_all() {
  transients_mutex.lock();
  for (const Path* const path : transients) discard(*path);
}

}  // namespace fieldcast
