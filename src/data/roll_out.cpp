#include "data/roll_out.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fieldcast {

Tensor shifted_in(const Tensor& history, const Tensor& next) {
  return history.size(1) == 1 ? next.unsqueeze(1) : at::cat({history.slice(1, 1), next.unsqueeze(1)}, 1);
}

Trajectory roll_out(Tensor history, const std::vector<double>& leads, double radius, const Advance& advance,
                    const Tensor& start) {
  Trajectory trajectory;
  // A start beyond the training states may stay there.
  const Tensor first = start.defined() ? start.to(history.device()) : history.select(1, -1);
  const Tensor reach = (1.5 * first.norm(2, 1, true)).clamp_min(radius);
  const auto bounded = [&](const Tensor& states, double lead) {
    const Tensor norms = states.norm(2, 1, true);
    if (count_true(norms <= reach) == norms.numel()) return states;
    trajectory.held_from = std::min(trajectory.held_from, lead);
    return at::where(norms.isfinite(), states * (reach / norms).nan_to_num(1).clamp_max(1), history.select(1, -1));
  };
  std::vector<size_t> order(leads.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t index) { return leads[index]; });
  std::vector<Tensor> states(leads.size());
  int64_t step = 0;
  for (const size_t index : order) {
    for (; static_cast<double>(step + 1) <= leads[index]; ++step)
      history = shifted_in(history, bounded(advance(history, step, 1), static_cast<double>(step + 1)));
    const double rest = leads[index] - static_cast<double>(step);
    states[index] = rest > 0 ? bounded(advance(history, step, rest), leads[index]) : history.select(1, -1);
  }
  trajectory.states = at::stack(states, 1);
  return trajectory;
}

}  // namespace fieldcast
