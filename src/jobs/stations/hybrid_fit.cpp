#include "jobs/stations/hybrid_fit.h"

#include <ATen/Parallel.h>

#include "jobs/stations/distribution.h"

namespace fieldcast::stations {
namespace {

constexpr int64_t kQueriesInStep = 768;
constexpr int64_t kDropoutPatterns = 4096;
constexpr double kShortestMemory = 60;  // steps
constexpr double kMemoryOfStart = 10;   // times as long, or a fine-tuning would forget what it began with

}  // namespace

HybridFit::HybridFit(const Survey& survey, const Record& record, const Lessons& lessons, const Regression& regression,
                     const Settings& settings, at::Device device)
    : survey_(survey),
      record_(record),
      lessons_(lessons),
      regression_(regression),
      settings_(settings),
      device_(device),
      batch_(settings.integer("train.batch") > 0 ? settings.integer("train.batch")
                                                 : std::clamp<int64_t>(kQueriesInStep / lessons.queries(), 8, 32)) {}

double HybridFit::steps_per_epoch() const {
  const int64_t sites = count_true(survey_.climate.local.select(2, 0).isfinite().any(1));
  return static_cast<double>(lessons_.moments() * sites) / static_cast<double>(batch_ * lessons_.queries());
}

Loss HybridFit::loss(const Hybrid& network, const Lesson& lesson, const Tensor& dropout) const {
  const Regression::Estimate base = regression_.estimate(lesson.evidence);
  const Tensor errors = ((lesson.anomalies - base.anomalies) / base.scales).nan_to_num();
  // Below a bound all quantiles are the bound, so a dry day does not ask the network to hit it exactly.
  const Tensor least = at::where(survey_.each(&Traits::never_negative) > 0, 0, survey_.each(&Traits::least));
  const Tensor bound =
      ((least - survey_.each(&Traits::mean)) / survey_.each(&Traits::scale)).clamp_min(-1e6).to(at::kFloat);
  const Tensor floor = (errors - (lesson.values - bound) / base.scales).nan_to_num().to(device_);
  // Huber's loss resists outliers, but would bias the mean of a skewed variable.
  const Tensor knee = (1.5 + 8 * survey_.each(&Traits::skewed)).to(device_, at::kFloat);

  const Correction correction =
      network.correct(network.encode(lesson.outlook.scenes(), record_.sites), lesson.places, lesson.evidence, dropout);
  const Tensor targets = errors.to(device_);
  const Tensor of_mean = at::huber_loss(correction.shifts / knee, targets / knee, at::Reduction::None) * knee.square();
  const Tensor quantiles =
      (correction.quantiles + correction.shifts.detach().unsqueeze(2)).clamp_min(floor.unsqueeze(2));
  const Tensor misses = targets.unsqueeze(2) - quantiles;
  const Tensor of_quantiles = (misses * levels().to(device_) - misses.clamp_max(0)).mean(2);
  return {((of_mean + 2 * of_quantiles) * lesson.weights.to(device_)).sum(), as_number(lesson.weights.sum()),
          errors.size(0)};
}

std::pair<Hybrid, Outcome> HybridFit::train(const std::string& name, const Budget& budget, Trainer& trainer,
                                            const Random& random, const Hybrid* start) const {
  const Hybrid network = start != nullptr ? Hybrid(start->shape(), moved(cloned(start->weights()), device_))
                                          : Hybrid(survey_, settings_, random[name], device_);
  const double dropped = settings_.number("local.dropout");
  const Tensor patterns =
      ((random[name]["dropout"].uniform({kDropoutPatterns, network.width()}, 0.5) + 0.5 >= dropped) / (1 - dropped))
          .to(device_);
  const Hardships hardships{settings_.number("train.hide_variable"), settings_.number("train.noise"), 0.07};
  // Weights forget within a few epochs, so the less data there is, the stronger the decay.
  const double rate = settings_.number("train.rate");
  const double memory = std::max(settings_.number("local.memory") * steps_per_epoch(), kShortestMemory) *
                        (start != nullptr ? kMemoryOfStart : 1);
  Group matrices{{}, rate, 1 / (rate * memory)};
  Group rest{{}, rate};
  for (const auto& [key, parameter] : network.parameters()) {
    const bool decays = key.starts_with("W_") || key.find(".W") != std::string::npos || key.ends_with(".G");
    (decays ? matrices : rest).parameters[key] = parameter;
  }
  const int64_t queries = lessons_.queries();
  const Stage stage{.name = name,
                    .groups = {matrices, rest},
                    .schedule = Schedule::kLinear,
                    .steps_per_epoch = std::numeric_limits<int64_t>::max(),
                    .clip_norm = 1,
                    .batch = [&](const Step& step) -> Batch {
                      const Tensor drawn = step.random["dropout"]
                                               .integers(network.layers() * batch_ * queries, kDropoutPatterns)
                                               .view({-1, batch_ * queries});
                      return {batch_, [&, drawn, random = step.random](int64_t first, int64_t stop) {
                                const Tensor dropout =
                                    rows_at(patterns, drawn.slice(1, first * queries, stop * queries).to(device_));
                                return loss(network, lessons_.draw(random, first, stop, hardships), dropout);
                              }};
                    },
                    .slice_by_thread = true};
  return {network, trainer.run(stage, budget)};
}

double HybridFit::calibrate(Ensemble& ensemble, const std::vector<Lesson>& held_back) const {
  const size_t count = held_back.size();
  const int64_t variables = survey_.count();
  std::vector<Tensor> shifts(count + 1, at::zeros({0, variables}));
  std::vector<Tensor> errors = shifts;
  std::vector<Tensor> quantiles(count + 1, at::zeros({0, variables, kLevels}));
  std::vector<Tensor> cells(count + 1, at::zeros({0, variables}, at::kLong));
  at::parallel_for(0, std::ssize(held_back), 1, [&](int64_t begin, int64_t end) {
    const at::NoGradGuard no_grad;
    for (int64_t i = begin; i < end; ++i) {
      const Lesson& lesson = held_back[i];
      const Correction correction = ensemble.uncalibrated(ensemble.encode(lesson.outlook.scenes(), record_.sites),
                                                          lesson.places, lesson.evidence);
      const Regression::Estimate base = regression_.estimate(lesson.evidence);
      shifts[i] = correction.shifts;
      quantiles[i] = correction.quantiles;
      errors[i] = (lesson.anomalies - base.anomalies) / base.scales;
      cells[i] = task_cells(lesson.evidence);
    }
  });
  // Errors of interpolation differ from site to site. Those of forecasts are shared by whole regions.
  const auto moments = static_cast<double>(count_true(record_.step_ends > survey_.last_time));
  const auto sites = static_cast<double>(record_.sites.count());
  const double regional = moments * (1 + sites / 30);
  return ensemble.calibrate({at::cat(shifts), at::cat(quantiles)}, at::cat(errors), at::cat(cells),
                            {moments * (1 + sites / 3), regional, regional});
}

}  // namespace fieldcast::stations
