// Each lane of a vector holds one query, so a Cholesky factorisation of a few rows still fills the vectors.
#include "ops/cpu/kriging_kernels.h"

#include <algorithm>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ops/cpu/kriging_kernels.cpp"
#include <hwy/foreach_target.h>  // compiles the rest of this file once per target
//

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fieldcast::ops::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Doubles = hn::CappedTag<double, 8>;
using Wide = hn::Vec<Doubles>;
constexpr int64_t kQueries = hn::MaxLanes(Doubles());

// A matrix of vectors.
class Lanes {
 public:
  Lanes(int64_t rows, int64_t columns) : columns_(columns), size_(rows * columns), data_(size_ * kQueries) {}

  HWY_INLINE Wide operator()(int64_t row, int64_t column) const {
    return hn::LoadU(Doubles(), data_.data() + (row * columns_ + column) * kQueries);
  }
  HWY_INLINE void set(int64_t row, int64_t column, Wide value) {
    hn::StoreU(value, Doubles(), data_.data() + (row * columns_ + column) * kQueries);
  }
  void read(int64_t lane, const double* all, int64_t query) {
    for (int64_t i = 0; i < size_; ++i) data_[i * kQueries + lane] = all[query * size_ + i];
  }
  void write(int64_t lane, double* all, int64_t query) const {
    for (int64_t i = 0; i < size_; ++i) all[query * size_ + i] = data_[i * kQueries + lane];
  }

 private:
  int64_t columns_, size_;
  std::vector<double> data_;
};

class Solver {
 public:
  explicit Solver(const KrigingProblem& problem)
      : p_(problem),
        k_(p_.sites),
        offsets_(k_, p_.axes),
        drifts_(k_, p_.drift_axes),
        nuggets_(1, k_),
        lower_(k_ + 2, k_),
        results_(1, k_ + 1) {}

  void solve(int64_t first, int64_t count) {
    for (int64_t lane = 0; lane < kQueries; ++lane) {
      const int64_t query = first + std::min(lane, count - 1);
      offsets_.read(lane, p_.offsets, query);
      drifts_.read(lane, p_.drifts, query);
      nuggets_.read(lane, p_.nuggets, query);
    }
    fill();
    factorise();
    substitute();
    for (int64_t lane = 0; lane < count; ++lane) results_.write(lane, p_.results, first + lane);
  }

 private:
  static HWY_INLINE Wide all(double value) { return hn::Set(Doubles(), value); }

  // e^(-h) for h ≥ 0, as the 64th power of e^(-h / 64) from its series: within 1e-13, with no table or integer work.
  static HWY_INLINE Wide decay(Wide h) {
    const Wide x = hn::Mul(hn::Min(h, all(32)), all(-1. / 64));
    Wide sum = all(1. / 5040);
    HWY_UNROLL(7)
    for (const double coefficient : {1. / 720, 1. / 120, 1. / 24, 1. / 6, 0.5, 1., 1.})
      sum = hn::MulAdd(sum, x, all(coefficient));
    HWY_UNROLL(6)
    for (int doubling = 0; doubling < 6; ++doubling) sum = hn::Mul(sum, sum);
    return sum;
  }

