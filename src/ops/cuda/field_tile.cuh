// One tile of points on its way through the network, in one block.
//
// With θ_l = ω (W_l h_{l-1} + b_l + φ_l) and h_l = sin θ_l, going back has g_l = ∂loss/∂h_l and δ_l = g_l ω cos θ_l.
// A dot marks a derivative as the shifts move along φ̇. Every sum over points is a matrix product, that onto the grids'
// nodes too, so none needs atomic additions.
#pragma once

#include "ops/cuda/field_layout.cuh"

namespace fieldcast::ops::cuda {

template <Pass kPass>
class Tile {
  static constexpr bool kDots = kPass == Pass::kCurvature;

 public:
  __device__ Tile(const Job& job, int index) : job_(job), s_(job.sizes) {
    sample_ = index / tiles_per_sample(s_);
    first_point_ = index % tiles_per_sample(s_) * kTilePoints;
    starts_block_ = index % job.tiles_per_block == 0;
  }

  __device__ void run() const {
    load_points();
    forward();
    compare();
    if constexpr (kDots) {
      backward_dots();
    } else if constexpr (kPass != Pass::kDecode) {
      backward();
    }
  }

 private:
  template <class T>
  __device__ static T* shared(int offset) {
    return reinterpret_cast<T*>(shared_memory() + offset);
  }
  __device__ Panel first() const { return {shared<uint16_t>(job_.shared.first), s_.width()}; }
  __device__ Panel second() const { return {shared<uint16_t>(job_.shared.second), s_.width()}; }
  /// Each node's share in each point.
  __device__ Panel interpolation() const { return {shared<uint16_t>(job_.shared.interpolation), padded_nodes(s_)}; }
  /// The inputs, and then 1.
  __device__ Panel basics() const { return {shared<uint16_t>(job_.shared.basics), kBand}; }
  /// [K, points]
  __device__ Corner* corners() const { return shared<Corner>(job_.shared.corners); }
  /// [points, inputs]
  __device__ float* coordinates() const { return shared<float>(job_.shared.coordinates); }
  /// [points, O]: one group of channels' part of f or ḟ.
  __device__ float* read_outs(bool dot, int group) const {
    return shared<float>(job_.shared.read_outs) + (dot * s_.width() / kGroup + group) * kTilePoints * s_.outputs;
  }
  /// [points, O]: ∂loss/∂f.
  __device__ float* cotangent() const { return shared<float>(job_.shared.residuals); }
  /// [points, O]: that one's derivative in the curvature, and otherwise the loss's terms.
  __device__ float* companion() const { return cotangent() + kTilePoints * s_.outputs; }

  __device__ int points() const { return min(kTilePoints, s_.points - first_point_); }
  __device__ const float* thin(int row) const { return job_.layers.thin + row * s_.width(); }
  __device__ const float* out_weights() const { return thin(s_.inputs + s_.layers); }
  __device__ const uint4* square(int l, bool transposed) const {
    return job_.layers.squares + (2 * (l - 1) + transposed) * PackedLayers::operand_size(s_);
  }

  __device__ Tally parameter_tally(int row, bool fresh) const {
    return {job_.parameter_tallies + int64_t{blockIdx.x} * parameter_fragments(s_) * 32 + row * s_.width() / 4, fresh};
  }
  __device__ Tally grid_tally(int l) const {
    return {job_.grid_tallies + ((int64_t{blockIdx.x} + sample_) * s_.layers + l) * grid_fragments(s_) * 32,
            starts_block_ || first_point_ == 0};
  }

  __device__ float4* stash(int l, bool dot) const {
    return job_.stash + ((int64_t{blockIdx.x} * (1 + kDots) + dot) * s_.layers + l) * 8 * blockDim.x + threadIdx.x;
  }
  __device__ void keep(int l, bool dot, const Patch& angles) const {
#pragma unroll
    for (int q = 0; q < 8; ++q) {
      stash(l, dot)[q * blockDim.x] = {angles.at[q][0], angles.at[q][1], angles.at[q][2], angles.at[q][3]};
    }
  }
  /// θ_l or θ̇_l.
  __device__ Patch kept(int l, bool dot = false) const {
    Patch angles;
#pragma unroll
    for (int q = 0; q < 8; ++q) {
      const float4 four = stash(l, dot)[q * blockDim.x];
      angles.at[q][0] = four.x, angles.at[q][1] = four.y, angles.at[q][2] = four.z, angles.at[q][3] = four.w;
    }
    return angles;
  }

