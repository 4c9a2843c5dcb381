#include "jobs/dynamics/anomalies.h"

#include <algorithm>

#include "base/ranks.h"
#include "base/scratch.h"
#include "baselines/kriging.h"

namespace fieldcast::dynamics {
namespace {

// A product with fewer rows spends its time fetching the modes.
constexpr int64_t kFewestRowsInProduct = 16;
constexpr int64_t kCodesAtOnce = 1 << 15;

}  // namespace

Tensor empty_codes(at::IntArrayRef sizes) { return roomy_empty(sizes, at::kFloat, "the codes of all the frames"); }

Tensor scaled_codes(const Tensor& codes, const Tensor& factors) {
  Tensor scaled = empty_codes(codes.sizes());
  for (int64_t k = 0; k < codes.size(0); ++k) {
    for (int64_t first = 0; first < codes.size(1); first += kCodesAtOnce) {
      const auto part = [&](const Tensor& table) { return table[k].slice(0, first, first + kCodesAtOnce); };
      copy_in_tiles(part(scaled), part(codes) * factors);
    }
  }
  return scaled;
}

Tensor as_rows(const Tensor& anomalies, const Climatology& climatology) {
  const Tensor never = climatology.coefficients[0].isnan();
  return (count_true(never) > 0 ? anomalies.masked_fill(never, 0) : anomalies).flatten(1);
}

Anomalies Anomalies::sampled_on(c10::Device device) const {
  Anomalies there = *this;
  if (device.is_cpu()) return there;
  there.resident_ =
      at::empty({frames_.count(), frames_.points(), frames_.variables()}, at::dtype(at::kFloat).device(device));
  for (const Tensor& block : in_blocks(at::arange(frames_.count()), frames_.frame_size())) {
    there.resident_.index_copy_(0, block.to(device), read(block).to(device));
  }
  return there;
}

Tensor Anomalies::rows(const Tensor& chosen) const { return as_rows(read(chosen), climatology_); }

Components Anomalies::components(const Tensor& chosen, int64_t rank, const Random& random,
                                 const std::vector<Tensor>& shifts) const {
  std::vector<Tensor> blocks = in_blocks(chosen, frames_.frame_size(), kFewestRowsInProduct);
  if (!shifts.empty()) {
    // Few frames are seen more than once, so that every shift has its share.
    const int64_t fewest = std::clamp<int64_t>((1 << 26) / frames_.frame_size(), 2 * std::ssize(shifts), 2048);
    const Tensor shuffled = chosen.index_select(0, random["order"].subset(chosen.size(0), chosen.size(0)));
    const int64_t rounds = (std::ssize(blocks) + std::ssize(shifts) - 1) / std::ssize(shifts);
    blocks = shuffled.repeat((fewest + chosen.size(0) - 1) / chosen.size(0)).tensor_split(rounds * std::ssize(shifts));
  }
  // The passes reread what does not fit in this many values.
  constexpr int64_t kKeptValues = 1 << 26;
  std::vector<Tensor> kept(blocks.size());
  const auto read_block = [&](int64_t b) {
    if (kept[b].defined()) return kept[b];
    Tensor block = shifts.empty() ? rows(blocks[b]) : mapped(shifts[b % shifts.size()], read(blocks[b])).flatten(1);
    if ((b + 1) * block.numel() <= kKeptValues) kept[b] = block;
    return block;
  };
  return Components::fit(std::ssize(blocks), read_block, rank, random["start"]);
}

Tensor Anomalies::codes(const Components& basis, const Tensor& chosen) const {
  Tensor table = empty_codes({frames_.count(), basis.rank()});
  copy_in_tiles(table, at::scalar_tensor(NAN, at::kFloat).expand_as(table));
  const std::vector<Tensor> blocks = in_blocks(chosen, frames_.frame_size(), kFewestRowsInProduct);
  ranks::in_turns(
      std::ssize(blocks), [&](int64_t b) { return basis.encode(rows(blocks[b])); },
      [&](int64_t b, const Tensor& codes) { table.index_copy_(0, blocks[b], codes); });
  return table;
}

}  // namespace fieldcast::dynamics
