// The field's CPU kernels on raw pointers. One call does one thread's share. Sizes are as in ops/field.h, with C and
// every other size that is read in vectors padded to a multiple of `panel_width()`.
#pragma once

#include <cstdint>

namespace fieldcast::ops::cpu {

/// Points that go through all the layers together. Their activations stay in the cache.
constexpr int64_t kTileRows = 48;
/// Added to the row length of matrices, so that the rows of a column do not crowd into a few cache sets.
constexpr int64_t kRowGap = 16;

template <class Float>
struct Parameters {
  Float* first;     ///< [inputs, C]
  Float* hidden;    ///< [S - 1, C out, C in + gap]
  Float* bias;      ///< [S, C]
  Float* out;       ///< [O, C]
  Float* out_bias;  ///< [O]
};

struct FieldProblem {
  int64_t samples, points, layers, width, inputs, outputs, grid_nodes, corners;
  float omega;
  Parameters<const float> parameters;
  const float* hidden_transposed;  ///< [S - 1, C in, C out + gap]
  bool shared_points;              ///< the next three have 1 in place of B
  const float* coordinates;        ///< [B, N, inputs]
  const int64_t* nodes;            ///< [B, N, K]
  const float* shares;             ///< [B, N, K]
  bool shared_grids;               ///< the next has 1 in place of B; needs shared points
  const float* grids;              ///< [S, B, G, C]
  const float* targets;            ///< [B, N, O]
  const float* weights;            ///< [B, N, O]

  [[nodiscard]] int64_t tiles() const { return (points + kTileRows - 1) / kTileRows; }
};

/// One thread's tiles, numbered sample by sample. With shared grids it holds whole samples.
struct Share {
  int64_t begin, end;
};

/// Sums over each sample's points. A thread clears and fills the samples that it starts. What it adds to a sample that
/// another thread started goes to `spill`, which arrives cleared.
struct SampleSums {
  float* all;    ///< [parts, B, size]
  float* spill;  ///< [parts, size]
  int64_t parts, size;
};

struct Slope {
  int64_t bases, columns;
  const float* grids;  ///< [S, G, C, bases]
  const float* map;    ///< [S · bases, columns]; the last column is zero, and stands for the residual
};

/// Floats in a panel of the matrix product, on the SIMD target in use.
int64_t panel_width();

void decode(const FieldProblem& problem, Share share, float* outputs);
/// Returns the loss, and adds to `parameters` unless that is null. Shared grids give only the grids' gradient.
double gradient(const FieldProblem& problem, Share share, const Parameters<float>* parameters, SampleSums grids);
/// The gradients' derivative as the grids move along `direction` [S, B, G, C]. With shared grids, only `grids.spill`
/// is used.
void curvature(const FieldProblem& problem, Share share, const float* direction, const Parameters<float>& parameters,
               SampleSums grids);
/// Each sample's sum is [columns, columns].
void normal_equations(const FieldProblem& problem, Share share, const Slope& slope, SampleSums sums);

}  // namespace fieldcast::ops::cpu
