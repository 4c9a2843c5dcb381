// One tile of points on its way through the network, compiled once per SIMD target.
//
// With u_l = W_l h_{l-1} + b_l + φ_l, a tile keeps h_l = sin(ω u_l) and the slope c_l = ω cos(ω u_l). Going back,
// g_l = ∂loss/∂h_l and δ_l = g_l ⊙ c_l = ∂loss/∂u_l. A dot marks a derivative as the shifts move along φ̇.
#if defined(FIELDCAST_OPS_CPU_FIELD_TILE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FIELDCAST_OPS_CPU_FIELD_TILE_INL_H
#undef FIELDCAST_OPS_CPU_FIELD_TILE_INL_H
#else
#define FIELDCAST_OPS_CPU_FIELD_TILE_INL_H
#endif

#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <numbers>
#include <vector>

#include "ops/cpu/field_kernels.h"
#include "ops/cpu/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fieldcast::ops::cpu::HWY_NAMESPACE {

/// `count` matrices of a tile's height, uninitialised.
class Scratch {
 public:
  Scratch(int64_t count, int64_t width)
      : stride_(width + kRowGap),
        data_(hwy::AllocateAligned<float>(std::max<int64_t>(count, 1) * kTileRows * stride_)) {}
  Rows operator[](int64_t index) const { return {data_.get() + index * kTileRows * stride_, stride_}; }

 private:
  int64_t stride_;
  hwy::AlignedFreeUniquePtr<float[]> data_;  // NOLINT(*-avoid-c-arrays)
};

/// The K nodes around one point, in one layer's grid.
template <int K, class Float>
class Stencil {
 public:
  HWY_INLINE Stencil(Float* grid, int64_t width, const int64_t* nodes, const float* shares, float factor) {
    HWY_UNROLL(8)
    for (int k = 0; k < K; ++k) {
      rows_[k] = grid + nodes[k] * width;
      shares_[k] = splat(shares[k] * factor);
    }
  }

  [[nodiscard]] HWY_INLINE Vec added_to(Vec sum, int64_t channel) const {
    HWY_UNROLL(8)
    for (int k = 0; k < K; ++k) sum = hn::MulAdd(shares_[k], load(rows_[k] + channel), sum);
    return sum;
  }

  HWY_INLINE void scatter(Vec value, int64_t channel) const {
    HWY_UNROLL(8)
    for (int k = 0; k < K; ++k) store(hn::MulAdd(shares_[k], value, load(rows_[k] + channel)), rows_[k] + channel);
  }

 private:
  std::array<Float*, K> rows_;
  Vec shares_[K];  // NOLINT(*-avoid-c-arrays)
};

/// In what follows, a `Rows` of grids has one row of [G, C] per layer, and cotangents are [rows, O].
template <int K>
class Tile {
 public:
  explicit Tile(const FieldProblem& problem)
      : p_(problem),
        hidden_(p_.layers, p_.width),
        slopes_(p_.layers, p_.width),
        hidden_dots_(p_.layers, p_.width),
        slope_dots_(p_.layers, p_.width),
        deltas_(std::max<int64_t>(p_.layers, 2), p_.width),
        pair_(2, p_.width),
        outputs_(kTileRows * p_.outputs),
        output_dots_(kTileRows * p_.outputs) {}

  void move_to(int64_t sample, int64_t tile) {
    first_ = tile * kTileRows;
    rows_ = std::min(kTileRows, p_.points - first_);
    const int64_t point = (p_.shared_points ? 0 : sample * p_.points) + first_;
    inputs_ = {p_.coordinates + point * p_.inputs, p_.inputs};
    nodes_ = p_.nodes + point * K;
    shares_ = p_.shares + point * K;
  }

  [[nodiscard]] int64_t rows() const { return rows_; }
  /// Where the tile starts in an array of [B, N, O].
  [[nodiscard]] int64_t offset(int64_t sample) const { return (sample * p_.points + first_) * p_.outputs; }
  [[nodiscard]] const int64_t* nodes(int64_t row) const { return nodes_ + row * K; }
  [[nodiscard]] const float* shares(int64_t row) const { return shares_ + row * K; }
  [[nodiscard]] const float* outputs() const { return outputs_.data(); }
  [[nodiscard]] const float* output_dots() const { return output_dots_.data(); }
  /// δ_l, after `backward_keeping_deltas`.
  [[nodiscard]] Rows delta(int64_t layer) const { return deltas_[layer]; }
  /// Where φ̇_l goes before `forward_dots`.
  [[nodiscard]] Rows shift_dot(int64_t layer) const { return slope_dots_[layer]; }

  template <class Float>
  [[nodiscard]] HWY_INLINE Stencil<K, Float> stencil(Float* grid, int64_t row, float factor = 1) const {
    return {grid, p_.width, nodes(row), shares(row), factor};
  }

