#include "io/parts.h"

#include <algorithm>

#include "base/memory.h"
#include "base/scratch.h"

namespace fieldcast::io {
namespace {

constexpr double kLargestPart = 1 << 22;  // values
constexpr double kSmallestPart = 1 << 8;

// Whole chunks, as many along the last axes as fit.
std::vector<int64_t> part_shape(const std::vector<int64_t>& shape, std::vector<int64_t> part) {
  const auto most = static_cast<int64_t>(std::clamp(resident_allowance() / 8, kSmallestPart, kLargestPart));
  for (size_t d = 0; d < shape.size(); ++d) part[d] = std::clamp<int64_t>(part[d], 1, shape[d]);
  for (size_t d = shape.size(); d-- > 0;)
    part[d] = std::min(shape[d], part[d] * std::max<int64_t>(1, most / c10::multiply_integers(part)));
  return part;
}

}  // namespace

Tensor read_in_parts(const std::vector<int64_t>& shape, std::vector<int64_t> chunk, at::ScalarType type,
                     const std::string& source, const PartReader& read) {
  Tensor values = roomy_empty(shape, type, "reading " + source);
  if (values.numel() == 0) return values;
  const std::vector<int64_t> step = part_shape(shape, std::move(chunk));
  require_memory(3 * static_cast<double>(c10::multiply_integers(step) * values.element_size()),
                 "reading one chunk of " + source, "save it in smaller chunks");
  std::vector<size_t> starts(shape.size());
  for (bool more = true; more;) {
    Tensor place = values;
    for (int64_t d = 0; d < values.dim(); ++d)
      place = place.slice(d, static_cast<int64_t>(starts[d]), static_cast<int64_t>(starts[d]) + step[d]);
    const Tensor part = place.is_contiguous() ? place : at::empty(place.sizes(), type);
    read(starts, part);
    part.is_same(place) ? release_pages() : copy_in_tiles(place, part);
    more = false;
    for (size_t d = shape.size(); d-- > 0 && !more;) {
      more = static_cast<int64_t>(starts[d] += step[d]) < shape[d];
      if (!more) starts[d] = 0;
    }
  }
  return values;
}

}  // namespace fieldcast::io
