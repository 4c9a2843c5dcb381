#include "jobs/dynamics/scores.h"

#include <numeric>

#include "data/clock.h"

namespace fieldcast::dynamics {
namespace {

constexpr int64_t kValuesPerBlock = 1 << 23;
constexpr double kNetworkMargin = 1.01;

Json errors(const Tensor& squared) {
  return {{"mse", to_vector<double>(squared)}, {"rmse", to_vector<double>(squared.sqrt())}};
}

}  // namespace

Scores score(const DynamicsParts& parts, const Frames& frames, const Sites& sites, const Tensor& starts,
             int64_t first_lead, int64_t horizon, std::optional<Moment> deadline, Observer& observer) {
  std::vector<double> leads(horizon - first_lead + 1);
  std::iota(leads.begin(), leads.end(), first_lead);
  const std::vector<Method> methods = parts.methods();
  const Tensor sums = at::zeros({std::ssize(methods), std::ssize(leads), frames.variables()}, at::kDouble);
  const Tensor counts = at::zeros_like(sums[0]);
  // Shuffled, and in blocks that grow as time allows, so that stopping early leaves a fair sample.
  const Tensor shuffled = starts.index_select(0, Random(0).subset(starts.size(0), starts.size(0)));
  const int64_t largest = std::max<int64_t>(1, kValuesPerBlock / (std::ssize(leads) * frames.frame_size()));
  const Moment began = now();
  int64_t done = 0;
  const auto next_size = [&] {
    if (!deadline) return largest;
    if (done == 0) return int64_t{1};
    const double fitting =
        static_cast<double>(done) * seconds_between(now(), *deadline) / seconds_between(began, now());
    return std::min({largest, 4 * done, static_cast<int64_t>(fitting)});
  };
  for (int64_t size = next_size(); size > 0 && done < starts.size(0); size = next_size()) {
    const Tensor block = shuffled.slice(0, done, done + size);
    done += block.size(0);
    const Given given = Given::read(frames, sites, block, parts.history);
    const Query query = parts.query(given, sites, leads);
    const Tensor truth = frames.read_stretch(block, first_lead, std::ssize(leads));
    const Tensor missing = truth.isnan();
    counts.add_((~missing).sum(at::IntArrayRef{0, 2}));
    for (const Method method : methods) {
      // Only missing truth is skipped. A NaN forecast spoils its score, as it should.
      const Tensor errors = (parts.forecast(method, given, query, observer) - truth).masked_fill_(missing, 0);
      sums[static_cast<int64_t>(method)].add_(errors.square_().sum(2).sum(0, false, at::kDouble));
    }
  }
  return {leads, done, sums / counts};
}

Tensor best_methods(const Scores& scores) {
  const Tensor errors = scores.by_method.clone();
  errors.slice(0, static_cast<int64_t>(Method::kMarble)).mul_(kNetworkMargin);
  Tensor best = errors.nan_to_num(INFINITY).argmin(0);
  // A lead with nothing to score takes the choice before it. The linear model is the safe first one.
  const Tensor unscored = errors.isnan().all(0);
  best[0].masked_fill_(unscored[0], static_cast<int64_t>(Method::kLinear));
  for (int64_t lead = 1; lead < best.size(0); ++lead)
    best[lead].copy_(at::where(unscored[lead], best[lead - 1], best[lead]));
  return best;
}

Json report(const DynamicsParts& parts, const Scores& scores) {
  const Tensor choice = parts.chosen_at(at::tensor(scores.leads, at::kDouble));
  const Tensor spread = parts.survey.scaling.spread;
  const Tensor by_method = scores.by_method * spread.masked_fill(spread == 0, 1).square();
  const Tensor of_model = by_method.gather(0, choice.unsqueeze(0))[0];
  Json result = {{"leads", to_vector<int64_t>(at::tensor(scores.leads, at::kDouble))},
                 {"step", describe(parts.survey.step)},
                 {"forecasts", scores.forecasts}};
  for (int64_t v = 0; v < choice.size(1); ++v) {
    const Variable& variable = parts.survey.variables[v];
    result["units"][variable.name] = variable.attributes.value("units", "");
    result["scores"][variable.name]["model"] = errors(of_model.select(1, v));
    for (int64_t method = by_method.size(0) - 1; method >= 0; --method) {
      result["scores"][variable.name][kMethodNames.at(method)] = errors(by_method[method].select(1, v));
    }
    result["method"][variable.name] = kMethodNames.at(parts.choice.select(1, v).bincount().argmax().item<int64_t>());
    for (const int64_t method : to_vector<int64_t>(choice.select(1, v))) {
      result["method_by_lead"][variable.name].push_back(kMethodNames.at(method));
    }
  }
  return result;
}

}  // namespace fieldcast::dynamics
