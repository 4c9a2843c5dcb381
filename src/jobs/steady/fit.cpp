#include <algorithm>

#include "base/check.h"
#include "base/heap.h"
#include "base/parallel.h"
#include "base/ranks.h"
#include "jobs/fingerprints.h"
#include "jobs/identity.h"
#include "jobs/planning.h"
#include "jobs/steady/design.h"
#include "jobs/steady/lessons.h"
#include "jobs/steady/scores.h"
#include "jobs/steady/tuning.h"
#include "jobs/tuning.h"

namespace fieldcast {
namespace {

using steady::Problem;
using steady::Workload;

constexpr double kFewestSecondsForNetwork = 1.5;
constexpr double kSurveyShare = 0.12;
constexpr double kMostShareToRefocus = 0.06;
constexpr double kRejoinShare = 0.08;
constexpr double kRejoinRate = 0.1;
// Small data has nothing more to teach after this many draws of each point, and its fit ends before the deadline.
constexpr int64_t kUsefulDraws = 3000;
constexpr int64_t kFewestUsefulSteps = 8000;
constexpr int64_t kFewestSoundSteps = 100;
constexpr int64_t kMostScoredPoints = 200000;  // over the held-back cases, on free meshes
constexpr int64_t kFewestScoredPoints = 4096;  // of each

std::string own_length(const Settings& settings) {
  const int64_t field = settings.integer("field.epochs");
  const int64_t map = settings.integer("map.epochs");
  return field == 0 || map == 0 || settings.text("field.codes") != "meta" ? ""
                                                                          : fmt::format("{} and {} epochs", field, map);
}

void find_gaps(SteadyParts& parts, const Workload& work) {
  const bool shared = work.survey.reference.meshing != steady::Meshing::kFree;
  parts.never_solved =
      at::full({work.survey.reference.sites.size(0), work.survey.schema.targets.count()}, shared, at::kBool);
  parts.gaps_carry = work.survey.schema.inputs_gap;
  for (int64_t c = 0; c < work.cases; ++c) {
    const Problem& problem = work.problems[c];
    if (shared) parts.never_solved &= solution_of(problem).isnan();
    parts.gaps_carry = parts.gaps_carry && count_true(problem.specimen.inputs.isnan().any(1, true) &
                                                      ~problem.specimen.targets.isnan()) == 0;
  }
}

// The points at which a held-back case is scored, and how to reach the sites from them. On a shared mesh that is all of
// them. On a free mesh each point costs a stencil, so a large one is sampled.
struct Exam {
  steady::Specimen specimen;
  steady::Stencil to_sites;
};

Exam exam_of(const Workload& work, int64_t index) {
  const Problem& problem = work.problems[index];
  const int64_t count = problem.specimen.unit.size(0);
  const int64_t most = std::max(kFewestScoredPoints, kMostScoredPoints / work.validation.size(0));
  if (work.survey.reference.meshing != steady::Meshing::kFree || count <= most)
    return {problem.specimen, problem.placement.to_sites};
  const steady::Specimen some = problem.specimen.at(work.random["scored"][index].subset(most, count));
  const Neighbours closest = nearest(work.survey.schema.space.places(some.unit), problem.placement.sites, 1);
  return {some, steady::Stencil::taking(closest.indices.flatten())};
}

// Scores every method on the held-back cases, chooses among them unless the `choice` is given, and learns the spread of
// the chosen.
void validate(SteadyParts& parts, const Workload& work, const Tensor& choice = {}) {
  const std::vector<int64_t> held = to_vector<int64_t>(work.validation);
  std::vector<Exam> exams(held.size());
  std::vector<Tensor> errors(held.size());
  auto answers = made_in_parallel<steady::Answers>(std::ssize(held), [&](int64_t h) {
    exams[h] = exam_of(work, held[h]);
    steady::Answers found = parts.answer(work.problems[held[h]], exams[h].specimen.unit, true);
    errors[h] = errors_of(work.survey.schema, exams[h].specimen, found.by_method);
    return found;
  });
  parts.choice = choice.defined() ? choice : steady::best_methods(at::stack(errors));
  parts.summary = steady::report(parts, at::stack(errors));

  std::vector<steady::Trial> trials;
  for (size_t h = 0; h < held.size(); ++h) {
    const steady::Answers own = std::exchange(answers[h], {});
    trials.push_back({own.doubts(parts.choice), exams[h].to_sites, exams[h].specimen.targets - own.of(parts.choice)});
  }
  parts.spread = steady::Spread::fit(trials);
  if (work.survey.reference.meshing == steady::Meshing::kFree) return;
  const Problem& first = work.problems[held[0]];
  parts.spread.interpolation =
      steady::interpolation_share(first.placement.sites, parts.classical.answers(first.code)[steady::kProcess]);
}

// Training the default network, and then letting it see the held-back cases too.
class NetworkFit {
 public:
  NetworkFit(const Settings& settings, const Workload& work, const steady::Network& network, Trainer& trainer)
      : work_(work), trainer_(trainer), network_(network.to(work.device)), lessons_(settings, work, network_) {
    const int64_t draws =
        std::max<int64_t>(1, work.problems[0].specimen.targets.size(0) / settings.integer("field.points"));
    useful_ = std::max(kFewestUsefulSteps, kUsefulDraws * std::min<int64_t>(draws, 16) * std::ssize(work.problems) /
                                               settings.integer("field.batch"));
  }