  __device__ static Patch sines(const Patch& angles) {
    return mapped([](float angle) { return __sinf(angle); }, angles);
  }
  __device__ static Patch sine_dots(const Patch& angles, const Patch& dots) {
    return mapped([](float angle, float dot) { return __cosf(angle) * dot; }, angles, dots);
  }
  __device__ Patch times_omega(const Patch& values) const {
    return mapped([omega = job_.omega](float value) { return omega * value; }, values);
  }

  // Points past the sample's end have no shares and no cotangent, so they add nothing.
  __device__ void load_points() const {
    const FieldArrays& from = job_.arrays;
    const int64_t start = (from.shared_points ? 0 : int64_t{sample_} * s_.points) + first_point_;
    __syncthreads();
    for (int i = threadIdx.x; i < kTilePoints * s_.inputs; i += blockDim.x) {
      coordinates()[i] = i < points() * s_.inputs ? from.coordinates[start * s_.inputs + i] : 0;
    }
    for (int i = threadIdx.x; i < kTilePoints * s_.corners; i += blockDim.x) {
      Corner corner{};
      if (i % kTilePoints < points()) {
        const int64_t at = (start + i % kTilePoints) * s_.corners + i / kTilePoints;
        const int64_t node = from.nodes[at];
        const float share = from.shares[at];
        corner = node >= 0 && node < s_.grid_nodes ? Corner{static_cast<int>(node), share} : Corner{0, NAN};
      }
      corners()[i] = corner;
    }
    if constexpr (kPass != Pass::kDecode) interpolation().clear();
    __syncthreads();
    if constexpr (kPass != Pass::kDecode) fill_interpolation();
    if constexpr (finds_parameters(kPass)) fill_band(basics(), coordinates(), s_.inputs, 1);
  }

  // A point may name one node twice.
  __device__ void fill_interpolation() const {
    if (threadIdx.x >= kTilePoints) return;
    const Corner* const own = corners() + threadIdx.x;
    for (int k = 0; k < s_.corners; ++k) {
      const int node = own[k * kTilePoints].node;
      float share = 0;
      for (int j = 0; j <= k; ++j) share += own[j * kTilePoints].node == node ? own[j * kTilePoints].share : 0;
      interpolation().set(threadIdx.x, node, share);
    }
  }

  // From values [points, count], with `rest` in the further columns.
  __device__ static void fill_band(const Panel& band, const float* values, int count, float rest) {
    for (int i = threadIdx.x; i < kTilePoints * kBand; i += blockDim.x) {
      band.set(i / kBand, i % kBand, i % kBand < count ? values[i / kBand * count + i % kBand] : rest);
    }
  }

  // sums += values [points, count] · matrix [count, width]
  __device__ void add_thin_product(Patch& sums, const float* values, int count, const float* matrix) const {
    for (int j = 0; j < count; ++j) {
      const float4 row = four_at(matrix + j * s_.width() + own_channel());
#pragma unroll
      for (int q = 0; q < 8; ++q) add_scaled(sums.at[q], values[own_point(q) * count + j], row);
    }
  }

  __device__ void add_shifts(Patch& sums, const float* grids, bool shared_grids, int l) const {
    const int64_t index = shared_grids ? l : int64_t{l} * s_.samples + sample_;
    const float* const grid = grids + index * s_.grid_nodes * s_.width() + own_channel();
#pragma unroll 1
    for (int k = 0; k < s_.corners; ++k) {
#pragma unroll
      for (int q = 0; q < 8; ++q) {
        const Corner corner = corners()[k * kTilePoints + own_point(q)];
        add_scaled(sums.at[q], corner.share, four_at(grid + corner.node * s_.width()));
      }
    }
  }

