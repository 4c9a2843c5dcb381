#include "ops/tiles.h"

#include <ATen/Parallel.h>

namespace fieldcast::ops {
namespace {

constexpr int64_t kTileFloats = 1 << 18;
// Threads share each operation of a backward pass, which pays only on larger tiles.
constexpr int64_t kRecordedTileFloats = 1 << 20;

}  // namespace

Tensor in_tiles(const Tensor& rows, const std::vector<Tensor>& with, int64_t row_size, const TileWork& work) {
  const bool recording = at::GradMode::is_enabled();
  const int64_t height = std::max<int64_t>(1, (recording ? kRecordedTileFloats : kTileFloats) / row_size);
  if (!rows.is_cpu() || rows.size(0) * rows.size(1) <= height) return work(rows, with);

  const int64_t groups = std::max<int64_t>(1, height / rows.size(1));
  const std::vector<Tensor> bands = rows.split(groups);
  std::vector<std::vector<Tensor>> companions(bands.size(), with);
  for (size_t w = 0; w < with.size(); ++w) {
    if (!with[w].defined()) continue;
    const std::vector<Tensor> parts = with[w].split(groups);
    for (size_t b = 0; b < bands.size(); ++b) companions[b][w] = parts[b];
  }
  std::vector<Tensor> tiles;
  for (const Tensor& band : bands) {
    for (const Tensor& tile : band.chunk((rows.size(1) + height - 1) / height, 1)) tiles.push_back(tile);
  }
  const int64_t per_band = std::ssize(tiles) / std::ssize(bands);
  // Recorded in order, so that gradients are summed in one order.
  at::parallel_for(0, std::ssize(tiles), recording ? std::ssize(tiles) : 1, [&](int64_t begin, int64_t end) {
    const at::AutoGradMode mode(recording);
    for (int64_t t = begin; t < end; ++t) tiles[t] = work(tiles[t], companions[t / per_band]).flatten(0, 1);
  });
  return at::cat(tiles).unflatten(0, {rows.size(0), rows.size(1)});
}

}  // namespace fieldcast::ops
