#pragma once

#include <ATen/Parallel.h>

#include <vector>

namespace fieldcast {

/// `make(0)` to `make(count - 1)`. Threads take whole items, which beats sharing each of many small operations.
template <class Item, class Make>
std::vector<Item> made_in_parallel(int64_t count, const Make& make) {
  std::vector<Item> items(count);
  const auto make_some = [&](int64_t begin, int64_t end) {
    for (int64_t index = begin; index < end; ++index) items[index] = make(index);
  };
  if (count < at::get_num_threads()) {
    make_some(0, count);  // outside any parallel region, so that its operations may use the threads
  } else {
    at::parallel_for(0, count, 1, make_some);
  }
  return items;
}

}  // namespace fieldcast
