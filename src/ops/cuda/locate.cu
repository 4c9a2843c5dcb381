// `ops::locate` in one launch, where its plain form takes some fifteen for each axis.
#include <numbers>

#include "ops/cuda/field_kernels.h"
#include "ops/cuda/primitives.cuh"

namespace fieldcast::ops::cuda {
namespace {

constexpr float kTurn = 2 * std::numbers::pi_v<float>;

// A thread takes one corner of one point. The corner's bits choose a side on each axis, the first axis highest.
__global__ void locate_corners(const __grid_constant__ Location l) {
  const int64_t index = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const int64_t point = index / l.corner_count;
  const int corner = index % l.corner_count;
  if (point >= l.count) return;
  float* input = l.inputs + point * l.input_count;
  int bit = l.corner_count;
  int64_t node = 0;
  float share = 1;
  for (int a = 0; a < l.axis_count; ++a) {
    const Location::Axis axis = l.axes[a];
    const float position = l.unit[point * l.axis_count + a];
    if (corner == 0) {
      *input++ = axis.periodic ? sinf(position * kTurn) * (axis.stretch / kTurn) : position * axis.stretch;
      if (axis.periodic) *input++ = cosf(position * kTurn) * (axis.stretch / kTurn);
    }
    if (axis.nodes == 1) continue;
    bit /= 2;
    const bool above = (corner & bit) != 0;
    const float place = axis.periodic ? position * axis.nodes : __saturatef(position) * (axis.nodes - 1);
    const float below = floorf(place);
    const int64_t step = static_cast<int64_t>(below) + above;
    const int64_t last = axis.nodes - 1;
    node = node * axis.nodes + (axis.periodic ? (step % axis.nodes + axis.nodes) % axis.nodes : min(step, last));
    share *= above ? place - below : 1 - (place - below);
  }
  l.nodes[index] = node;
  l.shares[index] = share;
}

}  // namespace

void locate(const Location& location, cudaStream_t stream) {
  constexpr int kThreads = 128;
  const auto blocks = static_cast<unsigned>((location.count * location.corner_count + kThreads - 1) / kThreads);
  launch(locate_corners, blocks, kThreads, 0, stream, location);
}

}  // namespace fieldcast::ops::cuda
