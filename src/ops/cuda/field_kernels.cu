// A pass is three steps: pack the layers, take the tiles through them, and add up the blocks' tallies.
#include <algorithm>
#include <utility>

#include "ops/cuda/field_tile.cuh"

namespace fieldcast::ops::cuda {
namespace {

constexpr int kMostThreads = 2 * kMostWidth;  // that leaves each of them 128 registers
constexpr int kSmallBlock = 256;

constexpr int divided_up(int64_t total, int part) { return static_cast<int>((total + part - 1) / part); }

__device__ float thin_element(const FieldSizes& s, const LayerPointers& from, int row, int c) {
  const int out = row - s.inputs - s.layers;
  if (out == s.outputs) return c < s.outputs ? from.biases[s.layers][c] : 0;
  if (c >= s.channels) return 0;
  if (out >= 0) return from.weights[s.layers][out * s.channels + c];
  return row < s.inputs ? from.weights[0][c * s.inputs + row] : from.biases[row - s.inputs][c];
}

// blockIdx.y is 0 for the thin rows, and then counts the square operands.
__global__ void pack(const FieldSizes s, const __grid_constant__ LayerPointers from, const PackedLayers to) {
  const int start = blockIdx.x * blockDim.x + threadIdx.x;
  if (blockIdx.y == 0) {
    for (int i = start; i < PackedLayers::thin_rows(s) * s.width(); i += gridDim.x * blockDim.x) {
      to.thin[i] = thin_element(s, from, i / s.width(), i % s.width());
    }
    return;
  }
  if (start >= PackedLayers::operand_size(s) / 2) return;
  const int operand = blockIdx.y - 1;
  const float* const matrix = from.weights[1 + operand / 2];
  pack_operand(to.squares + operand * PackedLayers::operand_size(s), s.width(), start, [&](int row, int column) {
    if (row >= s.channels || column >= s.channels) return 0.F;
    return matrix[operand % 2 == 0 ? row * s.channels + column : column * s.channels + row];
  });
}

template <Pass kPass>
__global__ void __launch_bounds__(kMostThreads) take_tiles(const __grid_constant__ Job job) {
  const int first = blockIdx.x * job.tiles_per_block;
  const int stop = min(first + job.tiles_per_block, job.sizes.samples * tiles_per_sample(job.sizes));
  for (int index = first; index < stop; ++index) Tile<kPass>(job, index).run();
}

// Matrices [parts, groups, rows, width] from tallies [blocks + groups - 1, parts, fragments, 32]. A group is a stretch
// of tiles: one sample's, or all of them.
struct Totals {
  const float4* tallies;
  float* to;
  int parts, groups, fragments, rows, width, tiles_per_group, tiles_per_block;
};

// blockIdx.x is the group. The threads along y take turns through the blocks' tallies.
__global__ void add_up(const Totals t) {
  const int group = blockIdx.x;
  const int part = blockIdx.z;
  const int index = blockIdx.y * blockDim.x + threadIdx.x;
  const int first = group * t.tiles_per_group / t.tiles_per_block;
  const int last = ((group + 1) * t.tiles_per_group - 1) / t.tiles_per_block;
  const bool inside = index < t.fragments * 32;
  float4 sum{};
#pragma unroll 4
  for (int block = first + threadIdx.y; inside && block <= last; block += blockDim.y) {
    sum = sum + t.tallies[((int64_t{block} + group) * t.parts + part) * t.fragments * 32 + index];
  }
  float4* const sums = reinterpret_cast<float4*>(shared_memory()) + threadIdx.x;
  sums[threadIdx.y * blockDim.x] = sum;
  __syncthreads();
  if (threadIdx.y > 0 || !inside) return;
  for (unsigned turn = 1; turn < blockDim.y; ++turn) sum = sum + sums[turn * blockDim.x];
  const int row = index / 32 / (t.width / 8) * 16 + lane() / 4;
  const int column = index / 32 % (t.width / 8) * 8 + lane() % 4 * 2;
  float* const to = t.to + ((int64_t{part} * t.groups + group) * t.rows + row) * t.width + column;
  if (row < t.rows) *reinterpret_cast<float2*>(to) = {sum.x, sum.y};
  if (row + 8 < t.rows) *reinterpret_cast<float2*>(to + 8 * t.width) = {sum.z, sum.w};
}

void launch_add_up(const Totals& totals, cudaStream_t stream) {
  const int turns = totals.tiles_per_group > 32 * totals.tiles_per_block ? 8 : 1;
  const int across = kSmallBlock / turns;
  launch(add_up, dim3(totals.groups, divided_up(totals.fragments * 32, across), totals.parts), dim3(across, turns),
         kSmallBlock * sizeof(float4), stream, totals);
}

// As many blocks as the card holds at once, and the parts of their workspace as offsets in floats.
struct Plan {
  SharedLayout shared;
  int tiles, tiles_per_block, blocks;
  int64_t thin, squares, stash, parameter_tallies, grid_tallies, size = 0;