  [[nodiscard]] const steady::Network& network() const { return network_; }

  int64_t train(double share, Observer& observer) {
    const Tensor problems = work_.with_images(work_.training);
    const double finish = share * work_.seconds_left();
    const Moment began = now();
    int64_t points = 0;
    // A short first pass shows where the errors will stay, such as on shocks.
    if (lessons_.refocusing_flops() < kMostShareToRefocus * work_.nominal_seconds() * steady::kFlopsPerCoreSecond) {
      Budget budget = work_.budget(share * kSurveyShare, useful_, useful_);
      budget.steps = std::llround(static_cast<double>(budget.steps.value_or(useful_)) * kSurveyShare);
      points = trainer_.run(lessons_.stage("field-survey", problems, 1), budget).points;
      lessons_.refocus();
    }
    if (work_.deadline) share = (finish - seconds_between(began, now())) / work_.seconds_left();
    const Outcome outcome = trainer_.run(lessons_.stage("field", problems, 1), work_.budget(share, useful_, useful_));
    if (work_.deadline && outcome.steps < kFewestSoundSteps)
      observer.note(fmt::format(
          "there was time for only {} step(s), so the network is barely trained; give more --minutes", outcome.steps));
    useful_ = outcome.best_step;
    return points + outcome.points;
  }

  int64_t rejoin(double share) {
    // The held-back cases have the most to teach, so they come twice as often.
    const Tensor cases = at::cat({work_.training, work_.validation, work_.validation});
    const int64_t steps = std::llround(static_cast<double>(useful_) * kRejoinShare);
    Budget budget = work_.budget(share, steps, steps);
    budget.steps = steps;
    return trainer_.run(lessons_.stage("field-rejoin", work_.with_images(cases), kRejoinRate), budget).points;
  }

