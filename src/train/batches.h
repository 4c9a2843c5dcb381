#pragma once

#include "base/random.h"

namespace fieldcast {

/// Samples in batches, shuffled anew each epoch. A step's batch depends only on the key and the step's number.
class Batches {
 public:
  Batches(Tensor samples, int64_t size, Random random) : samples_(std::move(samples)), size_(size), random_(random) {}

  [[nodiscard]] int64_t per_epoch() const { return (samples_.size(0) + size_ - 1) / size_; }

  /// An epoch's last batch may be smaller.
  Tensor at_step(int64_t step) {
    if (const int64_t epoch = step / per_epoch(); epoch != epoch_) {
      shuffled_ = samples_.index_select(0, random_[epoch].subset(samples_.size(0), samples_.size(0)));
      epoch_ = epoch;
    }
    const int64_t first = step % per_epoch() * size_;
    return shuffled_.slice(0, first, first + size_);
  }

 private:
  Tensor samples_, shuffled_;
  int64_t size_;
  Random random_;
  int64_t epoch_ = -1;
};

}  // namespace fieldcast
