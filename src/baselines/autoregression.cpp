#include "baselines/autoregression.h"

#include <array>
#include <cmath>
#include <numeric>

#include "baselines/kernel_ridge.h"
#include "data/roll_out.h"

namespace fieldcast {
namespace {

constexpr std::array kRidges{1., 1e-1, 3e-2, 1e-2, 3e-3, 1e-3, 3e-4, 1e-4, 1e-5, 1e-6, 1e-8, 1e-10};
constexpr std::array kFewRidges{3e-2, 1e-3, 1e-5, 1e-10};
constexpr int64_t kMostTerms = 1024;

// [B, K · rank + terms]
Tensor inputs_of(const Tensor& history, const Tensor& drive, const Coupling& coupling) {
  const Tensor flat = history.flatten(1);
  return coupling.added == 0 ? flat : at::cat({flat, coupling.terms(flat, drive)}, 1);
}

// The normal equations of one rank and coupling, which every ridge shares.
class Regression {
 public:
  Regression(const CodeWindows& steps, int64_t rank, const Coupling& coupling)
      : radius_(safe_radius(steps.future.slice(2, 0, rank))), coupling_(coupling) {
    const Tensor inputs =
        inputs_of(steps.history.slice(2, 0, rank), drive_at(steps.drives, 0), coupling).to(at::kDouble);
    const Tensor outputs = steps.future.select(1, 0).slice(1, 0, rank).to(at::kDouble);
    input_mean_ = inputs.mean(0, true);
    output_mean_ = outputs.mean(0, true);
    const Tensor centred = inputs - input_mean_;
    gram_ = at::mm(centred.t(), centred);
    moments_ = at::mm(centred.t(), outputs);
  }

  [[nodiscard]] Autoregression solved(double ridge) const {
    const double penalty = ridge * as_number(gram_.trace()) + 1e-20;
    const Tensor slopes = at::linalg_solve(gram_ + penalty * at::eye(gram_.size(0), at::kDouble), moments_);
    return {at::cat({slopes, output_mean_ - at::mm(input_mean_, slopes)}).to(at::kFloat), ridge, radius_, coupling_};
  }

 private:
  double radius_;
  Coupling coupling_;
  Tensor input_mean_, output_mean_, gram_, moments_;
};

}  // namespace

CodeWindows CodeWindows::around(const Tensor& table, int64_t run_length, const Tensor& starts, int64_t history,
                                int64_t horizon, const Tensor& drives) {
  const Tensor first = starts.unsqueeze(1);
  const Tensor ahead = at::arange(1, horizon + 1);
  const Tensor beyond = first.remainder(run_length) + ahead >= run_length;
  const Tensor later = (first + ahead).clamp_max(table.size(0) - 1);
  return {table.index({first + at::arange(1 - history, 1)}),
          table.index({later}).masked_fill_(beyond.unsqueeze(2), NAN),
          drives.defined() ? drives.index({later - 1}) : drives};
}

double CodeWindows::error_of(const Tensor& forecasts) const {
  const Tensor whole = at::constant_pad_nd(forecasts, {0, future.size(2) - forecasts.size(2)});
  return as_number((whole - future).square().sum(2).nanmean(0).clamp_min(1e-30).log().nanmean().exp());
}

std::vector<double> CodeWindows::leads() const {
  std::vector<double> leads(future.size(1));
  std::iota(leads.begin(), leads.end(), 1);
  return leads;
}

Autoregression Autoregression::fit(const CodeWindows& steps, int64_t rank, double ridge, const Coupling& coupling) {
  return Regression(steps, rank, coupling).solved(ridge);
}

Autoregression Autoregression::select(const CodeWindows& steps, const CodeWindows& validation,
                                      const std::vector<int64_t>& ranks, const std::vector<Coupling>& couplings) {
  Autoregression best;
  double lowest = INFINITY;
  const auto try_ridges = [&](const Regression& regression, const auto& ridges) {
    for (const double ridge : ridges) {
      const Autoregression candidate = regression.solved(ridge);
      const double error =
          validation.error_of(candidate.forecast(validation.history, validation.leads(), validation.drives));
      if (error < lowest || !best.map.defined()) {
        lowest = error;
        best = candidate;
      }
    }
  };
  for (const int64_t rank : ranks) {
    try_ridges(Regression(steps, rank, {}), kRidges);
    for (const Coupling& coupling : couplings) {
      if (coupling.size(rank * steps.history.size(1)) <= std::min(kMostTerms, steps.history.size(0)))
        try_ridges(Regression(steps, rank, coupling), kFewRidges);
    }
  }
  if (best.coupling.added > 0) try_ridges(Regression(steps, best.rank(), best.coupling), kRidges);
  return best;
}

Tensor Autoregression::forecast(const Tensor& history, const std::vector<double>& leads, const Tensor& drives,
                                const Tensor& start) const {
  const auto advance = [&](Tensor states, int64_t step, double fraction) {
    // Newton's forward formula, through this state and the next few under this step's drive.
    std::vector<Tensor> differences{states.select(1, -1)};
    const int64_t degree = curved && fraction < 1 ? 3 : 1;
    for (int64_t k = 0; k < degree; ++k) {
      differences.push_back(
          at::addmm(map[-1], inputs_of(states, drive_at(drives, step), coupling), map.slice(0, 0, -1)));
      if (bends.rows.defined()) {
        const Tensor nearness = gaussian_kernel(states.flatten(1).to(at::kDouble), bends.histories, bends.sharpness);
        differences.back().add_(at::mm(nearness, bends.rows));
      }
      states = shifted_in(states, differences.back());
    }
    if (fraction == 1) return differences.back();
    Tensor sum = differences[0];
    double binomial = 1;
    for (int64_t k = 1; k <= degree; ++k) {
      for (int64_t i = degree; i >= k; --i) differences[i] = differences[i] - differences[i - 1];
      binomial *= (fraction + 1 - static_cast<double>(k)) / static_cast<double>(k);
      sum = sum.add(differences[k], binomial);
    }
    return sum;
  };
  return roll_out(history.slice(2, 0, rank()), leads, radius, advance, start).states;
}

double safe_radius(const Tensor& states) { return 2 * as_number(states.norm(2, -1).nan_to_num(0).max()); }

}  // namespace fieldcast
