// Where one pass keeps things, and how it divides its tiles among blocks.
#pragma once

#include "ops/cuda/products.cuh"

namespace fieldcast::ops::cuda {

constexpr bool finds_parameters(Pass pass) { return pass == Pass::kStep || pass == Pass::kCurvature; }

/// One of the nodes around a point.
struct alignas(8) Corner {
  int node;
  float share;
};

constexpr int padded_nodes(const FieldSizes& sizes) { return (sizes.grid_nodes + 31) / 32 * 32; }
constexpr int tiles_per_sample(const FieldSizes& sizes) { return (sizes.points + kTilePoints - 1) / kTilePoints; }
constexpr int threads_per_block(const FieldSizes& sizes) { return 2 * sizes.width(); }
/// In a block's tally of the parameters' gradients. The scalars take only one.
constexpr int parameter_fragments(const FieldSizes& sizes) { return sizes.scalar_row() * sizes.width() / 128 + 1; }
/// In a block's tally of one grid's gradient.
constexpr int grid_fragments(const FieldSizes& sizes) { return padded_nodes(sizes) * sizes.width() / 128; }

/// Offsets in a block's shared memory, in bytes.
struct SharedLayout {
  int first, second, interpolation, basics, cotangents, corners, coordinates, read_outs, residuals, bytes = 0;

  SharedLayout(Pass pass, const FieldSizes& sizes) {
    const auto take = [&](bool needed, int size) { return (bytes += needed ? size : 0) - (needed ? size : 0); };
    const int per_output = kTilePoints * sizes.outputs * sizeof(float);
    first = take(true, Panel::bytes_for(sizes.width()));
    second = take(finds_parameters(pass), Panel::bytes_for(sizes.width()));
    interpolation = take(pass != Pass::kDecode, Panel::bytes_for(padded_nodes(sizes)));
    basics = take(finds_parameters(pass), Panel::bytes_for(kBand));
    cotangents = take(finds_parameters(pass), Panel::bytes_for(kBand));
    corners = take(true, kTilePoints * sizes.corners * sizeof(Corner));
    coordinates = take(true, kTilePoints * sizes.inputs * sizeof(float));
    read_outs = take(true, (pass == Pass::kCurvature ? 2 : 1) * sizes.width() / kGroup * per_output);
    residuals = take(true, 2 * per_output);
  }
};

/// The layers, padded with zeros to the width.
struct PackedLayers {
  float* thin;     ///< [inputs + S + O + 1, width]: W_1ᵀ, the biases, W_out and b_out
  uint4* squares;  ///< [S - 1, 2] operands: each later W_l and its transpose

  static constexpr int thin_rows(const FieldSizes& sizes) { return sizes.inputs + sizes.layers + sizes.outputs + 1; }
  static constexpr int operand_size(const FieldSizes& sizes) { return sizes.width() * sizes.width() / 4; }
};

/// All that a block knows. Block i takes `tiles_per_block` tiles from i times that, counted sample by sample.
struct Job {
  FieldSizes sizes;
  FieldArrays arrays;
  float omega;
  SharedLayout shared;
  int tiles_per_block;
  PackedLayers layers;
  float4* stash;              ///< [blocks, 1 or 2, S, 8, threads]: the angles that the way back needs
  float4* parameter_tallies;  ///< [blocks, fragments, 32]
  float4* grid_tallies;       ///< [blocks + B - 1, S, fragments, 32]; block i has entry i + b for sample b
};

}  // namespace fieldcast::ops::cuda
