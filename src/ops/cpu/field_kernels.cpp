#include "ops/cpu/field_kernels.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ops/cpu/field_kernels.cpp"
#include <hwy/foreach_target.h>  // compiles the rest of this file once per target

#include "ops/cpu/field_tile-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fieldcast::ops::cpu::HWY_NAMESPACE {
namespace {

template <int K>
class Worker {
 public:
  Worker(const FieldProblem& problem, Share share)
      : p_(problem),
        share_(share),
        tile_(problem),
        cotangent_(kTileRows * p_.outputs),
        cotangent_dot_(kTileRows * p_.outputs),
        factors_(kTileRows) {}

  void decode(float* outputs) {
    for (int64_t item = share_.begin; item < share_.end; ++item) {
      const int64_t sample = enter<false>(item);
      std::copy_n(tile_.outputs(), tile_.rows() * p_.outputs, outputs + tile_.offset(sample));
    }
  }

  double gradient(const Parameters<float>* parameters, SampleSums grids) {
    if (p_.shared_grids) {
      shared_gradient(grids);
      return NAN;
    }
    double loss = 0;
    for (int64_t item = share_.begin; item < share_.end; ++item) {
      loss += compare(enter<true>(item));
      tile_.backward(cotangent_.data(), parameters, sums_of(item, grids));
    }
    return loss;
  }

  void curvature(const float* direction, const Parameters<float>& parameters, SampleSums grids) {
    if (p_.shared_grids) {
      shared_curvature(direction, parameters, {grids.spill, grids.size});
      return;
    }
    for (int64_t item = share_.begin; item < share_.end; ++item) {
      const int64_t sample = enter<true>(item);
      compare(sample);
      tile_.interpolate_shift_dots(grids_of(direction, sample, p_.samples));
      tile_.forward_dots();
      const float* const weights = p_.weights + tile_.offset(sample);
      for (int64_t i = 0; i < tile_.rows() * p_.outputs; ++i)
        cotangent_dot_[i] = 2 * weights[i] * tile_.output_dots()[i];
      tile_.backward_dots(cotangent_.data(), cotangent_dot_.data(), parameters, sums_of(item, grids));
    }
  }

  void normal_equations(const Slope& slope, SampleSums sums) {
    const int64_t coefficients = p_.layers * slope.bases;
    const Scratch by_coefficient(1, coefficients);
    const Scratch by_corner(1, slope.bases);
    const Scratch by_code(1, slope.columns);
    const Rows jacobian = by_code[0];
    for (int64_t item = share_.begin; item < share_.end; ++item) {
      const int64_t offset = tile_.offset(enter<true>(item));
      const Rows sum{sums_of(item, sums).data, slope.columns};
      const int64_t rows = tile_.rows();
      for (int64_t j = 0; j < p_.outputs; ++j) {
        select_output(j, 0);
        for (int64_t i = j; i < rows * p_.outputs; i += p_.outputs) cotangent_[i] = std::sqrt(p_.weights[offset + i]);
        tile_.backward_keeping_deltas(cotangent_.data());
        project_deltas(slope, by_corner[0], by_coefficient[0]);
        multiply<Write::kOver>(by_coefficient[0].left(), {slope.map, slope.columns}, jacobian, rows, coefficients,
                               slope.columns);
        for (int64_t row = 0, i = j; row < rows; ++row, i += p_.outputs) {
          jacobian[row][slope.columns - 1] = cotangent_[i] * (tile_.outputs()[i] - p_.targets[offset + i]);
        }
        multiply<Write::kAdd>(jacobian.transposed(), jacobian.view(), sum, slope.columns, rows, slope.columns);
      }
    }
  }

 private:
  [[nodiscard]] ConstRows grids_of(const float* all, int64_t sample, int64_t samples) const {
    const int64_t size = p_.grid_nodes * p_.width;
    return {all + sample * size, samples * size};
  }

  // Moves to an item, takes it forward and returns its sample.
  template <bool kKeepSlopes>
  int64_t enter(int64_t item) {
    const int64_t sample = item / p_.tiles();
    tile_.move_to(sample, item % p_.tiles());
    tile_.template forward<kKeepSlopes>(grids_of(p_.grids, sample, p_.shared_grids ? 1 : p_.samples));
    return sample;
  }