  // The lower triangle of C, and under it the two right-hand sides c and 1. Each pass is a short loop whose rounds do
  // not wait for each other.
  void fill() {
    const Wide smoothness = all(p_.smoothness);
    const Wide curvature = all(p_.curvature);
    const double added = p_.multiquadric ? 1 : 0;  // under the root
    for (int64_t i = 0; i <= k_; ++i) {
      const int64_t stop = std::min(i, k_);
      for (int64_t j = 0; j < stop; ++j) {
        Wide square = all(added);
        for (int64_t e = 0; e < p_.axes; ++e) {
          const Wide gap = i < k_ ? hn::Sub(offsets_(i, e), offsets_(j, e)) : offsets_(j, e);
          square = hn::MulAdd(gap, gap, square);
        }
        lower_.set(i, j, hn::Sqrt(square));
      }
      for (int64_t j = 0; j < stop; ++j) {
        const Wide h = lower_(i, j);
        lower_.set(i, j,
                   p_.multiquadric ? hn::Div(all(1), h)
                                   : hn::Mul(hn::MulAdd(h, hn::MulAdd(h, curvature, smoothness), all(1)), decay(h)));
      }
      if (i == k_) break;
      lower_.set(i, i, hn::Add(all(1), nuggets_(0, i)));
      for (int64_t e = 0; e < p_.drift_axes; ++e) {
        const Wide own = drifts_(i, e);
        for (int64_t j = 0; j <= i; ++j) lower_.set(i, j, hn::MulAdd(own, drifts_(j, e), lower_(i, j)));
      }
    }
    for (int64_t j = 0; j < k_; ++j) lower_.set(k_ + 1, j, all(1));
  }

  // C = L Lᵀ, with reciprocals on the diagonal. The last two rows become L⁻¹ c and L⁻¹ 1.
  void factorise() {
    for (int64_t j = 0; j < k_; ++j) {
      // Two rows at a time hide the latency of the sums. A row left over is simply done twice.
      for (int64_t i = j; i < k_ + 2; i += 2) {
        const int64_t next = std::min(i + 1, k_ + 1);
        Wide upper = lower_(i, j);
        Wide under = lower_(next, j);
        for (int64_t m = 0; m < j; ++m) {
          upper = hn::NegMulAdd(lower_(i, m), lower_(j, m), upper);
          under = hn::NegMulAdd(lower_(next, m), lower_(j, m), under);
        }
        const Wide pivot = i == j ? hn::Div(all(1), hn::Sqrt(upper)) : lower_(j, j);
        lower_.set(i, j, i == j ? pivot : hn::Mul(upper, pivot));
        lower_.set(next, j, hn::Mul(under, pivot));
      }
    }
  }

  void substitute() {
    Wide explained = all(0);
    Wide missing = all(1);
    Wide flat = all(0);
    for (int64_t j = 0; j < k_; ++j) {
      explained = hn::MulAdd(lower_(k_, j), lower_(k_, j), explained);
      missing = hn::NegMulAdd(lower_(k_, j), lower_(k_ + 1, j), missing);
      flat = hn::MulAdd(lower_(k_ + 1, j), lower_(k_ + 1, j), flat);
    }
    const Wide multiplier = hn::Div(missing, flat);
    results_.set(0, k_, hn::MulAdd(multiplier, missing, hn::Sub(all(1), explained)));
    for (int64_t j = 0; j < k_; ++j) results_.set(0, j, hn::MulAdd(multiplier, lower_(k_ + 1, j), lower_(k_, j)));
    for (int64_t j = k_ - 1; j >= 0; --j) {
      const Wide weight = hn::Mul(results_(0, j), lower_(j, j));
      results_.set(0, j, weight);
      for (int64_t m = 0; m < j; ++m) results_.set(0, m, hn::NegMulAdd(lower_(j, m), weight, results_(0, m)));
    }
  }

  const KrigingProblem p_;
  const int64_t k_;
  Lanes offsets_, drifts_, nuggets_, lower_, results_;
};

void krige(const KrigingProblem& problem, int64_t begin, int64_t end) {
  Solver solver(problem);
  for (int64_t first = begin; first < end; first += kQueries) solver.solve(first, std::min(kQueries, end - first));
}

}  // namespace
}  // namespace fieldcast::ops::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fieldcast::ops::cpu {

HWY_EXPORT(krige);

void krige(const KrigingProblem& problem, int64_t begin, int64_t end) {
  HWY_DYNAMIC_DISPATCH(krige)(problem, begin, end);
}

}  // namespace fieldcast::ops::cpu
#endif