  __device__ void read_out(const Patch& last, bool dot) const {
    for (int j = 0; j < s_.outputs; ++j) {
      const float4 row = four_at(out_weights() + j * s_.width() + own_channel());
#pragma unroll
      for (int q = 0; q < 8; ++q) {
        float sum = last.at[q][0] * row.x + last.at[q][1] * row.y + last.at[q][2] * row.z + last.at[q][3] * row.w;
#pragma unroll
        for (int distance = 4; distance < 32; distance *= 2) sum += __shfl_xor_sync(kAllLanes, sum, distance);
        if (lane() < 4) read_outs(dot, channel_group())[own_point(q) * s_.outputs + j] = sum;
      }
    }
  }

  __device__ Patch angles_of(int l) const {
    Patch sums{};
    const float4 bias = four_at(thin(s_.inputs + l) + own_channel());
#pragma unroll
    for (int q = 0; q < 8; ++q) add_scaled(sums.at[q], 1, bias);
    add_shifts(sums, job_.arrays.grids, job_.arrays.shared_grids, l);
    if (l == 0) {
      add_thin_product(sums, coordinates(), s_.inputs, thin(0));
    } else {
      add_product(sums, square(l, false), first());
    }
    return times_omega(sums);
  }

  // θ̇_l = ω (W_l ḣ_{l-1} + φ̇_l)
  __device__ Patch angle_dots_of(int l) const {
    Patch sums{};
    add_shifts(sums, job_.arrays.direction, false, l);
    if (l > 0) add_product(sums, square(l, false), second());
    return times_omega(sums);
  }

  // h goes from layer to layer through the first panel, and ḣ through the second.
  __device__ void forward() const {
    for (int l = 0; l < s_.layers; ++l) {
      const Patch angles = angles_of(l);
      if constexpr (kPass != Pass::kDecode) keep(l, false, angles);
      [[maybe_unused]] Patch hidden_dots;
      if constexpr (kDots) {
        const Patch dots = angle_dots_of(l);
        keep(l, true, dots);
        hidden_dots = sine_dots(angles, dots);
      }
      const Patch hidden = sines(angles);
      if (l + 1 == s_.layers) {
        read_out(hidden, false);
        if constexpr (kDots) read_out(hidden_dots, true);
      } else {
        if (l > 0) __syncthreads();
        first().store(hidden);
        if constexpr (kDots) second().store(hidden_dots);
      }
      __syncthreads();
    }
  }

  __device__ void compare() const {
    const int64_t start = (int64_t{sample_} * s_.points + first_point_) * s_.outputs;
    for (int i = threadIdx.x; i < kTilePoints * s_.outputs; i += blockDim.x) {
      const auto total = [&](bool dot) {
        float sum = 0;
        for (int group = 0; group < s_.width() / kGroup; ++group) sum += read_outs(dot, group)[i];
        return sum;
      };
      const bool real = i < points() * s_.outputs;
      const float output = total(false) + out_weights()[s_.outputs * s_.width() + i % s_.outputs];
      if constexpr (kPass == Pass::kDecode) {
        if (real) job_.arrays.outputs[start + i] = output;
      } else {
        const float weight = real ? job_.arrays.weights[start + i] : 0;
        const float error = real ? output - job_.arrays.targets[start + i] : 0;
        cotangent()[i] = 2 * weight * error;
        companion()[i] = kDots ? 2 * weight * total(true) : weight * error * error;
      }
    }
    if constexpr (kPass != Pass::kDecode) __syncthreads();
  }

