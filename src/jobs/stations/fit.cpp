// A fit has two rounds. The trial holds stations and later times back; it finds how long to train, calibrates, scores
// and chooses the methods. The final round repeats the training on all the readings.
#include <ATen/Parallel.h>

#include "base/check.h"
#include "base/ranks.h"
#include "base/text.h"
#include "data/clock.h"
#include "data/tables/times.h"
#include "fieldcast/stations.h"
#include "jobs/identity.h"
#include "jobs/planning.h"
#include "jobs/stations/directions.h"
#include "jobs/stations/exams.h"
#include "jobs/stations/holdout.h"
#include "jobs/stations/hybrid_fit.h"
#include "jobs/stations/published_fit.h"
#include "jobs/stations/tuning.h"
#include "jobs/tuning.h"

namespace fieldcast {
namespace stations {
namespace {

constexpr int64_t kLongestHorizon = 1000;
constexpr int64_t kFirstTrialSteps = 120;
constexpr double kTrialGrowth = 3;
constexpr double kShareOfTimeForTrials = 0.4;
constexpr double kFewestSecondsForNetwork = 1;

int64_t horizon_of(const Settings& settings, int64_t step) {
  const std::string text = settings.text("horizon");
  int64_t steps = std::clamp<int64_t>(static_cast<int64_t>(kSecondsPerDay) / step, 3, 48);
  if (text.ends_with("steps")) {
    const double number = parse_number(trimmed(text.substr(0, text.size() - 5))).value_or(-1);
    steps = number == std::floor(number) && number < 1e9 ? static_cast<int64_t>(number) : -1;
  } else if (text != "auto") {
    steps = (seconds_or_months_in(text) + step - 1) / step;
  }
  if (steps < 0 || steps > kLongestHorizon) {
    reject("the horizon '{}' must be from 0 to {} whole steps of {} s; --average makes the steps longer", text,
           kLongestHorizon, step);
  }
  return steps;
}

Survey first_survey(const Readings& readings, const Settings& settings) {
  Survey survey{
      readings.variables, Geometry::fit(readings.sites),
      Cadence::fit(readings, settings.text("step") == "auto" ? 0 : seconds_or_months_in(settings.text("step")))};
  survey.horizon = horizon_of(settings, survey.cadence.step);
  const auto steps =
      static_cast<double>(std::get<0>(at::unique_consecutive(survey.cadence.step_of(readings.time))).numel());
  survey.rings = Surroundings::rings_for(static_cast<double>(readings.value.numel()) / steps /
                                         static_cast<double>(survey.count()));
  return survey;
}

Readings at_own_times(Readings readings, const Cadence& cadence) {
  readings.time = cadence.own_times(readings.time);
  return readings;
}

// How much the classical parts and the scoring may take, in queries.
struct Effort {
  int64_t covariances, regression, calibration, exams;

