#pragma once

#include <ATen/Parallel.h>
#include <omp.h>

namespace fieldcast {

/// While it lives, the calling thread works alone. No other thread's count changes.
class OneThread {
 public:
  OneThread() {
    at::internal::lazy_init_num_threads();  // LibTorch sets a thread's count on first use, which must not be later
    omp_set_num_threads(1);
  }
  ~OneThread() { omp_set_num_threads(before_); }
  OneThread(const OneThread&) = delete;
  OneThread& operator=(const OneThread&) = delete;

 private:
  int before_ = omp_get_max_threads();
};

}  // namespace fieldcast