  // The gradient of b_out from `by_output` [points, O], and the loss.
  __device__ void add_scalars(const float* by_output) const {
    if (warp() != 0) return;
    const auto total = [&](const float* values, int j) {
      float sum = values[lane() * s_.outputs + j] + values[(lane() + 32) * s_.outputs + j];
      for (int distance = 1; distance < 32; distance *= 2) sum += __shfl_xor_sync(kAllLanes, sum, distance);
      return sum;
    };
    float4 own{};
    for (int j = 0; j < s_.outputs; ++j) {
      const float sum = total(by_output, j);
      if (j == lane() / 4) own.x = sum;
      if (j == lane() / 4 + 8) own.z = sum;
      if constexpr (!kDots) own.y += total(companion(), j);
    }
    const Tally tally = parameter_tally(s_.scalar_row(), starts_block_);
    tally.set(0, tally.get(0) + own);
  }

  // Adds by_outputᵀ · last to W_out's gradient.
  __device__ void add_out_gradient(const float* by_output, const Patch& last, bool fresh) const {
    const Panel band{shared<uint16_t>(job_.shared.cotangents), kBand};
    __syncthreads();
    second().store(last);
    fill_band(band, by_output, s_.outputs, 0);
    __syncthreads();
    add_outer_product<1>(parameter_tally(s_.out_row(), fresh), band, second());
  }

  __device__ Patch pulled_outputs(const float* by_output) const {
    Patch sums{};
    add_thin_product(sums, by_output, s_.outputs, out_weights());
    return sums;
  }

  // Leaves `delta` in the first panel, and adds deltaᵀ · below() to W_l's gradient.
  template <class Below>
  __device__ void publish(int l, const Patch& delta, const Below& below, bool fresh) const {
    const bool square_gradient = finds_parameters(kPass) && l > 0;
    __syncthreads();
    first().store(delta);
    if (square_gradient) second().store(below());
    __syncthreads();
    if (square_gradient) add_outer_product<2>(parameter_tally(s_.hidden_row(l), fresh), first(), second());
  }

  // The published delta, times W_l.
  __device__ Patch pulled(int l) const {
    Patch sums{};
    if (l > 0) add_product(sums, square(l, true), first());
    return sums;
  }

  // Adds all of layer l's gradients, and returns g_{l-1}.
  __device__ Patch step_back(int l, const Patch& delta, bool fresh) const {
    publish(l, delta, [&] { return sines(kept(l - 1)); }, fresh);
    add_outer_product<2>(grid_tally(l), interpolation(), first());
    if constexpr (finds_parameters(kPass)) {
      add_outer_product<1>(parameter_tally(s_.thin_row(l), starts_block_), basics(), first());
    }
    return pulled(l);
  }

  __device__ void backward() const {
    if constexpr (finds_parameters(kPass)) {
      add_scalars(cotangent());
      add_out_gradient(cotangent(), sines(kept(s_.layers - 1)), starts_block_);
    }
    Patch g = pulled_outputs(cotangent());
    for (int l = s_.layers - 1; l >= 0; --l) g = step_back(l, sine_dots(kept(l), times_omega(g)), starts_block_);
  }

  // The derivative of `backward`, by the product rule on each of its steps.
  __device__ void backward_dots() const {
    const auto hidden_dots = [&](int l) { return sine_dots(kept(l), kept(l, true)); };
    add_scalars(companion());
    add_out_gradient(companion(), sines(kept(s_.layers - 1)), starts_block_);
    add_out_gradient(cotangent(), hidden_dots(s_.layers - 1), false);
    Patch g = pulled_outputs(cotangent());
    Patch g_dot = pulled_outputs(companion());
    for (int l = s_.layers - 1; l >= 0; --l) {
      const Patch angles = kept(l);
      const Patch delta_dot =
          times_omega(mapped([](float angle, float dot, float by,
                                float by_dot) { return by_dot * __cosf(angle) - by * __sinf(angle) * dot; },
                             angles, kept(l, true), g, g_dot));
      if (l > 0) publish(l, sine_dots(angles, times_omega(g)), [&] { return hidden_dots(l - 1); }, starts_block_);
      g = pulled(l);
      g_dot = step_back(l, delta_dot, false);
    }
  }

  const Job& job_;
  const FieldSizes& s_;
  int sample_, first_point_;
  bool starts_block_;
};

}  // namespace fieldcast::ops::cuda
