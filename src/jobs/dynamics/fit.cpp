#include <ATen/Parallel.h>

#include "base/check.h"
#include "base/ranks.h"
#include "data/time_grid.h"
#include "fieldcast/dynamics.h"
#include "jobs/dynamics/calibration.h"
#include "jobs/dynamics/kernel_method.h"
#include "jobs/dynamics/network_fit.h"
#include "jobs/dynamics/outset.h"
#include "jobs/dynamics/scores.h"
#include "jobs/dynamics/shapes.h"
#include "jobs/dynamics/tuning.h"
#include "jobs/fingerprints.h"
#include "jobs/identity.h"
#include "jobs/planning.h"
#include "jobs/tuning.h"

namespace fieldcast {
namespace {

using dynamics::Workload;

constexpr double kFewestSecondsForNetwork = 1.5;
constexpr int64_t kMostValidationStarts = 512;
constexpr double kShareToScoreStart = 0.02;

std::string own_length(const Settings& settings) {
  const int64_t field = settings.integer("field.epochs");
  const int64_t dynamics = settings.integer("dynamics.epochs");
  return field == 0 || dynamics == 0 ? "" : fmt::format("{} and {} epochs", field, dynamics);
}

// Of the budget, after reading, rounded up to a power of two. It is estimated and not timed, so that a resumed fit
// takes the same frames.
double share_left(const Runs& runs, double seconds) {
  constexpr double kSecondsToReadValue = 12e-9;
  const auto values = static_cast<double>(runs.times.numel() * runs.domain.points.size(0) * std::ssize(runs.variables));
  const double share = 1 - values * kSecondsToReadValue / seconds;
  return std::exp2(std::ceil(std::log2(std::clamp(share, 1e-3, 1.))));
}

dynamics::Scores validate(const DynamicsParts& parts, const Workload& work, std::optional<Moment> deadline,
                          Observer& observer, int64_t most = kMostValidationStarts) {
  Observer silent;
  const Tensor starts = work.original.timeline.starts_at(thinned(work.split.starts, most), work.history);
  if (starts.numel() == 0)
    reject("no held-back forecast starts from a real frame and reaches another; set a longer step");
  dynamics::Scores scores =
      dynamics::score(parts, work.original, {starts, work.history, 1, work.split.horizon, deadline}, silent);
  for (const int64_t v : to_vector<int64_t>(indices_where(scores.by_method[0].isnan().all(0)))) {
    observer.note(
        fmt::format("{} has no held-back readings, so its forecasts are not validated", work.survey.variables[v].name));
  }
  return scores;
}

// Gives the parts their intervals, and their scores as a summary.
void summarise(DynamicsParts& parts, const Workload& work, dynamics::Scores scores, std::optional<Moment> deadline) {
  const dynamics::Calibration calibration = dynamics::calibrate(parts, work, deadline);
  parts.spread = calibration.spread;
  scores.coverage = calibration.coverage;
  parts.summary = dynamics::report(parts, scores);
  parts.summary.update(parts.survey.drivers.describe());
}

// The model that a fine-tuning must beat, on as many held-back forecasts as there is time to make with both.
struct Rival {
  DynamicsParts parts;
  int64_t starts = kMostValidationStarts;

