#pragma once

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace fieldcast {

/// For after freeing many blocks of a few megabytes. glibc keeps them for the same thread's blocks of that size, so
/// they would count against a memory cap beside all that comes next.
inline void return_freed_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace fieldcast