  Plan(Pass pass, const FieldSizes& s) : shared(pass, s), tiles(s.samples * tiles_per_sample(s)) {
    constexpr int kReservedBytes = 1024;  // by the system, for each block
    const int resident =
        std::clamp(attribute(cudaDevAttrMaxSharedMemoryPerMultiprocessor) / (shared.bytes + kReservedBytes), 1,
                   kMostThreads / threads_per_block(s));
    tiles_per_block = divided_up(tiles, resident * attribute(cudaDevAttrMultiProcessorCount));
    blocks = divided_up(tiles, tiles_per_block);
    const auto take = [&](int64_t count, int64_t floats) { return std::exchange(size, size + count * floats); };
    const int angles = pass == Pass::kDecode ? 0 : (pass == Pass::kCurvature ? 2 : 1);
    thin = take(PackedLayers::thin_rows(s), s.width());
    squares = take(2 * (s.layers - 1), 4 * PackedLayers::operand_size(s));
    stash = take(blocks * angles * s.layers, kTilePoints * s.width());
    parameter_tallies = take(finds_parameters(pass) ? blocks : 0, 128 * parameter_fragments(s));
    grid_tallies = take(pass == Pass::kDecode ? 0 : blocks + s.samples - 1, 128 * s.layers * grid_fragments(s));
  }
};

}  // namespace

bool covers(const FieldSizes& s) {
  const int64_t tiles = int64_t{s.samples} * tiles_per_sample(s);
  return tiles > 0 && tiles < (1 << 30) && s.layers <= kMostLayers && s.channels <= kMostWidth && s.inputs < kBand &&
         s.outputs <= kBand && s.grid_nodes < (1 << 16) &&
         SharedLayout(Pass::kCurvature, s).bytes <= attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin) &&
         attribute(cudaDevAttrComputeCapabilityMajor) >= 8;
}

int64_t workspace_size(Pass pass, const FieldSizes& sizes) { return Plan(pass, sizes).size; }

void run(Pass pass, const FieldSizes& s, const LayerPointers& layers, const FieldArrays& arrays, float* workspace,
         cudaStream_t stream) {
  const Plan plan(pass, s);
  const auto fours = [&](int64_t offset) { return reinterpret_cast<float4*>(workspace + offset); };
  const Job job{s,
                arrays,
                layers.omega,
                plan.shared,
                plan.tiles_per_block,
                {workspace + plan.thin, reinterpret_cast<uint4*>(workspace + plan.squares)},
                fours(plan.stash),
                fours(plan.parameter_tallies),
                fours(plan.grid_tallies)};
  launch(pack, dim3(divided_up(PackedLayers::operand_size(s) / 2, kSmallBlock), 2 * s.layers - 1), kSmallBlock, 0,
         stream, s, layers, job.layers);
  constexpr std::array kKernels{take_tiles<Pass::kDecode>, take_tiles<Pass::kGridGradient>, take_tiles<Pass::kStep>,
                                take_tiles<Pass::kCurvature>};
  launch(kKernels[static_cast<size_t>(pass)], plan.blocks, threads_per_block(s), plan.shared.bytes, stream, job);
  if (pass != Pass::kDecode) {
    launch_add_up({job.grid_tallies, arrays.by_grid, s.layers, s.samples, grid_fragments(s), s.grid_nodes, s.width(),
                   tiles_per_sample(s), plan.tiles_per_block},
                  stream);
  }
  if (finds_parameters(pass)) {
    launch_add_up({job.parameter_tallies, arrays.by_parameter, 1, 1, parameter_fragments(s), s.rows(), s.width(),
                   plan.tiles, plan.tiles_per_block},
                  stream);
  }
}

}  // namespace fieldcast::ops::cuda
