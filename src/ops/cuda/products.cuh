// Matrix products on tensor cores with 16 significant bits. Each factor is split into two bfloat16, x = high + low, and
// a b ≈ a_high b_high + a_high b_low + a_low b_high is summed in float32. The range stays that of float32.
//
// A block works on a tile of 64 points. Each of its warps owns 32 of the points in 32 of the channels.
#pragma once

#include "ops/cuda/field_kernels.h"
#include "ops/cuda/primitives.cuh"

namespace fieldcast::ops::cuda {

constexpr int kTilePoints = 64;
constexpr unsigned kAllLanes = 0xffffffff;

__device__ inline int lane() { return threadIdx.x % 32; }
__device__ inline int warp() { return threadIdx.x / 32; }
__device__ inline int channel_group() { return warp() / 2; }
/// The first of this thread's four channels.
__device__ inline int own_channel() { return channel_group() * kGroup + lane() / 4 * 4; }
/// Point q of this thread's eight.
__device__ inline int own_point(int q) { return warp() % 2 * 32 + q / 2 * 8 + lane() % 4 * 2 + q % 2; }

/// A thread's share of a tile's values.
struct Patch {
  float at[8][4];  ///< [point, channel]
};

/// The patch of `function` of the patches' elements.
template <class Function, class... Patches>
__device__ Patch mapped(const Function& function, const Patches&... patches) {
  Patch result;
#pragma unroll
  for (int i = 0; i < 32; ++i) result.at[i / 4][i % 4] = function(patches.at[i / 4][i % 4]...);
  return result;
}

__device__ inline void add_scaled(float (&to)[4], float factor, float4 values) {
  to[0] += factor * values.x;
  to[1] += factor * values.y;
  to[2] += factor * values.z;
  to[3] += factor * values.w;
}

__device__ inline float4 four_at(const float* from) { return __ldg(reinterpret_cast<const float4*>(from)); }

struct SplitPair {
  uint32_t high, low;
};

__device__ inline SplitPair split(float first, float second) {
  const uint32_t high = rounded_pair(first, second);
  return {high, rounded_pair(first - __uint_as_float(high << 16), second - __uint_as_float(high & 0xffff0000))};
}

/// `b` holds the high part's two registers, and then the low part's.
__device__ inline void split_multiply_add(float& d0, float& d1, float& d2, float& d3, uint4 high, uint4 low, uint4 b) {
  multiply_add(d0, d1, d2, d3, low, b.x, b.y);
  multiply_add(d0, d1, d2, d3, high, b.z, b.w);
  multiply_add(d0, d1, d2, d3, high, b.x, b.y);
}

/// A split matrix [tile's points, columns] in shared memory: all high parts, then all low parts.
struct Panel {
  uint16_t* data;
  int columns;  ///< a multiple of 16

  /// The gap spreads the rows of a column over the banks.
  __host__ __device__ static constexpr int stride_for(int columns) { return columns + 8; }
  __host__ __device__ static constexpr int bytes_for(int columns) { return 4 * kTilePoints * stride_for(columns); }

  __device__ uint16_t* at(int part, int point, int column) const {
    return data + (part * kTilePoints + point) * stride_for(columns) + column;
  }

  __device__ void clear() const {
    for (int i = threadIdx.x; i < bytes_for(columns) / 16; i += blockDim.x) reinterpret_cast<uint4*>(data)[i] = {};
  }

  __device__ void set(int point, int column, float value) const {
    const SplitPair parts = split(value, 0);
    *at(0, point, column) = static_cast<uint16_t>(parts.high);
    *at(1, point, column) = static_cast<uint16_t>(parts.low);
  }

