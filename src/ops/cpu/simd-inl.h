// Vector building blocks, compiled once per SIMD target: the matrix product and the sine.
#if defined(FIELDCAST_OPS_CPU_SIMD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FIELDCAST_OPS_CPU_SIMD_INL_H
#undef FIELDCAST_OPS_CPU_SIMD_INL_H
#else
#define FIELDCAST_OPS_CPU_SIMD_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace fieldcast::ops::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 16>;
using Vec = hn::Vec<Floats>;
constexpr int64_t kLanes = hn::MaxLanes(Floats());
constexpr int64_t kPanel = 2 * kLanes;

HWY_INLINE Vec load(const float* from) { return hn::LoadU(Floats(), from); }
HWY_INLINE void store(Vec value, float* to) { hn::StoreU(value, Floats(), to); }
HWY_INLINE Vec splat(float value) { return hn::Set(Floats(), value); }

/// The left operand of a product. It is read one float at a time, so it may be transposed.
struct Strided {
  const float* data;
  int64_t row_step, column_step;
};

/// Rows of consecutive floats.
template <class Float>
struct RowsOf {
  Float* data;
  int64_t stride;

  Float* operator[](int64_t row) const { return data + row * stride; }
  [[nodiscard]] RowsOf from(int64_t row, int64_t column = 0) const { return {data + row * stride + column, stride}; }
  [[nodiscard]] RowsOf<const float> view() const { return {data, stride}; }
  [[nodiscard]] Strided left() const { return {data, stride, 1}; }
  [[nodiscard]] Strided transposed() const { return {data, 1, stride}; }
};
using Rows = RowsOf<float>;
using ConstRows = RowsOf<const float>;

enum class Write : uint8_t { kOver, kAdd };

// Six rows of two vectors fill 12 of AVX2's 16 registers, and hide the latency of its two multiply-add units.
template <int kRows, Write kWrite>
HWY_INLINE void multiply_block(Strided a, ConstRows b, int64_t depth, Rows c) {
  Vec sums[kRows][2];  // NOLINT(*-avoid-c-arrays): std::array would drop the vectors' alignment attribute
  HWY_UNROLL(6)
  for (int r = 0; r < kRows; ++r) {
    sums[r][0] = kWrite == Write::kAdd ? load(c[r]) : splat(0);
    sums[r][1] = kWrite == Write::kAdd ? load(c[r] + kLanes) : splat(0);
  }
  HWY_UNROLL(4)
  for (int64_t k = 0; k < depth; ++k) {
    const Vec low = load(b[k]);
    const Vec high = load(b[k] + kLanes);
    HWY_UNROLL(6)
    for (int r = 0; r < kRows; ++r) {
      const Vec factor = splat(a.data[r * a.row_step + k * a.column_step]);
      sums[r][0] = hn::MulAdd(factor, low, sums[r][0]);
      sums[r][1] = hn::MulAdd(factor, high, sums[r][1]);
    }
  }
  HWY_UNROLL(6)
  for (int r = 0; r < kRows; ++r) {
    store(sums[r][0], c[r]);
    store(sums[r][1], c[r] + kLanes);
  }
}

/// c [rows, columns] = or += a [rows, depth] · b [depth, columns]. `columns` is a multiple of kPanel.
template <Write kWrite>
HWY_NOINLINE void multiply(Strided a, ConstRows b, Rows c, int64_t rows, int64_t depth, int64_t columns) {
  const auto below = [&](int64_t row) { return Strided{a.data + row * a.row_step, a.row_step, a.column_step}; };
  for (int64_t column = 0; column < columns; column += kPanel) {
    const ConstRows panel = b.from(0, column);
    int64_t row = 0;
    // Eight rows go faster as 4 + 4 than as 6 + 2.
    for (; row + 6 <= rows && rows - row != 8; row += 6) {
      multiply_block<6, kWrite>(below(row), panel, depth, c.from(row, column));
    }
    for (; row + 4 <= rows; row += 4) multiply_block<4, kWrite>(below(row), panel, depth, c.from(row, column));
    for (; row + 2 <= rows; row += 2) multiply_block<2, kWrite>(below(row), panel, depth, c.from(row, column));
    if (row < rows) multiply_block<1, kWrite>(below(row), panel, depth, c.from(row, column));
  }
}

HWY_INLINE float dot(const float* a, const float* b, int64_t size) {
  Vec low = splat(0);
  Vec high = splat(0);
  for (int64_t i = 0; i < size; i += kPanel) {
    low = hn::MulAdd(load(a + i), load(b + i), low);
    high = hn::MulAdd(load(a + i + kLanes), load(b + i + kLanes), high);
  }
  return hn::ReduceSum(Floats(), hn::Add(low, high));
}

/// to += factor · from.
HWY_INLINE void add_scaled(float* to, float factor, const float* from, int64_t size) {
  for (int64_t i = 0; i < size; i += kLanes) store(hn::MulAdd(splat(factor), load(from + i), load(to + i)), to + i);
}

/// An angle counted in half turns. Taking off the nearest whole number is then exact, however large the angle is.
class HalfTurns {
 public:
  HWY_INLINE explicit HalfTurns(Vec angle) {
    const Vec whole = hn::Round(angle);
    rest_ = hn::Sub(angle, whole);
    square_ = hn::Mul(rest_, rest_);
    sign_ = hn::BitCast(Floats(), hn::ShiftLeft<31>(hn::ConvertInRangeTo(hn::RebindToSigned<Floats>(), whole)));
  }

  // Least-squares fits on Chebyshev nodes of [-1/2, 1/2]; both errors are below 4e-9.
  [[nodiscard]] HWY_INLINE Vec sine() const {
    const Vec ratio = series({0.0772183861F, -0.598044194F, 2.55003119F, -5.16770687F, 3.14159258F});
    return hn::Mul(ratio, hn::Xor(rest_, sign_));
  }
  [[nodiscard]] HWY_INLINE Vec cosine() const {
    const Vec drop = series({-0.024417305F, 0.234951738F, -1.33521561F, 4.05870955F, -4.93480215F});
    return hn::Xor(hn::MulAdd(drop, square_, splat(1)), sign_);
  }

 private:
  [[nodiscard]] HWY_INLINE Vec series(const std::array<float, 5>& falling) const {
    Vec sum = splat(falling[0]);
    HWY_UNROLL(4)
    for (size_t i = 1; i < 5; ++i) sum = hn::MulAdd(sum, square_, splat(falling[i]));
    return sum;
  }

  Vec rest_, square_, sign_;
};

}  // namespace fieldcast::ops::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
