#include "baselines/autoregression.h"

#include <cmath>
#include <numeric>

#include "data/roll_out.h"

namespace fieldcast {
namespace {

// The normal equations of one rank, which every ridge shares.
class Regression {
 public:
  Regression(const CodeWindows& steps, int64_t rank) : radius_(safe_radius(steps.future.slice(2, 0, rank))) {
    const Tensor inputs = steps.history.slice(2, 0, rank).flatten(1).to(at::kDouble);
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
    return {at::cat({slopes, output_mean_ - at::mm(input_mean_, slopes)}).to(at::kFloat), ridge, radius_};
  }

 private:
  double radius_;
  Tensor input_mean_, output_mean_, gram_, moments_;
};

}  // namespace

CodeWindows CodeWindows::around(const Tensor& table, int64_t run_length, const Tensor& starts, int64_t history,
                                int64_t horizon) {
  const Tensor first = starts.unsqueeze(1);
  const Tensor ahead = at::arange(1, horizon + 1);
  const Tensor beyond = first.remainder(run_length) + ahead >= run_length;
  return {table.index({first + at::arange(1 - history, 1)}),
          table.index({(first + ahead).clamp_max(table.size(0) - 1)}).masked_fill_(beyond.unsqueeze(2), NAN)};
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

Autoregression Autoregression::fit(const CodeWindows& steps, int64_t rank, double ridge) {
  return Regression(steps, rank).solved(ridge);
}

Autoregression Autoregression::select(const CodeWindows& steps, const CodeWindows& validation,
                                      const std::vector<int64_t>& ranks) {
  Autoregression best;
  double lowest = INFINITY;
  for (const int64_t rank : ranks) {
    const Regression regression(steps, rank);
    for (const double ridge : {1., 1e-1, 3e-2, 1e-2, 3e-3, 1e-3, 3e-4, 1e-4, 1e-5, 1e-6, 1e-8, 1e-10}) {
      const Autoregression candidate = regression.solved(ridge);
      const double error = validation.error_of(candidate.forecast(validation.history, validation.leads()));
      if (error < lowest || !best.map.defined()) {
        lowest = error;
        best = candidate;
      }
    }
  }
  return best;
}

Tensor Autoregression::forecast(const Tensor& history, const std::vector<double>& leads) const {
  const auto advance = [&](const Tensor& states, double fraction) {
    return states.select(1, -1).lerp(at::addmm(map[-1], states.flatten(1), map.slice(0, 0, -1)), fraction);
  };
  return roll_out(history.slice(2, 0, rank()), leads, radius, advance).states;
}

double safe_radius(const Tensor& states) { return 2 * as_number(states.norm(2, -1).nan_to_num(0).max()); }

}  // namespace fieldcast
