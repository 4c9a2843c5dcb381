// The field's CUDA kernels, on raw pointers to the current device's memory. Sizes are as in ops/field.h. No call waits
// for the device, and results repeat exactly on one model of card.
#pragma once

#include <cuda_runtime_api.h>

#include <array>
#include <cstdint>

namespace fieldcast::ops::cuda {

constexpr int kGroup = 32;  ///< channels of a warp
constexpr int kBand = 16;   ///< rows of a tensor-core product
constexpr int kMostLayers = 16;
constexpr int kMostWidth = 256;
constexpr int kMostAxes = 3;

struct FieldSizes {
  int samples, points, layers, channels, inputs, outputs, grid_nodes, corners;

  /// C, padded to whole groups.
  [[nodiscard]] constexpr int width() const { return (channels + kGroup - 1) / kGroup * kGroup; }

  // The parameters' gradients are one matrix of `width()` columns. These are the first rows of its parts.
  /// W_1ᵀ's rows in layer 0, and in every layer the bias in the row after those.
  [[nodiscard]] constexpr int thin_row(int layer) const { return layer * kBand; }
  [[nodiscard]] constexpr int out_row() const { return layers * kBand; }
  /// For the layers from 1.
  [[nodiscard]] constexpr int hidden_row(int layer) const { return out_row() + kBand + (layer - 1) * width(); }
  /// Column 0 has b_out, and column 1 starts with the loss. The rest is unset.
  [[nodiscard]] constexpr int scalar_row() const { return hidden_row(layers); }
  [[nodiscard]] constexpr int rows() const { return scalar_row() + kBand; }
};

/// Contiguous arrays, as in `ops::Layers`.
struct LayerPointers {
  std::array<const float*, kMostLayers + 1> weights, biases;
  float omega;
};

struct FieldArrays {
  bool shared_points;        ///< the next three have 1 in place of B
  const float* coordinates;  ///< [B, N, inputs]
  const int64_t* nodes;      ///< [B, N, K]; one outside the grid makes its point NaN
  const float* shares;       ///< [B, N, K]
  bool shared_grids;         ///< the next has 1 in place of B
  const float* grids;        ///< [S, B, G, width], aligned to 16 bytes
  const float* direction;    ///< likewise, for the curvature
  const float* targets;      ///< [B, N, O]
  const float* weights;      ///< [B, N, O]
  float* outputs;            ///< [B, N, O], from decoding
  float* by_grid;            ///< [S, B, G, width], from the other passes
  float* by_parameter;       ///< [rows, width], from the step and the curvature
};

enum class Pass : uint8_t { kDecode, kGridGradient, kStep, kCurvature };

/// Whether all passes can take these sizes on the current device.
bool covers(const FieldSizes& sizes);
/// Floats of scratch that `run` needs. They do not grow with the points.
int64_t workspace_size(Pass pass, const FieldSizes& sizes);
void run(Pass pass, const FieldSizes& sizes, const LayerPointers& layers, const FieldArrays& arrays, float* workspace,
         cudaStream_t stream);

/// The arguments and results of `ops::locate`, for `count` points.
struct Location {
  struct Axis {
    int nodes;
    bool periodic;
    float stretch;
  };
  int64_t count;
  int axis_count, input_count, corner_count;
  std::array<Axis, kMostAxes> axes;
  const float* unit;
  float* inputs;
  int64_t* nodes;
  float* shares;
};

void locate(const Location& location, cudaStream_t stream);

}  // namespace fieldcast::ops::cuda