 private:
  const Workload& work_;
  Trainer& trainer_;
  steady::Network network_;
  steady::Lessons lessons_;
  int64_t useful_ = 0;  // steps
};

// What a summary says of the cases.
Json described(const Workload& work, const MeshOrigin& mesh) {
  Json said = {{"validated_on", fmt::format("{} of {} cases", work.validation.size(0), work.cases)},
               {"meshing", nlohmann::json(work.survey.reference.meshing)},
               {"mirror", work.mirror ? Json(work.mirror->description(work.survey.schema.space)) : Json()}};
  if (!mesh.file.empty()) said["location"] = mesh.at_cells ? "cells" : "points";
  return said;
}

// The model that a fine-tuning must beat, scored on the held-back cases.
SteadyParts rival_of(SteadyParts start, const Workload& work) {
  start.survey = work.survey;
  validate(start, work, start.choice);
  return start;
}

std::optional<steady::Inheritance> inheritance_of(const SteadyParts* start, const Cases& cases,
                                                  const std::vector<std::string>& targets, Observer& observer) {
  if (start == nullptr) return std::nullopt;
  return {{steady::widened_survey(*start, cases, observer), start->network ? start->network->mirror : std::nullopt,
           remembered(cases, targets, start->fingerprints)}};
}

// `start` is null but for a fine-tuning.
std::shared_ptr<SteadyParts> fitted(Cases cases, const std::vector<std::string>& targets, Settings settings,
                                    const FitPlan& plan, Observer& observer, const SteadyParts* start) {
  const Moment started = now();
  const std::optional<steady::Inheritance> inherited = inheritance_of(start, cases, targets, observer);
  const Checkpoint checkpoint = open_checkpoint(plan, settings, with_start(identity_of(cases, targets), start));
  const Tensor fingerprints = fingerprints_of(cases);
  const Domain first = cases.cases.at(0).domain;
  const Workload work =
      Workload::prepare(std::move(cases), targets, settings, plan, time_budget(plan, own_length(settings), observer),
                        observer, inherited ? &*inherited : nullptr);
  Trainer trainer(work.random, observer, checkpoint);

  const auto parts = std::make_shared<SteadyParts>();
  parts->survey = work.survey;
  parts->fingerprints = fingerprints;
  std::optional<SteadyParts> rival;
  if (start != nullptr) {
    rival = rival_of(*start, work);
    parts->own_domain = start->own_domain;
  } else if (work.survey.reference.meshing == steady::Meshing::kFixed) {
    parts->own_domain = {first.axes, first.points, first.layout, {}, first.rows};
  }
  find_gaps(*parts, work);
  const Moment began = now();
  parts->classical =
      steady::Classical::fit(work.survey, work.problems, work.training, nullptr, work.random["classical"]);
  const bool rejoin = settings.flag("rejoin");
  const steady::Classical rejoined = rejoin && work.seconds_left() > 2 * seconds_between(began, now())
                                         ? steady::Classical::fit(work.survey, work.problems, at::arange(work.cases),
                                                                  &parts->classical, work.random["classical"])
                                         : parts->classical;
  // Validating without the network also shows how long that takes.
  const Moment scoring_began = now();
  return_freed_memory();
  validate(*parts, work);
  return_freed_memory();
  const bool free = work.survey.reference.meshing == steady::Meshing::kFree;
  const double scoring = (free ? 5 : 3) * seconds_between(scoring_began, now());
  // Preparing the network takes about as long as the classical methods did, and on free meshes as all else too.
  const double preparing = seconds_between(free ? started : began, now());

  const bool fallback = settings.flag("fallback");
  int64_t field_points = 0;
  std::optional<NetworkFit> network_fit;
  const auto share_before_scoring = [&] { return std::max(0., 0.99 - scoring / work.seconds_left()); };
  if (work.seconds_left() < kFewestSecondsForNetwork + scoring + preparing) {
    if (!fallback)
      reject("the budget leaves no time for the network, and fallback=false allows nothing else; give more --minutes");
    observer.note("the budget left no time for the network, so the model holds only the classical methods");
  } else if (settings.text("field.codes") == "meta") {
    parts->published = steady::Published::fit(
        settings, work, share_before_scoring() - 0.01, trainer, observer, field_points,
        start != nullptr && start->published ? std::optional(copy_of(*start->published)) : std::nullopt);
  } else {
    network_fit.emplace(settings, work,
                        start != nullptr && start->network ? copy_of(*start->network, work)
                                                           : design_network(settings, work, parts->classical.solutions),
                        trainer);
    field_points = network_fit->train(share_before_scoring() * (rejoin ? 1 - kRejoinShare : 1), observer);
    parts->network = network_fit->network();
  }
  return_freed_memory();
  if (parts->network || parts->published)
    validate(*parts, work, fallback ? Tensor() : at::full_like(parts->choice, +steady::kMarble));

  parts->classical = rejoined;
  // The parts share the network's weights.
  if (network_fit && rejoin && count_true(parts->choice == +steady::kMarble) > 0)
    field_points += network_fit->rejoin(1);
  parts->summary.update(described(work, first.mesh));
  parts->summary.update({{"ranks", ranks::count()},
                         {"resumed_from", checkpoint.resumed_from()},
                         {"field_points", field_points},
                         {"training", trainer.curves()},
                         {"seed", plan.seed},
                         {"settings", settings.values()}});
  if (rival) keep_better(*parts, std::move(*rival), steady::errors_in, observer);
  return parts;
}

}  // namespace

SteadyModel SteadyModel::fit(Cases cases, const std::vector<std::string>& targets, Settings settings,
                             const FitPlan& plan, Observer& observer) {
  return SteadyModel(fitted(std::move(cases), targets, std::move(settings), plan, observer, nullptr));
}

SteadyModel SteadyModel::fine_tuned(Cases cases, Settings settings, const FitPlan& plan, Observer& observer) const {
  const Settings asked = settings;
  settings = tuning_settings(asked, this->settings(), parts_->network || parts_->published);
  const std::shared_ptr<SteadyParts> parts =
      fitted(std::move(cases), targets(), settings, plan, observer, parts_.get());
  record_settings(parts->summary, asked, settings);
  return SteadyModel(parts);
}

}  // namespace fieldcast