  template <bool kKeepSlopes>
  void forward(ConstRows grids) {
    const int64_t width = p_.width;
    const Vec omega = splat(p_.omega);
    const Vec to_half_turns = splat(p_.omega * std::numbers::inv_pi_v<float>);
    // Decoding needs only two matrices, which then stay in the nearest cache.
    const auto hidden = [&](int64_t l) { return kKeepSlopes ? hidden_[l] : pair_[l % 2]; };
    for (int64_t l = 0; l < p_.layers; ++l) {
      if (l == 0) {
        multiply<Write::kOver>(inputs_.left(), {p_.parameters.first, width}, hidden(0), rows_, p_.inputs, width);
      } else {
        multiply<Write::kOver>(hidden(l - 1).left(), square(p_.hidden_transposed, l), hidden(l), rows_, width, width);
      }
      // Two short loops overlap better than one with a long chain of dependent operations.
      const float* const bias = p_.parameters.bias + l * width;
      for (int64_t row = 0; row < rows_; ++row) {
        const auto shift = stencil(grids[l], row);
        float* const h = hidden(l)[row];
        for (int64_t c = 0; c < width; c += kLanes) {
          store(hn::Mul(shift.added_to(hn::Add(load(h + c), load(bias + c)), c), to_half_turns), h + c);
        }
      }
      for (int64_t row = 0; row < rows_; ++row) {
        float* const h = hidden(l)[row];
        float* const slope = slopes_[l][row];
        for (int64_t c = 0; c < width; c += kPanel) {
          const HalfTurns low(load(h + c));
          const HalfTurns high(load(h + c + kLanes));
          store(low.sine(), h + c);
          store(high.sine(), h + c + kLanes);
          if constexpr (kKeepSlopes) {
            store(hn::Mul(low.cosine(), omega), slope + c);
            store(hn::Mul(high.cosine(), omega), slope + c + kLanes);
          }
        }
      }
    }
    read_out(hidden(p_.layers - 1), p_.parameters.out_bias, outputs_.data());
  }

  /// Adds the gradients of Σ cotangent · f to `grids`, and to `parameters` unless that is null.
  void backward(const float* cotangent, const Parameters<float>* parameters, Rows grids) {
    if (parameters != nullptr) add_output_gradients(cotangent, *parameters);
    pull_outputs(cotangent, pair_[(p_.layers - 1) % 2]);
    for (int64_t l = p_.layers - 1; l >= 0; --l) {
      const Rows delta = pair_[l % 2];
      apply_slope(l, delta);
      scatter(delta, grids[l]);
      if (parameters != nullptr) add_layer_gradients(l, delta, *parameters);
      if (l > 0) pull(l, delta, pair_[(l - 1) % 2]);
    }
  }

  void backward_keeping_deltas(const float* cotangent) {
    pull_outputs(cotangent, deltas_[p_.layers - 1]);
    for (int64_t l = p_.layers - 1; l >= 0; --l) {
      apply_slope(l, deltas_[l]);
      if (l > 0) pull(l, deltas_[l], deltas_[l - 1]);
    }
  }

  /// Adds each row of `values` to the nodes around its point, times that row's factor if there are any.
  void scatter(Rows values, float* grid, const float* factors = nullptr) const {
    const int64_t width = p_.width;
    for (int64_t row = 0; row < rows_; ++row) {
      const auto around = stencil(grid, row, factors == nullptr ? 1 : factors[row]);
      const float* const value = values[row];
      for (int64_t c = 0; c < width; c += kLanes) around.scatter(load(value + c), c);
    }
  }

  void interpolate_shift_dots(ConstRows direction) const {
    const int64_t width = p_.width;
    for (int64_t l = 0; l < p_.layers; ++l) {
      for (int64_t row = 0; row < rows_; ++row) {
        const auto around = stencil(direction[l], row);
        float* const to = shift_dot(l)[row];
        for (int64_t c = 0; c < width; c += kLanes) store(around.added_to(splat(0), c), to + c);
      }
    }
  }

  /// u̇_l = W_l ḣ_{l-1} + φ̇_l,  ḣ_l = c_l ⊙ u̇_l,  ċ_l = −ω² h_l ⊙ u̇_l.
  void forward_dots() {
    const int64_t width = p_.width;
    const Vec bend = splat(-p_.omega * p_.omega);
    for (int64_t l = 0; l < p_.layers; ++l) {
      if (l > 0) {
        multiply<Write::kAdd>(hidden_dots_[l - 1].left(), square(p_.hidden_transposed, l), slope_dots_[l], rows_, width,
                              width);
      }
      for (int64_t row = 0; row < rows_; ++row) {
        const float* const h = hidden_[l][row];
        const float* const slope = slopes_[l][row];
        float* const h_dot = hidden_dots_[l][row];
        float* const slope_dot = slope_dots_[l][row];
        for (int64_t c = 0; c < width; c += kLanes) {
          const Vec u_dot = load(slope_dot + c);
          store(hn::Mul(load(slope + c), u_dot), h_dot + c);
          store(hn::Mul(hn::Mul(bend, load(h + c)), u_dot), slope_dot + c);
        }
      }
    }
    read_out(hidden_dots_[p_.layers - 1], nullptr, output_dots_.data());
  }