  [[nodiscard]] Rows sums_of(int64_t item, SampleSums sums) const {
    const int64_t sample = item / p_.tiles();
    if (sample * p_.tiles() < share_.begin) return {sums.spill, sums.size};
    const Rows own{sums.all + sample * sums.size, p_.samples * sums.size};
    if (item % p_.tiles() == 0) {
      for (int64_t part = 0; part < sums.parts; ++part) std::fill_n(own[part], sums.size, 0.F);
    }
    return own;
  }

  // Sets the cotangent to ∂loss/∂f against a sample's targets, and returns the loss.
  double compare(int64_t sample) {
    const int64_t offset = tile_.offset(sample);
    float loss = 0;
    for (int64_t i = 0; i < tile_.rows() * p_.outputs; ++i) {
      const float residual = tile_.outputs()[i] - p_.targets[offset + i];
      cotangent_[i] = 2 * p_.weights[offset + i] * residual;
      loss += p_.weights[offset + i] * residual * residual;
    }
    return loss;
  }

  // Sets the cotangent to `value` for output j, and to 0 for the others.
  void select_output(int64_t j, float value) {
    std::ranges::fill(cotangent_, 0.F);
    for (int64_t row = 0; row < tile_.rows(); ++row) cotangent_[row * p_.outputs + j] = value;
  }

  // Sets the factors to ∂loss/∂f_j against a sample's targets.
  void compare_output(int64_t sample, int64_t j) {
    const int64_t offset = tile_.offset(sample);
    for (int64_t row = 0, i = j; row < tile_.rows(); ++row, i += p_.outputs) {
      factors_[row] = 2 * p_.weights[offset + i] * (tile_.outputs()[i] - p_.targets[offset + i]);
    }
  }

  // All samples have one f and one δ per output. They differ only in the residual that scales δ.
  void shared_gradient(SampleSums grids) {
    const int64_t tiles = p_.tiles();
    for (int64_t tile = 0; tile < tiles; ++tile) {
      enter<true>(tile);
      for (int64_t j = 0; j < p_.outputs; ++j) {
        select_output(j, 1);
        tile_.backward_keeping_deltas(cotangent_.data());
        for (int64_t sample = share_.begin / tiles; sample < share_.end / tiles; ++sample) {
          compare_output(sample, j);
          // Only a sample's first visit may clear its sums.
          const Rows sums = j == 0 ? sums_of(sample * tiles + tile, grids)
                                   : Rows{grids.all + sample * grids.size, p_.samples * grids.size};
          for (int64_t l = 0; l < p_.layers; ++l) tile_.scatter(tile_.delta(l), sums[l], factors_.data());
        }
      }
    }
  }

  // The sum over samples b of e_b ḟ_b, with e_b = ∂loss/∂f and ḟ_b = δ · φ̇_b, is linear in φ̇_b. So one tangent pass
  // along Σ e_b φ̇_b serves all samples, with the cotangent's own derivative Σ 2 w_b ḟ_b.
  void shared_curvature(const float* direction, const Parameters<float>& parameters, Rows grids) {
    const int64_t tiles = p_.tiles();
    for (int64_t tile = 0; tile < tiles; ++tile) {
      enter<true>(tile);
      for (int64_t j = 0; j < p_.outputs; ++j) {
        select_output(j, 1);
        tile_.backward_keeping_deltas(cotangent_.data());
        std::ranges::fill(cotangent_dot_, 0.F);
        for (int64_t l = 0; l < p_.layers; ++l) {
          std::fill(tile_.shift_dot(l)[0], tile_.shift_dot(l)[tile_.rows()], 0.F);
        }
        for (int64_t sample = share_.begin / tiles; sample < share_.end / tiles; ++sample) {
          add_shared_tangent(grids_of(direction, sample, p_.samples), sample, j);
        }
        tile_.forward_dots();
        tile_.backward_dots(cotangent_.data(), cotangent_dot_.data(), parameters, grids);
      }
    }
  }

  void add_shared_tangent(ConstRows direction, int64_t sample, int64_t j) {
    const int64_t width = p_.width;
    const float* const weights = p_.weights + tile_.offset(sample);
    compare_output(sample, j);
    for (int64_t row = 0, i = j; row < tile_.rows(); ++row, i += p_.outputs) {
      const Vec factor = splat(factors_[row]);
      Vec output_dot = splat(0);
      for (int64_t l = 0; l < p_.layers; ++l) {
        const auto around = tile_.stencil(direction[l], row);
        const float* const delta = tile_.delta(l)[row];
        float* const sum = tile_.shift_dot(l)[row];
        for (int64_t c = 0; c < width; c += kLanes) {
          const Vec shift_dot = around.added_to(splat(0), c);
          output_dot = hn::MulAdd(shift_dot, load(delta + c), output_dot);
          store(hn::MulAdd(factor, shift_dot, load(sum + c)), sum + c);
        }
      }
      cotangent_dot_[i] += 2 * weights[i] * hn::ReduceSum(Floats(), output_dot);
    }
  }

