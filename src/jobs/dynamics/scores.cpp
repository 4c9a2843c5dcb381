#include "jobs/dynamics/scores.h"

#include <ranges>

#include "base/ranks.h"
#include "base/stopping.h"
#include "data/clock.h"

namespace fieldcast::dynamics {
namespace {

constexpr int64_t kValuesPerBlock = 1 << 23;
constexpr double kNetworkMargin = 1.01;
// Validation is at the training points, and a field holds up better between them than kriged components do.
constexpr double kKernelMargin = 2;

// Sums over the readings, by lead and variable, and their means.
class Means {
 public:
  Means(int64_t kinds, const Exam& exam, int64_t variables, const Tensor& weights)
      : first_lead_(exam.first_lead),
        weights_(weights.defined() ? weights.unsqueeze(1) : weights),
        sums_(at::zeros({kinds + 1, exam.horizon - exam.first_lead + 1, variables}, at::kDouble)) {}

  /// `values` are [B, leads, N, V], and 0 where there is no reading.
  void add(int64_t kind, const Trial& trial, const Tensor& values) const {
    const Tensor by_lead = (weights_.defined() ? values * weights_ : values).sum(2).sum(0, false, at::kDouble);
    sums_[kind].index_add_(0, trial.whole_leads - first_lead_, by_lead);
  }
  void count(const Trial& trial, const Tensor& readings) const { add(-1, trial, readings); }
  void sum_over_ranks() const { ranks::sum(sums_); }
  [[nodiscard]] Tensor means() const { return sums_.slice(0, 0, -1) / sums_[-1]; }

 private:
  int64_t first_lead_;
  Tensor weights_, sums_;
};

}  // namespace

Tensor error_scales(const Scaling& scaling) { return scaling.spread.masked_fill(scaling.spread == 0, 1); }

Scores score(const DynamicsParts& parts, const Matched& runs, const Exam& exam, Observer& observer,
             const std::function<void(const Marks&)>& watch) {
  const std::vector<Method> methods = parts.methods();
  const int64_t kinds = std::ssize(kMethodNames);
  const Frames& frames = runs.frames;
  const Means plain(kinds + 1, exam, frames.variables(), {});
  const Means weighted(kinds, exam, frames.variables(), runs.weights);
  const std::vector<double> leads = to_vector<double>(at::arange(exam.first_lead, exam.horizon + 1));
  const int64_t largest = std::max<int64_t>(1, std::min(kValuesPerBlock / (std::ssize(leads) * frames.frame_size()),
                                                        (exam.starts.size(0) + ranks::count() - 1) / ranks::count()));
  int64_t turn = 0;
  const auto add = [&](const Trial& trial) {
    stop_if_asked(observer);
    if (turn++ % ranks::count() != ranks::own()) return;
    const ranks::Alone alone;
    const Query query = parts.query(trial.given, runs.sites, trial.leads);
    const Tensor truth = trial.truth(frames);
    const Tensor missing = truth.isnan();
    Marks marks{trial, ~missing, at::zeros({kinds, truth.size(0), truth.size(1), truth.size(3)})};
    plain.count(trial, marks.present);
    if (runs.weights.defined()) weighted.count(trial, marks.present);
    const Tensor of_model = parts.spread ? at::zeros_like(truth) : Tensor();
    for (const Method method : methods) {
      // Only missing truth is skipped. A NaN forecast spoils its score, as it should.
      const Tensor errors = (parts.forecast(method, trial.given, query, observer) - truth).masked_fill_(missing, 0);
      if (parts.spread && count_true(parts.weight(method, trial.leads)) > 0)
        of_model.addcmul_(errors, parts.weight(method, trial.leads));
      plain.add(static_cast<int64_t>(method), trial, errors.square_());
      if (runs.weights.defined()) weighted.add(static_cast<int64_t>(method), trial, errors);
      if (watch) marks.squares[static_cast<int64_t>(method)].copy_(errors.sum(2));
    }
    if (parts.spread) {
      marks.misses = of_model.abs_();
      marks.deviations = parts.deviations(trial.given, query);
      plain.add(kinds, trial, marks.inside(parts.spread->curve, 2 * kUpperLevel - 1));
    }
    if (watch) watch(marks);
  };
  const int64_t done = for_each_trial(runs, exam, largest, add, kValuesPerBlock / frames.frame_size() + 1);
  plain.sum_over_ranks();
  weighted.sum_over_ranks();
  const Tensor by_method = at::full_like(plain.means().slice(0, 0, kinds), NAN);
  for (const Method method : methods)
    by_method[static_cast<int64_t>(method)].copy_(plain.means()[static_cast<int64_t>(method)]);
  return {leads, done, by_method, runs.weights.defined() ? weighted.means() : Tensor(),
          parts.spread ? plain.means()[kinds] : Tensor()};
}

Tensor best_methods(const Scores& scores) {
  const Tensor errors = scores.by_method.clone();
  errors[static_cast<int64_t>(Method::kMarble)].mul_(kNetworkMargin);
  const Tensor of_kernel = errors[static_cast<int64_t>(Method::kKernel)];
  of_kernel.masked_fill_(kKernelMargin * of_kernel > errors[static_cast<int64_t>(Method::kMarble)], INFINITY);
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
  const std::vector<Method> methods = parts.methods();
  Json result = {{"leads", to_vector<int64_t>(at::tensor(scores.leads, at::kDouble))},
                 {"step", describe(parts.survey.step)},
                 {"forecasts", scores.forecasts}};
  for (int64_t v = 0; v < choice.size(1); ++v) {
    const Variable& variable = parts.survey.variables[v];
    result["units"][variable.name] = variable.attributes.value("units", "");
    Json& by_method = result["scores"][variable.name];
    for (const auto& [prefix, squares] :
         {std::pair<std::string, Tensor>("", scores.by_method), {"weighted_", scores.weighted}}) {
      if (!squares.defined()) continue;
      const Tensor own = squares.select(2, v) * error_scales(parts.survey.scaling)[v].square();
      const auto add = [&](std::string_view method, const Tensor& squared) {
        by_method[method][prefix + "mse"] = to_vector<double>(squared);
        by_method[method][prefix + "rmse"] = to_vector<double>(squared.sqrt());
      };
      add("model", own.gather(0, choice.select(1, v).unsqueeze(0)));
      for (const Method method : methods | std::views::reverse)
        add(kMethodNames.at(static_cast<size_t>(method)), own[static_cast<int64_t>(method)]);
    }
    if (scores.coverage.defined()) by_method["model"]["coverage"] = to_vector<double>(scores.coverage.select(1, v));
    result["method"][variable.name] = kMethodNames.at(parts.choice.select(1, v).bincount().argmax().item<int64_t>());
    for (const int64_t method : to_vector<int64_t>(choice.select(1, v))) {
      result["method_by_lead"][variable.name].push_back(kMethodNames.at(method));
    }
  }
  return result;
}

}  // namespace fieldcast::dynamics
