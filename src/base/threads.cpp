#include "fieldcast/threads.h"

#include <ATen/Parallel.h>
#include <c10/core/thread_pool.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#ifdef __linux__
#include <malloc.h>
#include <sched.h>
#endif

#include "base/ranks.h"

namespace fieldcast {
namespace {

int allowed_cores() {
  int cores = at::get_num_threads();  // physical cores, or OMP_NUM_THREADS
  // Under a launcher MKL assumes a rank on every core, and so one thread.
  const bool divides = ranks::count() > 1 && std::getenv("OMP_NUM_THREADS") == nullptr;
  if (divides) cores = static_cast<int>(c10::TaskThreadPoolBase::defaultNumThreads());
#ifdef __linux__
  if (cpu_set_t set; sched_getaffinity(0, sizeof(set), &set) == 0) cores = std::min(cores, CPU_COUNT(&set));
  double quota = 0;
  double period = 0;
  if (!(std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period)) {
    std::ifstream("/sys/fs/cgroup/cpu/cpu.cfs_quota_us") >> quota;
    std::ifstream("/sys/fs/cgroup/cpu/cpu.cfs_period_us") >> period;
  }
  if (quota > 0 && period > 0) cores = std::min(cores, static_cast<int>(std::ceil(quota / period)));
#endif
  return divides ? std::max(1, cores / ranks::place().crowding) : cores;
}

}  // namespace

void use_threads(int count) {
  // Rounding depends on the threads, and ranks must prepare a fit alike.
  const Tensor counts = at::zeros({ranks::count()}, at::kFloat);
  counts[ranks::own()] = count > 0 ? count : allowed_cores();
  ranks::sum(counts);
  at::set_num_threads(counts.min().item<int>());
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 32 << 20);  // the most that glibc accepts
  mallopt(M_TRIM_THRESHOLD, 1 << 30);
#endif
}

}  // namespace fieldcast