  /// The derivative of `backward`, by the product rule on each of its steps.
  void backward_dots(const float* cotangent, const float* cotangent_dot, const Parameters<float>& parameters,
                     Rows grids) {
    const int64_t width = p_.width;
    const int64_t last = p_.layers - 1;
    add_output_gradients(cotangent_dot, parameters);
    multiply<Write::kAdd>({cotangent, 1, p_.outputs}, hidden_dots_[last].view(), {parameters.out, width}, p_.outputs,
                          rows_, width);
    pull_outputs(cotangent, deltas_[last % 2]);
    pull_outputs(cotangent_dot, pair_[last % 2]);
    for (int64_t l = last; l >= 0; --l) {
      const Rows delta = deltas_[l % 2];
      const Rows delta_dot = pair_[l % 2];
      for (int64_t row = 0; row < rows_; ++row) {
        const float* const slope = slopes_[l][row];
        const float* const slope_dot = slope_dots_[l][row];
        float* const g = delta[row];
        float* const g_dot = delta_dot[row];
        for (int64_t c = 0; c < width; c += kLanes) {
          store(hn::MulAdd(load(g_dot + c), load(slope + c), hn::Mul(load(g + c), load(slope_dot + c))), g_dot + c);
          store(hn::Mul(load(g + c), load(slope + c)), g + c);
        }
      }
      scatter(delta_dot, grids[l]);
      add_layer_gradients(l, delta_dot, parameters);
      if (l == 0) break;
      multiply<Write::kAdd>(delta.transposed(), hidden_dots_[l - 1].view(), square(parameters.hidden, l), width, rows_,
                            width);
      pull(l, delta, deltas_[(l - 1) % 2]);
      pull(l, delta_dot, pair_[(l - 1) % 2]);
    }
  }

 private:
  // Sine layer l's matrix among those after the first.
  template <class Float>
  [[nodiscard]] RowsOf<Float> square(Float* all, int64_t l) const {
    return RowsOf<Float>{all, p_.width + kRowGap}.from((l - 1) * p_.width);
  }

  void read_out(Rows last, const float* bias, float* to) const {
    for (int64_t row = 0; row < rows_; ++row) {
      for (int64_t j = 0; j < p_.outputs; ++j) {
        *to++ = dot(last[row], p_.parameters.out + j * p_.width, p_.width) + (bias == nullptr ? 0 : bias[j]);
      }
    }
  }

  void pull_outputs(const float* cotangent, Rows g) const {
    multiply<Write::kOver>({cotangent, p_.outputs, 1}, {p_.parameters.out, p_.width}, g, rows_, p_.outputs, p_.width);
  }

  void pull(int64_t l, Rows delta, Rows g_below) const {
    multiply<Write::kOver>(delta.left(), square(p_.parameters.hidden, l), g_below, rows_, p_.width, p_.width);
  }

  void apply_slope(int64_t l, Rows g) const {
    const int64_t width = p_.width;
    for (int64_t row = 0; row < rows_; ++row) {
      const float* const slope = slopes_[l][row];
      float* const values = g[row];
      for (int64_t c = 0; c < width; c += kLanes) store(hn::Mul(load(values + c), load(slope + c)), values + c);
    }
  }

  void add_output_gradients(const float* cotangent, const Parameters<float>& parameters) const {
    multiply<Write::kAdd>({cotangent, 1, p_.outputs}, hidden_[p_.layers - 1].view(), {parameters.out, p_.width},
                          p_.outputs, rows_, p_.width);
    for (int64_t j = 0; j < p_.outputs; ++j) {
      float sum = 0;
      for (int64_t row = 0; row < rows_; ++row) sum += cotangent[row * p_.outputs + j];
      parameters.out_bias[j] += sum;
    }
  }

  void add_layer_gradients(int64_t l, Rows delta, const Parameters<float>& parameters) const {
    const int64_t width = p_.width;
    const float one = 1;
    multiply<Write::kAdd>({&one, 0, 0}, delta.view(), {parameters.bias + l * width, width}, 1, rows_, width);
    if (l == 0) {
      multiply<Write::kAdd>(inputs_.transposed(), delta.view(), {parameters.first, width}, p_.inputs, rows_, width);
    } else {
      multiply<Write::kAdd>(delta.transposed(), hidden_[l - 1].view(), square(parameters.hidden, l), width, rows_,
                            width);
    }
  }

  const FieldProblem p_;
  Scratch hidden_, slopes_, hidden_dots_, slope_dots_, deltas_, pair_;
  std::vector<float> outputs_, output_dots_;
  int64_t first_ = 0, rows_ = 0;
  ConstRows inputs_{};
  const int64_t* nodes_ = nullptr;
  const float* shares_ = nullptr;
};

}  // namespace fieldcast::ops::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
