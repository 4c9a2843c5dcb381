// Room for arrays of many rows. Filling fresh memory costs a fault for each page, which for a large table takes as long
// as the work on it; with huge pages there are 512 times fewer.
#pragma once

#include <sys/mman.h>

#include <memory>
#include <vector>

#include "base/tensors.h"

namespace fieldcast {

/// Only advice, which a system may ignore.
inline void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr size_t kHugePage = 1 << 21;
  if (std::align(kHugePage, kHugePage, start, bytes) != nullptr)
    madvise(start, bytes - bytes % kHugePage, MADV_HUGEPAGE);
#endif
}

template <class T>
void reserve_rows(std::vector<T>& column, size_t rows) {
  column.reserve(rows);
  prefer_huge_pages(column.data(), rows * sizeof(T));
}

inline Tensor empty_rows(int64_t rows, at::ScalarType type) {
  Tensor column = at::empty(rows, type);
  prefer_huge_pages(column.data_ptr(), column.nbytes());
  return column;
}

}  // namespace fieldcast
