#include "fieldcast/threads.h"

#include <ATen/Parallel.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#ifdef __linux__
#include <malloc.h>
#include <sched.h>
#endif

namespace fieldcast {
namespace {

int allowed_cores() {
  int cores = at::get_num_threads();  // physical cores, or OMP_NUM_THREADS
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
  return cores;
}

}  // namespace

void use_threads(int count) {
  at::set_num_threads(count > 0 ? count : allowed_cores());
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 32 << 20);  // the most that glibc accepts
  mallopt(M_TRIM_THRESHOLD, 1 << 30);
#endif
}

}  // namespace fieldcast
