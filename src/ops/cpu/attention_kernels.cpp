#include "ops/cpu/attention_kernels.h"

#include <algorithm>
#include <numbers>
#include <vector>

#include "ops/cpu/field_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ops/cpu/attention_kernels.cpp"
#include <hwy/foreach_target.h>  // compiles the rest of this file once per target

#include "ops/cpu/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fieldcast::ops::cpu::HWY_NAMESPACE {
namespace {

// With fewer outputs, a panel of the matrix product would be mostly padding.
constexpr int64_t kFewOutputs = 4;

// e^x for x ≤ 0, as 2^n · e^r with |r| ≤ ln 2 / 2. Taylor's sixth order is then within 2e-7.
HWY_INLINE Vec falling_exponential(Vec x) {
  const Vec bounded = hn::Max(x, splat(-60));
  const Vec whole = hn::Round(hn::Mul(bounded, splat(std::numbers::log2e_v<float>)));
  const Vec rest = hn::NegMulAdd(whole, splat(std::numbers::ln2_v<float>), bounded);
  Vec sum = splat(1.F / 720);
  HWY_UNROLL(6)
  for (const float coefficient : {1.F / 120, 1.F / 24, 1.F / 6, 0.5F, 1.F, 1.F})
    sum = hn::MulAdd(sum, rest, splat(coefficient));
  const hn::RebindToSigned<Floats> integers;
  return hn::BitCast(Floats(),
                     hn::Add(hn::BitCast(integers, sum), hn::ShiftLeft<23>(hn::ConvertInRangeTo(integers, whole))));
}

void softmax(float* scores, const float* biases, int64_t size) {
  Vec most = splat(-3e38F);
  for (int64_t r = 0; r < size; r += kLanes) most = hn::Max(most, hn::Add(load(scores + r), load(biases + r)));
  most = hn::MaxOfLanes(Floats(), most);
  Vec sum = splat(0);
  for (int64_t r = 0; r < size; r += kPanel) {
    const Vec low = falling_exponential(hn::Sub(hn::Add(load(scores + r), load(biases + r)), most));
    const Vec high = falling_exponential(hn::Sub(hn::Add(load(scores + r + kLanes), load(biases + r + kLanes)), most));
    store(low, scores + r);
    store(high, scores + r + kLanes);
    sum = hn::Add(sum, hn::Add(low, high));
  }
  const Vec inverse = hn::Div(splat(1), hn::SumOfLanes(Floats(), sum));
  for (int64_t r = 0; r < size; r += kLanes) store(hn::Mul(load(scores + r), inverse), scores + r);
}

// Calls `use(head, first, height, queries, shares)` for each head and tile of queries.
template <class Use>
HWY_INLINE void for_each_tile(const AttentionProblem& p, const float* queries, int64_t count, const Use& use) {
  std::vector<float> buffer(kTileRows * (p.rows + kRowGap));
  const Rows shares{buffer.data(), p.rows + kRowGap};
  for (int64_t h = 0; h < p.heads; ++h) {
    const ConstRows all{queries + (p.shared_queries ? 0 : h * p.entries), p.entries * (p.shared_queries ? 1 : p.heads)};
    for (int64_t first = 0; first < count; first += kTileRows) {
      const int64_t height = std::min(kTileRows, count - first);
      multiply<Write::kOver>(all.from(first).left(), {p.keys + h * p.entries * p.rows, p.rows}, shares, height,
                             p.entries, p.rows);
      for (int64_t q = 0; q < height; ++q) softmax(shares[q], p.biases, p.rows);
      use(h, first, height, all.from(first), shares);
    }
  }
}

void attend(const AttentionProblem& p, const float* queries, int64_t count, float* outputs) {
  const Rows all{outputs, p.padded_outputs};
  for_each_tile(p, queries, count,
                [&](int64_t h, int64_t first, int64_t height, ConstRows /*queries*/, Rows shares) HWY_ATTR {
                  if (p.outputs > kFewOutputs) {
                    multiply<Write::kAdd>(shares.left(), {p.values + h * p.rows * p.padded_outputs, p.padded_outputs},
                                          all.from(first), height, p.rows, p.padded_outputs);
                    return;
                  }
                  for (int64_t q = 0; q < height; ++q) {
                    for (int64_t o = 0; o < p.outputs; ++o)
                      all[first + q][o] += dot(shares[q], p.values_transposed + (h * p.outputs + o) * p.rows, p.rows);
                  }
                });
}

// With shares P and their cotangents g, the scores' are P ⊙ (g − P · g).
void attend_backward(const AttentionProblem& p, const float* queries, int64_t count, const float* cotangents,
                     const AttentionGradients& to) {
  std::vector<float> buffer(kTileRows * (p.rows + kRowGap));
  const Rows slopes{buffer.data(), p.rows + kRowGap};
  for_each_tile(p, queries, count, [&](int64_t h, int64_t first, int64_t height, ConstRows own, Rows shares) HWY_ATTR {
    const ConstRows given{cotangents + first * p.outputs, p.outputs};
    const int64_t values = h * p.outputs * p.rows;
    multiply<Write::kAdd>(given.transposed(), shares.view(), {to.values_transposed + values, p.rows}, p.outputs, height,
                          p.rows);
    multiply<Write::kOver>(given.left(), {p.values_transposed + values, p.rows}, slopes, height, p.outputs, p.rows);
    for (int64_t q = 0; q < height; ++q) {
      const Vec mean = splat(dot(shares[q], slopes[q], p.rows));
      for (int64_t r = 0; r < p.rows; r += kLanes)
        store(hn::Mul(load(shares[q] + r), hn::Sub(load(slopes[q] + r), mean)), slopes[q] + r);
    }
    multiply<Write::kAdd>(own.transposed(), slopes.view(), {to.keys + h * p.entries * p.rows, p.rows}, p.entries,
                          height, p.rows);
    if (p.keys_transposed == nullptr) return;
    const Rows all{to.queries + (p.shared_queries ? 0 : h * p.padded_entries),
                   p.padded_entries * (p.shared_queries ? 1 : p.heads)};
    multiply<Write::kAdd>(slopes.left(), {p.keys_transposed + h * p.rows * p.padded_entries, p.padded_entries},
                          all.from(first), height, p.rows, p.padded_entries);
  });
}

}  // namespace
}  // namespace fieldcast::ops::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fieldcast::ops::cpu {

HWY_EXPORT(attend);
HWY_EXPORT(attend_backward);

void attend(const AttentionProblem& problem, const float* queries, int64_t count, float* outputs) {
  HWY_DYNAMIC_DISPATCH(attend)(problem, queries, count, outputs);
}

void attend_backward(const AttentionProblem& problem, const float* queries, int64_t count, const float* cotangents,
                     const AttentionGradients& gradients) {
  HWY_DYNAMIC_DISPATCH(attend_backward)(problem, queries, count, cotangents, gradients);
}

}  // namespace fieldcast::ops::cpu
#endif
