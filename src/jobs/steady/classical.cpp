#include "jobs/steady/classical.h"

#include "data/neighbours.h"

namespace fieldcast::steady {
namespace {

constexpr int64_t kMostCases = 2000;
constexpr int64_t kMostModes = 256;
constexpr int64_t kMostModeValues = 1 << 25;

// A gap takes the value of the nearest site that has one.
Tensor filled(const Tensor& sites, const Tensor& values) {
  std::vector<Tensor> columns = values.unbind(1);
  for (Tensor& column : columns) {
    const Tensor present = indices_where(~column.isnan());
    if (present.numel() == 0) column = at::zeros_like(column);
    if (present.numel() == 0 || present.numel() == column.numel()) continue;
    column = column.take(present.take(nearest(sites.index_select(0, present), sites, 1).indices.flatten()));
  }
  return at::stack(columns, 1);
}

// Each parameter has its own length. Each set of modes has one, and a power of its modes' deviations.
Tensor styles_of(const Survey& survey) {
  const auto of_modes = [](const Modes& modes) {
    const Tensor logarithms = (modes.basis.variances.sqrt() * modes.gain).log().to(at::kDouble);
    return at::stack({at::ones_like(logarithms), logarithms * 0.3}, 1);
  };
  return at::block_diag(
      {of_modes(survey.shapes), of_modes(survey.inputs), at::eye(survey.schema.parameters.count(), at::kDouble)});
}

}  // namespace

Classical Classical::fit(const Survey& survey, const std::vector<Problem>& problems, const Tensor& chosen,
                         const Classical* tuned, const Random& random) {
  const Tensor used = thinned(chosen, kMostCases);
  const std::vector<Tensor> values =
      collected(problems, used, [](const Problem& one) { return filled(one.placement.sites, solution_of(one)); });
  const int64_t most = std::clamp<int64_t>(kMostModeValues / values[0].numel(), 16, kMostModes);
  Classical classical{Modes::fit(values, most, 1e-11, random)};
  std::vector<Tensor> codes;
  codes.reserve(values.size());
  for (const Tensor& one : values) codes.push_back(classical.solutions.encode(one.unsqueeze(0)));
  classical.known = {at::stack(collected(problems, used, [](const Problem& one) { return one.code; })), at::cat(codes)};
  classical.spline_tuning = tuned != nullptr ? tuned->spline_tuning : Interpolant::tune_spline(classical.known);
  classical.process_tuning =
      tuned != nullptr ? tuned->process_tuning : Interpolant::tune_process(classical.known, styles_of(survey));
  classical.solve();
  return classical;
}

void Classical::solve() {
  spline = Interpolant::spline(known, spline_tuning);
  process = Interpolant::process(known, process_tuning);
  const Tensor squares = squared_distances(known.inputs, known.inputs);
  remotest =
      as_number(std::get<0>(squares.topk(std::min<int64_t>(4, squares.size(0)), 1, false)).slice(1, 1).mean(1).max());
}

Tensor Classical::answers(const Tensor& code) const {
  TORCH_CHECK(spline && process, "Classical::answers: needs `solve` first");
  const Tensor closest = known.outputs.index_select(0, (known.inputs - code).square().sum(1).argmin(0, true));
  return solutions.decode(
      at::cat({closest.to(at::kDouble), (*spline)(code.unsqueeze(0)), (*process)(code.unsqueeze(0))}));
}

double Classical::remoteness(const Tensor& code) const {
  const Tensor squares = (known.inputs - code).square().sum(1);
  return as_number(std::get<0>(squares.topk(std::min<int64_t>(3, squares.size(0)), 0, false)).mean());
}

}  // namespace fieldcast::steady
