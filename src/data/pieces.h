// Going through a `BlockedDataset`.
#pragma once

#include "base/tensors.h"
#include "fieldcast/blocks.h"

namespace fieldcast {

/// The values of an array that is still to come.
inline Tensor pending(at::IntArrayRef sizes, at::ScalarType type) {
  return at::empty(sizes, at::dtype(type).device(at::kMeta));
}

/// 0 to `count`, in ranges of `size` but for the last.
std::vector<IndexRange> ranges_of(int64_t count, int64_t size);

inline Tensor rows_in(const Tensor& table, IndexRange range) { return table.slice(0, range.first, range.stop); }

/// The places of `domain` in a range, as a plain list.
Domain points_in(const Domain& domain, IndexRange range);

/// The two corners of its box. They show which axes vary, as a block of the places may not.
Domain corners_of(const Domain& domain);

/// A rectangular part of an array.
struct Slab {
  std::vector<size_t> starts, counts;
  IndexRange entries;  ///< the same part, counted in row-major order

  [[nodiscard]] Tensor of(const Tensor& whole) const;
};

/// The few slabs that make up a range of an array's entries, in their order.
std::vector<Slab> slabs_of(at::IntArrayRef shape, IndexRange entries);
/// Slabs of at most `most` entries that make up the whole array.
std::vector<Slab> slabs_of(at::IntArrayRef shape, int64_t most);

/// Computes all the pieces. `use` gets the index of an array in the outline, and consecutive entries of it from
/// `first`.
using EntriesUse = std::function<void(size_t array, int64_t first, const Tensor& entries)>;
void for_each_piece(const BlockedDataset& blocked, const EntriesUse& use);

/// Computes all the pieces, and hands out the data set a few whole items at a time. Large items wait in scratch.
void for_each_section(const BlockedDataset& blocked, const std::function<void(const Dataset&)>& use);

}  // namespace fieldcast