  Rival(DynamicsParts start, const Workload& work, const std::optional<Moment>& deadline) : parts(std::move(start)) {
    Observer silent;
    parts.spread.reset();
    parts.survey.drivers = work.survey.drivers;
    parts.choice = parts.chosen_at(at::arange(1, work.split.horizon + 1));
    const auto soon = [&] {
      return deadline ? std::optional(after(now(), kShareToScoreStart * seconds_between(now(), *deadline)))
                      : std::nullopt;
    };
    if (deadline) starts = std::max<int64_t>(1, validate(parts, work, soon(), silent).forecasts);
    const dynamics::Scores scores = validate(parts, work, {}, silent, starts);
    summarise(parts, work, scores, soon());
  }
};

// For a fine-tuning, `runs` are at the sites of its `start`, and otherwise that is null.
std::shared_ptr<DynamicsParts> fitted(const Runs& runs, Settings settings, const FitPlan& plan, Observer& observer,
                                      const DynamicsParts* start, const Tensor& learned = {}) {
  std::optional<dynamics::Inheritance> inherited;
  if (start != nullptr) inherited = {dynamics::widened_survey(*start, runs), start->classical.climatology, learned};
  const double seconds = time_budget(plan, own_length(settings), observer);
  const dynamics::Allowance allowance{plan.steps, deadline_of(plan, seconds)};
  const Random random(plan.seed);
  const Workload work = Workload::prepare(runs, settings, seconds * at::get_num_threads(), random, plan.device,
                                          observer, share_left(runs, seconds), inherited ? &*inherited : nullptr);
  dynamics::check_settings(settings, work);
  const Checkpoint checkpoint = open_checkpoint(plan, settings, with_start(identity_of(runs, work.digest), start));
  Trainer trainer(random, observer, checkpoint);

  const auto parts = std::make_shared<DynamicsParts>();
  parts->survey = work.survey;
  parts->history = work.history;
  parts->fingerprints = fingerprints_of(work.original.frames, work.original.sites.unit);
  std::optional<Rival> rival;
  if (start != nullptr) rival.emplace(*start, work, allowance.deadline);
  const Moment classical_began = now();
  parts->classical = dynamics::Classical::fit(work);
  const double classical_seconds = seconds_between(classical_began, now());
  const auto seconds_left = [&] { return allowance.deadline ? seconds_between(now(), *allowance.deadline) : INFINITY; };
  const bool rejoin = settings.flag("rejoin");
  const dynamics::Classical final_classical =
      rejoin && seconds_left() > 2 * classical_seconds ? parts->classical.refitted(work) : parts->classical;

  const bool fallback = settings.flag("fallback");
  // Each of the next two reads all the frames again, and must leave the network its turn.
  const auto has_time = [&] { return seconds_left() > 12 * classical_seconds; };
  const std::optional<dynamics::KernelMethod> kernel =
      fallback && has_time() ? dynamics::KernelMethod::fit(work, parts->classical, rejoin) : std::nullopt;
  if (kernel) parts->kernel = kernel->validated;
  if (settings.flag("sparse_sites") && has_time())
    parts->sparse_sites = dynamics::SparseSites::fit(work, parts->classical, final_classical, plan.steps, observer);

  // Preparing the network takes a few times as long as the classical methods did.
  std::optional<dynamics::NetworkFit> network_fit;
  if (seconds_left() > kFewestSecondsForNetwork + 4 * classical_seconds) {
    const dynamics::Network* const weights = start != nullptr && start->network ? &*start->network : nullptr;
    network_fit.emplace(settings, work, allowance, trainer, observer, weights).train();
    parts->network = network_fit->network();
  } else if (fallback) {
    observer.note("the budget left no time for the network, so the model holds only the classical methods");
  } else {
    reject("the budget leaves no time for the network, and fallback=false allows nothing else; give more --minutes");
  }

  const auto within = [&](double share) {
    return allowance.deadline ? std::optional(after(now(), share * seconds_left())) : std::nullopt;
  };
  const dynamics::Scores scores = rival ? validate(*parts, work, {}, observer, rival->starts)
                                        : validate(*parts, work, within(network_fit && rejoin ? 0.35 : 0.6), observer);
  parts->choice = dynamics::best_methods(scores);
  if (!fallback) parts->choice.fill_(static_cast<int64_t>(dynamics::Method::kMarble));
  summarise(*parts, work, scores, within(network_fit && rejoin ? 0.2 : 0.5));

  parts->classical = final_classical;
  // It is large, so a model keeps it only if it answers.
  parts->kernel.reset();
  if (kernel && count_true(parts->choice == static_cast<int64_t>(dynamics::Method::kKernel)) > 0)
    parts->kernel = kernel->kept;
  if (network_fit && rejoin && count_true(parts->choice == static_cast<int64_t>(dynamics::Method::kMarble)) > 0) {
    network_fit->rejoin();
    parts->network = network_fit->network();
  }
  parts->summary.update({{"validated_on", work.split.description},
                         {"ranks", ranks::count()},
                         {"resumed_from", checkpoint.resumed_from()},
                         {"field_points", network_fit ? network_fit->field_points() : 0},
                         {"training", trainer.curves()},
                         {"seed", plan.seed},
                         {"settings", settings.values()}});
  if (rival) keep_better(*parts, std::move(rival->parts), dynamics::errors_in, observer);
  return parts;
}

}  // namespace

DynamicsModel DynamicsModel::fit(const Runs& runs, Settings settings, const FitPlan& plan, Observer& observer) {
  return DynamicsModel(fitted(runs, std::move(settings), plan, observer, nullptr));
}

DynamicsModel DynamicsModel::fine_tuned(const Runs& runs, Settings settings, const FitPlan& plan,
                                        Observer& observer) const {
  const Settings asked = settings;
  settings = tuning_settings(asked, this->settings(), parts_->network.has_value());
  const Runs placed = dynamics::at_sites_of(*parts_, runs, observer);
  const bool on_steps = is_even(placed) && !parts_->survey.resampled;
  settings.set("step", on_steps ? 0 : Clock(placed.time_units, placed.calendar).length_of(parts_->survey.step));
  // At the runs' own points, as `evaluate` takes them.
  Observer silent;
  const dynamics::Matched own = dynamics::match_runs(*parts_, runs, true, silent);
  const Tensor met = fingerprints_of(own.frames, own.sites.unit, at::arange(own.frames.count()));
  const std::shared_ptr<DynamicsParts> parts = fitted(placed, settings, plan, observer, parts_.get(),
                                                      remembered(met, parts_->fingerprints).view({runs.count(), -1}));
  parts->fingerprints = std::get<0>(at::_unique(at::cat({parts->fingerprints.flatten(), met})));
  record_settings(parts->summary, asked, settings);
  return DynamicsModel(parts);
}

Json DynamicsModel::summary() const { return parts_->summary; }

}  // namespace fieldcast
