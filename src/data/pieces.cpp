#include "data/pieces.h"

#include <algorithm>

#include "base/memory.h"
#include "base/scratch.h"
#include "base/stopping.h"

namespace fieldcast {
namespace {

bool is_pending(const Array& array) { return array.values.is_meta(); }

void hand_out(const BlockedDataset& blocked, IndexRange items, IndexRange points, const Piece& piece,
              const EntriesUse& use) {
  auto values = piece.values.begin();
  for (size_t a = 0; a < blocked.outline.arrays.size(); ++a) {
    const Array& array = blocked.outline.arrays[a];
    if (!is_pending(array)) continue;
    const Tensor rows = (values++)->to(array.values.scalar_type()).reshape({-1, points.size()}).contiguous();
    const int64_t first = items.first * (array.values.numel() / blocked.items) + points.first;
    if (points.size() == blocked.points) {
      use(a, first, rows.flatten());
      continue;
    }
    for (int64_t row = 0; row < rows.size(0); ++row) use(a, first + row * blocked.points, rows[row]);
  }
}

void compute(const BlockedDataset& blocked, IndexRange items, const EntriesUse& use) {
  const Section section = blocked.section(items);
  Tensor sums;
  for (const IndexRange points : ranges_of(blocked.points, blocked.points_at_once)) {
    if (blocked.observer != nullptr) stop_if_asked(*blocked.observer);
    const Piece piece = section.piece(points);
    sums = sums.defined() ? sums + piece.sums : piece.sums;
    hand_out(blocked, items, points, piece, use);
  }
  if (section.settle) section.settle(sums);
  if (items.stop == blocked.items && blocked.conclude) blocked.conclude();
}

void put(const Tensor& values, int64_t first, const Tensor& entries) {
  copy_in_tiles(values.view(-1).narrow(0, first, entries.size(0)), entries);
}

}  // namespace

std::vector<IndexRange> ranges_of(int64_t count, int64_t size) {
  TORCH_CHECK(size > 0, "ranges_of: needs a size above 0, not ", size);
  std::vector<IndexRange> ranges;
  for (int64_t first = 0; first < count; first += size) ranges.push_back({first, std::min(first + size, count)});
  return ranges;
}

Domain points_in(const Domain& domain, IndexRange range) {
  return {domain.axes, rows_in(domain.points, range), {{"point", range.size()}}};
}

Domain corners_of(const Domain& domain) {
  return {domain.axes, at::stack({domain.points.amin(0), domain.points.amax(0)}), {{"point", 2}}};
}

Tensor Slab::of(const Tensor& whole) const {
  Tensor part = whole;
  for (int64_t d = 0; d < whole.dim(); ++d)
    part = part.narrow(d, static_cast<int64_t>(starts[d]), static_cast<int64_t>(counts[d]));
  return part;
}

std::vector<Slab> slabs_of(at::IntArrayRef shape, IndexRange entries) {
  std::vector<Slab> slabs;
  for (int64_t first = entries.first; first < entries.stop; first = slabs.back().entries.stop) {
    Slab slab;
    int64_t size = 1;
    // It is whole along the last axes, then as long as fits along one more, and has one entry along the others.
    for (size_t d = shape.size(); d-- > 0;) {
      const int64_t stride = c10::multiply_integers(shape.slice(d + 1));
      const int64_t start = first / stride % shape[d];
      const int64_t count = size == stride ? std::min(shape[d] - start, (entries.stop - first) / stride) : 1;
      slab.starts.insert(slab.starts.begin(), start);
      slab.counts.insert(slab.counts.begin(), count);
      size *= count;
    }
    slab.entries = {first, first + size};
    slabs.push_back(slab);
  }
  return slabs;
}

std::vector<Slab> slabs_of(at::IntArrayRef shape, int64_t most) {
  std::vector<Slab> slabs;
  for (const IndexRange entries : ranges_of(c10::multiply_integers(shape), most))
    std::ranges::move(slabs_of(shape, entries), std::back_inserter(slabs));
  return slabs;
}

void for_each_piece(const BlockedDataset& blocked, const EntriesUse& use) {
  for (const IndexRange items : ranges_of(blocked.items, blocked.items_at_once)) compute(blocked, items, use);
}

void for_each_section(const BlockedDataset& blocked, const std::function<void(const Dataset&)>& use) {
  const std::vector<Array>& arrays = blocked.outline.arrays;
  const auto first_pending = std::ranges::find_if(arrays, is_pending);
  if (first_pending == arrays.end()) return use(blocked.outline);
  const std::string& item = first_pending->dimensions[0];
  for (const IndexRange items : ranges_of(blocked.items, blocked.items_at_once)) {
    Dataset part = blocked.outline;
    for (Array& array : part.arrays) {
      const int64_t axis = std::ranges::find(array.dimensions, item) - array.dimensions.begin();
      if (axis < array.values.dim()) array.values = array.values.narrow(axis, items.first, items.size());
      if (!is_pending(array)) continue;
      array.values = blocked.points > blocked.points_at_once
                         ? scratch_empty(array.values.sizes(), array.values.scalar_type(), blocked.outline.source)
                         : at::empty(array.values.sizes(), array.values.scalar_type());
    }
    compute(blocked, items, [&](size_t a, int64_t first, const Tensor& entries) {
      put(part.arrays[a].values, first - items.first * (arrays[a].values.numel() / blocked.items), entries);
    });
    use(part);
  }
}

Dataset gathered(const BlockedDataset& blocked) {
  Dataset whole = blocked.outline;
  double bytes = 0;
  for (const Array& array : whole.arrays) bytes += is_pending(array) ? static_cast<double>(array.values.nbytes()) : 0;
  require_memory(bytes, "holding all of " + whole.source, "ask for less, or write it to a .nc or .csv file");
  for (Array& array : whole.arrays) {
    if (is_pending(array)) array.values = at::empty(array.values.sizes(), array.values.scalar_type());
  }
  for_each_piece(blocked,
                 [&](size_t a, int64_t first, const Tensor& entries) { put(whole.arrays[a].values, first, entries); });
  return whole;
}

}  // namespace fieldcast