  // ∂f/∂(coefficient of basis m in layer l) = δ_l · basis. Neighbouring rows in one cell share a product per corner.
  void project_deltas(const Slope& slope, Rows by_corner, Rows by_coefficient) const {
    const int64_t rows = tile_.rows();
    std::fill(by_coefficient[0], by_coefficient[rows], 0.F);
    for (int64_t begin = 0, end = 0; begin < rows; begin = end) {
      while (end < rows && std::equal(tile_.nodes(begin), tile_.nodes(begin) + K, tile_.nodes(end))) ++end;
      for (int64_t l = 0; l < p_.layers; ++l) {
        for (int k = 0; k < K; ++k) {
          const float* const bases = slope.grids + (l * p_.grid_nodes + tile_.nodes(begin)[k]) * p_.width * slope.bases;
          multiply<Write::kOver>(tile_.delta(l).from(begin).left(), {bases, slope.bases}, by_corner, end - begin,
                                 p_.width, slope.bases);
          for (int64_t row = begin; row < end; ++row) {
            add_scaled(by_coefficient[row] + l * slope.bases, tile_.shares(row)[k], by_corner[row - begin],
                       slope.bases);
          }
        }
      }
    }
  }

  const FieldProblem p_;
  Share share_;
  Tile<K> tile_;
  std::vector<float> cotangent_, cotangent_dot_, factors_;
};

template <class Task>
auto with_worker(const FieldProblem& problem, Share share, const Task& task) {
  switch (problem.corners) {
    case 1:
      return task(Worker<1>(problem, share));
    case 2:
      return task(Worker<2>(problem, share));
    case 4:
      return task(Worker<4>(problem, share));
    case 8:
      return task(Worker<8>(problem, share));
    default:
      throw std::invalid_argument("the field's kernels need 1, 2, 4 or 8 nodes around a point");
  }
}

int64_t panel_width() { return kPanel; }

void decode(const FieldProblem& problem, Share share, float* outputs) {
  with_worker(problem, share, [&](auto worker) { worker.decode(outputs); });
}

double gradient(const FieldProblem& problem, Share share, const Parameters<float>* parameters, SampleSums grids) {
  return with_worker(problem, share, [&](auto worker) { return worker.gradient(parameters, grids); });
}

void curvature(const FieldProblem& problem, Share share, const float* direction, const Parameters<float>& parameters,
               SampleSums grids) {
  with_worker(problem, share, [&](auto worker) { worker.curvature(direction, parameters, grids); });
}

void normal_equations(const FieldProblem& problem, Share share, const Slope& slope, SampleSums sums) {
  with_worker(problem, share, [&](auto worker) { worker.normal_equations(slope, sums); });
}

}  // namespace
}  // namespace fieldcast::ops::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fieldcast::ops::cpu {

HWY_EXPORT(panel_width);
HWY_EXPORT(decode);
HWY_EXPORT(gradient);
HWY_EXPORT(curvature);
HWY_EXPORT(normal_equations);

int64_t panel_width() { return HWY_DYNAMIC_DISPATCH(panel_width)(); }

void decode(const FieldProblem& problem, Share share, float* outputs) {
  HWY_DYNAMIC_DISPATCH(decode)(problem, share, outputs);
}

double gradient(const FieldProblem& problem, Share share, const Parameters<float>* parameters, SampleSums grids) {
  return HWY_DYNAMIC_DISPATCH(gradient)(problem, share, parameters, grids);
}

void curvature(const FieldProblem& problem, Share share, const float* direction, const Parameters<float>& parameters,
               SampleSums grids) {
  HWY_DYNAMIC_DISPATCH(curvature)(problem, share, direction, parameters, grids);
}

void normal_equations(const FieldProblem& problem, Share share, const Slope& slope, SampleSums sums) {
  HWY_DYNAMIC_DISPATCH(normal_equations)(problem, share, slope, sums);
}

}  // namespace fieldcast::ops::cpu
#endif