  Effort(double core_seconds, const Readings& readings) {
    const double share = std::clamp(core_seconds / 100 / static_cast<double>(readings.variables.size()), 0.02, 1.);
    const double enough =
        2000 + 4 * static_cast<double>(readings.value.numel()) / static_cast<double>(readings.variables.size());
    const auto of = [&](double most) { return static_cast<int64_t>(std::min(share * most, enough)); };
    covariances = of(24'000);
    regression = of(200'000);
    calibration = of(50'000);
    exams = std::max<int64_t>(of(40'000), 2000);
  }
};

// One round's view of the readings. It points into itself and into the parts.
struct Round {
  Record record;
  Surroundings surroundings;
  Lessons lessons;

  Round(const Survey& survey, const Readings& readings, const Settings& settings)
      : record(survey, readings),
        surroundings(survey, record),
        lessons(survey, record, surroundings, std::numeric_limits<int64_t>::min(), survey.last_time,
                settings.flag("local") && settings.integer("train.queries") > 0
                    ? settings.integer("train.queries")
                    : std::clamp<int64_t>(record.sites.count() / 8, 24, 96)) {}
  Round(const Round&) = delete;
  Round& operator=(const Round&) = delete;
};

// What validation asks about.
struct Syllabus {
  const Holdout& holdout;
  const Readings& sound;
  const Runs* targets;
  int64_t most;  // questions
};

class Fit {
 public:
  // `from` is the model to fine-tune, or null.
  Fit(const Readings& readings, const Runs* targets, const Settings& settings, const FitPlan& plan, Observer& observer,
      const StationsParts* from)
      : from_(from),
        start_(from != nullptr ? from->survey : first_survey(readings, settings)),
        readings_(from != nullptr ? matched_for_tuning(start_, readings, observer)
                                  : at_own_times(readings, start_.cadence)),
        settings_(settings),
        plan_(plan),
        observer_(observer),
        seconds_(time_budget(plan, own_length(), observer)),
        deadline_(deadline_of(plan, seconds_)),
        random_(plan.seed),
        effort_(plan.steps ? 0.25 * static_cast<double>(*plan.steps) : seconds_ * at::get_num_threads(), readings),
        checkpoint_(open_checkpoint(plan, settings, with_start(identity_of(readings, targets), from))),
        trainer_(random_, observer, checkpoint_) {}

  std::shared_ptr<StationsParts> run(const Runs* targets) {
    const auto trial = std::make_shared<StationsParts>();
    run_trial(*trial, targets);
    const bool kept_start = rival_ && keep_better(*trial, std::move(*rival_), errors_in, observer_);
    const bool wanted = settings_.flag("rejoin") && !trial->published && !kept_start;
    const bool rejoin = wanted && seconds_left() > 1.2 * preparing_seconds_;
    if (wanted && !rejoin) observer_.note("the budget left no time to let the held-back readings rejoin");
    const std::shared_ptr<StationsParts> parts = rejoin ? run_final(*trial) : trial;
    if (from_ != nullptr) parts->survey.last_time = std::max(parts->survey.last_time, start_.last_time);
    parts->summary.update({{"ranks", ranks::count()},
                           {"resumed_from", checkpoint_.resumed_from()},
                           {"field_points", points_},
                           {"members", parts->ensemble.members.size()},
                           {"training", trainer_.curves()},
                           {"seed", plan_.seed},
                           {"settings", settings_.values()}});
    return parts;
  }

 private:
  [[nodiscard]] std::string own_length() const {
    if (settings_.flag("local")) return "";
    if (settings_.integer("train.steps") > 0) return fmt::format("{} steps", settings_.integer("train.steps"));
    return settings_.integer("train.epochs") > 0 ? fmt::format("{} epochs", settings_.integer("train.epochs")) : "";
  }
  [[nodiscard]] double seconds_left() const { return deadline_ ? seconds_between(now(), *deadline_) : INFINITY; }
  [[nodiscard]] std::optional<Moment> within(double seconds) const {
    return deadline_ ? std::optional(after(now(), seconds)) : std::nullopt;
  }

  [[nodiscard]] bool keeps_climate() const { return from_ != nullptr && !spans_cycles(start_, readings_); }
  [[nodiscard]] Survey surveyed(const Survey& start, const Readings& readings, int64_t cases) const {
    return from_ != nullptr ? survey_again(start, readings, settings_, cases, !keeps_climate())
                            : survey_readings(start, readings, settings_, cases);
  }
  // That a member goes on from, or null.
  [[nodiscard]] const Hybrid* inherited(size_t member) const {
    if (from_ == nullptr || from_->ensemble.members.empty()) return nullptr;
    return &from_->ensemble.members[member % from_->ensemble.members.size()];
  }

  // A variable that is absent or constant in training has no scale yet, and its later values would swamp the others.
  [[nodiscard]] Readings on_known_scales(const Readings& readings, const Readings& training,
                                         const Survey& survey) const {
    const Tensor unscaled =
        (at::bincount(training.variable, {}, survey.count()) == 0) | (survey.each(&Traits::constant) > 0);
    for (const int64_t v : to_vector<int64_t>(indices_where(unscaled))) {
      observer_.note(fmt::format("{} is absent or constant before the held-back times, so it is not validated",
                                 survey.variables[v].name));
    }
    return kept(readings, ~unscaled.index_select(0, readings.variable));
  }

  // Times that a starting model has learned cannot judge it.
  [[nodiscard]] Holdout held_back() const {
    Holdout holdout = Holdout::choose(readings_, settings_.number("validation.stations"),
                                      settings_.number("validation.share"), random_["holdout"]);
    if (from_ == nullptr || holdout.last_time >= start_.last_time) return holdout;
    if (readings_.time[-1].item<int64_t>() > start_.last_time) {
      holdout.last_time = start_.last_time;
    } else {
      observer_.note(
          "no reading is later than the starting model's training, so the scores and intervals may flatter it");
    }
    return holdout;
  }

  void run_trial(StationsParts& parts, const Runs* target_runs) {
    const Moment began = now();
    const Holdout holdout = held_back();
    const Tensor hidden = holdout.hides(readings_);
    const Tensor later = readings_.time > holdout.last_time;
    parts.lead_stride = settings_.integer("lead_stride");
    const Readings training = kept(readings_, ~hidden & ~later);
    parts.survey =
        surveyed(from_ != nullptr ? blind_to(start_, readings_, holdout.sites) : start_, training, effort_.covariances);
    const Survey& survey = parts.survey;
    const Readings sound = on_known_scales(screened(survey, readings_, observer_), training, survey);
    const Tensor unseen = holdout.hides(sound);
    const Round round(survey, kept(sound, ~unseen), settings_);
    std::optional<Targets> targets;
    if (target_runs != nullptr) targets.emplace(survey, *target_runs);
    const Moment regression_began = now();
    parts.regression = Regression::fit(survey, round.lessons, random_["regression"], effort_.regression);
    // Answering a query takes about twice as long as gathering its evidence.
    const double scoring_seconds = 0.2 + 5 * seconds_between(regression_began, now()) *
                                             static_cast<double>(effort_.exams) /
                                             static_cast<double>(effort_.regression);
    preparing_seconds_ = seconds_between(began, now());

    const bool local = settings_.flag("local");
    const double seconds = seconds_left() - (from_ != nullptr ? 4 : 1) * scoring_seconds -
                           (local && settings_.flag("rejoin") ? 1.3 * preparing_seconds_ : 0);
    if (seconds < kFewestSecondsForNetwork) {
      if (!settings_.flag("fallback"))
        reject(
            "the budget leaves no time for the network, and fallback=false allows nothing else; give more --minutes");
      observer_.note("the budget left no time for the network, so the model holds only the classical methods");
    } else if (local) {
      try_lengths(parts, round, seconds * (settings_.flag("rejoin") ? kShareOfTimeForTrials : 0.9));
    } else {
      parts.published = from_ != nullptr && from_->published
                            ? copy_of(*from_->published, plan_.device)
                            : Published::make(survey, settings_, random_["weights"], plan_.device);
      points_ += train_published(*parts.published, survey, round.record, targets ? &*targets : nullptr, settings_,
                                 {plan_.steps, within(0.85 * seconds)}, trainer_)
                     .points;
    }

    const int64_t most = parts.published
                             ? std::min<int64_t>(effort_.exams, static_cast<int64_t>(std::min(seconds, 1e4) * 2) + 64)
                             : effort_.exams;
    examine(parts, round.record, {holdout, sound, target_runs, most});
    if (from_ != nullptr) rival_ = rival({holdout, sound, target_runs, most}, survey.last_time);
    parts.summary.update(
        {{"hidden_sites", count_true(holdout.sites)},
         {"scored_from", survey.cadence.stamp(readings_.time.masked_select(later)[0].item<int64_t>())}});
  }

  // Scores the methods, chooses among them unless the `choice` is given, and learns their errors.
  void examine(StationsParts& parts, const Record& record, const Syllabus& asked, const Tensor& choice = {}) const {
    const int64_t lead = std::min(parts.lead_stride, parts.survey.horizon) * parts.survey.cadence.step;
    const Tensor unseen = asked.holdout.hides(asked.sound);
    const Tensor scored = asked.sound.time > asked.holdout.last_time;
    std::vector exams{
        Exam::of_readings("interpolation", parts, record, kept(asked.sound, scored & unseen), 0, asked.most),
        Exam::of_readings("forecast", parts, record, kept(asked.sound, scored & ~unseen & (lead > 0)), lead,
                          asked.most)};
    if (asked.targets != nullptr)
      exams.push_back(Exam::of_targets(parts, record, {parts.survey, *asked.targets}, 8 * asked.most));
    choose_methods(parts, exams[0], exams[1], settings_.flag("fallback"));
    if (choice.defined()) parts.choice = choice;
    parts.summary = report(parts, exams, lead);
  }

  // The model that a fine-tuning must beat, with its intervals from the readings after `last_time`.
  [[nodiscard]] StationsParts rival(const Syllabus& asked, int64_t last_time) const {
    StationsParts parts = *from_;
    parts.survey = blind_to(start_, readings_, asked.holdout.sites);
    parts.survey.last_time = last_time;
    const Round round(parts.survey, kept(asked.sound, ~asked.holdout.hides(asked.sound)), settings_);
    if (!parts.ensemble.members.empty()) {
      HybridFit(parts.survey, round.record, round.lessons, parts.regression, settings_, plan_.device)
          .calibrate(parts.ensemble, held_back_lessons(parts.survey, round));
      parts.ensemble.trust = from_->ensemble.trust;
    }
    examine(parts, round.record, asked, from_->choice);
    parts.survey.climate = start_.climate;
    return parts;
  }

  [[nodiscard]] std::vector<Lesson> held_back_lessons(const Survey& survey, const Round& round) const {
    return Lessons(survey, round.record, round.surroundings, survey.last_time + 1, std::numeric_limits<int64_t>::max(),
                   round.lessons.queries())
        .draw_many(random_["calibration"], effort_.calibration, {});
  }

  // Trains afresh for longer and longer, until validation stops gaining or the time is spent.
  void try_lengths(StationsParts& parts, const Round& round, double seconds) {
    const Moment end = after(now(), std::min(seconds, 1e8));
    const HybridFit fit(parts.survey, round.record, round.lessons, parts.regression, settings_, plan_.device);
    const std::vector<Lesson> held_back = held_back_lessons(parts.survey, round);
    double least = INFINITY;
    auto steps = plan_.steps.value_or(kFirstTrialSteps);
    for (int attempt = 1;; ++attempt) {
      const Moment began = now();
      const auto [network, outcome] =
          fit.train(fmt::format("trial {}", attempt), {steps, within(seconds_between(began, end))}, trainer_, random_,
                    inherited(0));
      Ensemble ensemble{{network}};
      points_ += outcome.points;
      // A trial that a checkpoint holds takes no time, and says nothing of the speed.
      const double each = seconds_between(began, now()) / static_cast<double>(std::max<int64_t>(outcome.steps, 1));
      if (each > 1e-3) step_seconds_ = each;
      const double error = fit.calibrate(ensemble, held_back);
      observer_.progress({fmt::format("calibration {}", attempt), outcome.steps, 1, NAN, error});
      if (!(error < least)) break;
      const bool gained = error < least - 5e-4;
      least = error;
      parts.ensemble = ensemble;
      steps_ = outcome.steps;
      steps = static_cast<int64_t>(
          std::min(kTrialGrowth * static_cast<double>(steps_), 0.9 * seconds_between(now(), end) / step_seconds_));
      // A resumed fit that had reached its final round must not begin a trial that it then had no time for.
      if (checkpoint_.find("member 1") && !checkpoint_.find(fmt::format("trial {}", attempt + 1))) break;
      if (plan_.steps || !gained || 2 * steps < 3 * steps_ || steps_ == 0) break;
    }
  }

  std::shared_ptr<StationsParts> run_final(const StationsParts& trial) {
    const auto parts = std::make_shared<StationsParts>(trial);
    parts->survey = surveyed(keeps_climate() ? start_ : trial.survey, readings_, 0);
    Observer silent;
    const Round round(parts->survey, screened(parts->survey, readings_, silent), settings_);
    parts->regression = Regression::fit(parts->survey, round.lessons, random_["regression"], effort_.regression);
    if (trial.ensemble.members.empty()) return parts;

    // As many epochs as in the best trial; and more members, not more steps, with the time that is left.
    const double kept_share =
        (1 - settings_.number("validation.stations")) * (1 - settings_.number("validation.share"));
    const int64_t steps = plan_.steps.value_or(std::llround(static_cast<double>(steps_) / kept_share));
    const double affordable = std::min(1.2 * seconds_left() / (static_cast<double>(steps) * step_seconds_), 1e3);
    const int64_t members = std::clamp<int64_t>(plan_.steps ? 1000 : static_cast<int64_t>(affordable), 1,
                                                settings_.integer("local.members"));
    const HybridFit fit(parts->survey, round.record, round.lessons, parts->regression, settings_, plan_.device);
    parts->ensemble.members.clear();
    for (int64_t m = 0; m < members; ++m) {
      const auto [network, outcome] =
          fit.train(fmt::format("member {}", m + 1), {steps, within(seconds_left() / static_cast<double>(members - m))},
                    trainer_, random_, inherited(m));
      points_ += outcome.points;
      // One cut far short would not be the network that was calibrated.
      if (2 * outcome.steps >= steps_) parts->ensemble.members.push_back(network);
    }
    if (!parts->ensemble.members.empty()) return parts;
    observer_.note("the budget left no time to let the held-back readings rejoin");
    return std::make_shared<StationsParts>(trial);
  }

  const StationsParts* from_;
  std::optional<StationsParts> rival_;  // the same, scored on the held-back readings
  Survey start_;
  Readings readings_;
  const Settings& settings_;
  const FitPlan& plan_;
  Observer& observer_;
  double seconds_;
  std::optional<Moment> deadline_;
  Random random_;
  Effort effort_;
  Checkpoint checkpoint_;
  Trainer trainer_;
  double preparing_seconds_ = 0, step_seconds_ = 1e-3;
  int64_t steps_ = 0, points_ = 0;
};

}  // namespace
}  // namespace stations

StationsModel StationsModel::fit(const Readings& readings, const Runs* targets, const Settings& settings,
                                 const FitPlan& plan, Observer& observer) {
  const std::string fusion = settings.text("omnifield.fusion");
  if (settings.flag("local") && (targets != nullptr || fusion == "co-location" || fusion == "interpolation")) {
    reject("{} is for the published network; add --preset paper",
           targets != nullptr ? "--targets" : "omnifield.fusion=" + fusion);
  }
  const Readings plain = stations::in_parts(readings, stations::directions_among(readings.variables));
  return StationsModel(stations::Fit(plain, targets, settings, plan, observer, nullptr).run(targets));
}

StationsModel StationsModel::fine_tuned(const Readings& readings, const Runs* targets, const Settings& settings,
                                        const FitPlan& plan, Observer& observer) const {
  const Settings used = tuning_settings(settings, this->settings(), parts_->has_network());
  if (used.flag("local") && targets != nullptr)
    reject("--targets is for the published network, and this model has none");
  const auto parts = stations::Fit(readings, targets, used, plan, observer, parts_.get()).run(targets);
  record_settings(parts->summary, settings, used);
  return StationsModel(parts);
}

}  // namespace fieldcast