  __device__ void store(const Patch& patch) const {
#pragma unroll
    for (int q = 0; q < 8; ++q) {
      const SplitPair first = split(patch.at[q][0], patch.at[q][1]);
      const SplitPair second = split(patch.at[q][2], patch.at[q][3]);
      *reinterpret_cast<uint2*>(at(0, own_point(q), own_channel())) = {first.high, second.high};
      *reinterpret_cast<uint2*>(at(1, own_point(q), own_channel())) = {first.low, second.low};
    }
  }
};

/// Writes unit `index` of the width² / 8 in which `add_product` reads a square matrix: one lane's high and low operand.
/// The rows are shuffled so that a thread's results are neighbouring channels.
template <class Element>
__device__ void pack_operand(uint4* packed, int width, int index, const Element& element) {
  const int reader = index % 32;
  const int half = index / 32 % 2;
  const int step = index / 64;  // counts on through the groups of channels
  const int row = step / (width / 16) * kGroup + reader / 4 * 4 + 2 * half;
  const int column = step % (width / 16) * 16 + reader % 4 * 2;
  const auto pair = [&](int r, int c) { return split(element(row + r, column + c), element(row + r, column + c + 1)); };
  const SplitPair parts[4] = {pair(0, 0), pair(1, 0), pair(0, 8), pair(1, 8)};
  uint4* const to = packed + (step * 4 + half * 2) * 32 + reader;
  to[0] = {parts[0].high, parts[1].high, parts[2].high, parts[3].high};
  to[32] = {parts[0].low, parts[1].low, parts[2].low, parts[3].low};
}

/// sums[point, c] += Σ_k matrix[c, k] panel[point, k]
__device__ inline void add_product(Patch& sums, const uint4* packed, const Panel& panel) {
  const int steps = panel.columns / 16;
  const uint4* const operands = packed + channel_group() * steps * 128 + lane();
  const uint16_t* const rows = panel.at(lane() / 16, warp() % 2 * 32 + lane() % 8, lane() / 8 % 2 * 8);
#pragma unroll 2
  for (int step = 0; step < steps; ++step) {
    uint4 a[4];
#pragma unroll
    for (int i = 0; i < 4; ++i) a[i] = __ldg(operands + (step * 4 + i) * 32);
#pragma unroll
    for (int q = 0; q < 8; q += 2) {
      const uint4 b = load_matrices<false>(rows + q * 4 * Panel::stride_for(panel.columns) + step * 16);
#pragma unroll
      for (int c = 0; c < 4; c += 2) {
        split_multiply_add(sums.at[q][c], sums.at[q + 1][c], sums.at[q][c + 1], sums.at[q + 1][c + 1], a[c], a[c + 1],
                           b);
      }
    }
  }
}

/// One block's running sum of a matrix, in global memory. It is stored as fragments of 16 × 8, row by row, and each of
/// those as the lanes hold it. One thread makes all the additions to an element, so their order is fixed.
struct Tally {
  float4* fragments;
  bool fresh;  ///< holds nothing yet

  __device__ float4 get(int fragment) const { return fresh ? float4{} : fragments[fragment * 32 + lane()]; }
  __device__ void set(int fragment, float4 values) const { fragments[fragment * 32 + lane()] = values; }
};

__device__ inline float4 operator+(float4 a, float4 b) { return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }

/// tally[i, j] += Σ_point left[point, i] right[point, j]. Each warp takes pieces of 16 `kBands` rows and 32 columns.
template <int kBands>
__device__ void add_outer_product(const Tally& tally, const Panel& left, const Panel& right) {
  const int across = right.columns / 32;
  for (int piece = warp(); piece < left.columns / (16 * kBands) * across; piece += blockDim.x / 32) {
    const int band = piece / across * kBands;
    const int column = piece % across * 32;
    float4 sums[kBands][4] = {};
#pragma unroll 1
    for (int point = 0; point < kTilePoints; point += 16) {
      uint4 a[kBands][2];
#pragma unroll
      for (int i = 0; i < 2 * kBands; ++i) {
        a[i / 2][i % 2] = load_matrices<true>(
            left.at(i % 2, point + lane() / 16 * 8 + lane() % 8, (band + i / 2) * 16 + lane() / 8 % 2 * 8));
      }
#pragma unroll
      for (int n = 0; n < 4; ++n) {
        const uint4 b = load_matrices<true>(right.at(lane() / 16, point + lane() % 16, column + 8 * n));
#pragma unroll
        for (int m = 0; m < kBands; ++m) {
          split_multiply_add(sums[m][n].x, sums[m][n].y, sums[m][n].z, sums[m][n].w, a[m][0], a[m][1], b);
        }
      }
    }
    const auto fragment = [&](int i) { return (band + i / 4) * 4 * across + column / 8 + i % 4; };
    // All loads come before any store, so that their waits overlap.
#pragma unroll
    for (int i = 0; i < 4 * kBands; ++i) sums[i / 4][i % 4] = sums[i / 4][i % 4] + tally.get(fragment(i));
#pragma unroll
    for (int i = 0; i < 4 * kBands; ++i) tally.set(fragment(i), sums[i / 4][i % 4]);
  }
}

}  // namespace fieldcast::ops::cuda
