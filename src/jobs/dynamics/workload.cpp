#include "jobs/dynamics/workload.h"

#include <algorithm>

#include "base/check.h"
#include "data/clock.h"
#include "data/mask.h"
#include "data/neighbours.h"
#include "data/time_grid.h"
#include "jobs/dynamics/driver_choice.h"
#include "jobs/dynamics/frame_sample.h"

namespace fieldcast::dynamics {
namespace {

constexpr double kFlopsPerCoreSecond = 4e10;  // a laptop core's, on small matrices
constexpr int64_t kFramesForKriging = 48;
constexpr int64_t kMostValidationWindows = 512;
constexpr int64_t kMostSteps = 1 << 16;  // for a regression
constexpr int64_t kMostModeValues = 1 << 25;
constexpr int64_t kLowestRank = 16;

// Before training begins, each value is read and multiplied in about ten passes.
constexpr double kPreparingShare = 0.15;
constexpr double kFlopsToPrepareValue = 1500;
constexpr int64_t kFewestSampledFrames = 200;
constexpr int64_t kFewestSampledValues = 1 << 24;

// [runs, T] bool: all the frames, unless preparing them would leave too little of `core_seconds` for training.
Tensor affordable_frames(const Runs& runs, const Settings& settings, double core_seconds, const Random& random,
                         Observer& observer) {
  const int64_t size = runs.domain.points.size(0) * std::ssize(runs.variables);
  const double values = kPreparingShare * core_seconds * kFlopsPerCoreSecond / kFlopsToPrepareValue;
  const int64_t all = runs.times.numel();
  const int64_t wanted =
      std::max({kFewestSampledFrames, kFewestSampledValues / size,
                static_cast<int64_t>(std::min(values / static_cast<double>(size), static_cast<double>(all)))});
  const int64_t shortest = 5 * (settings.integer("history") + settings.integer("validation.horizon") + 2);
  Tensor chosen = sample_of_frames(runs, wanted, shortest, random);
  if (count_true(chosen) < all) {
    observer.note(
        fmt::format("to keep to the budget, the fit uses {} of the {} frames, from {} run(s); more --minutes take more",
                    count_true(chosen), all, count_true(chosen.any(1))));
  }
  return chosen;
}

// The census of the `chosen` frames [runs, T], and which of those have readings.
std::pair<Census, Tensor> census_of(const Runs& runs, const Tensor& chosen) {
  const Census census = take_census(runs, frames_in(chosen));
  return {census, chosen.masked_scatter(chosen, census.present())};
}

// A place may be listed twice, as both ends of a periodic axis are, but a field has one value there.
void require_distinct(const Sites& sites, const Census& census, const Scaling& scaling, const std::string& source) {
  const Neighbours pairs = nearest(sites.places, sites.places, 2);
  const Tensor twins = pairs.indices.index({pairs.distances.select(1, 1) < 1e-12});
  const Tensor moments = at::stack({census.means, (census.squares / census.counts).sqrt()}, 2).index({twins});
  const Tensor counts = census.counts.index({twins});
  const Tensor differ = (moments.select(1, 0) - moments.select(1, 1)).abs().amax(2) > 0.01 * scaling.spread;
  const Tensor clashes = indices_where((differ & (counts.select(1, 0) == counts.select(1, 1))).any(1));
  if (clashes.numel() == 0) return;
  const auto both = to_vector<int64_t>(twins.index({clashes[0]}));
  reject(
      "{}: points {} and {} are at one place and hold different values; remove one, or add the coordinate that tells "
      "them apart",
      source, both[0], both[1]);
}

void find_mask(Survey& survey, const Sites& all, const Tensor& observed, const std::string& rule, Observer& observer) {
  const Tensor mask = ~observed;
  for (int64_t v = 0; v < mask.size(1); ++v) {
    const int64_t never = count_true(mask.select(1, v));
    if (never == 0) continue;
    const bool keep = rule == "auto" ? forms_regions(all.places, observed.select(1, v)) : rule == "keep";
    observer.note(fmt::format("{} is never observed at {} of {} points; forecasts {} (mask={} does the opposite)",
                              survey.variables[v].name, never, all.count(), keep ? "leave them missing" : "fill them",
                              keep ? "fill" : "keep"));
    if (!keep) mask.select(1, v).fill_(false);
  }
  if (count_true(mask) == 0) return;
  survey.mask_sites = all;
  survey.mask = mask;
}

// The runs at the model's steps, and where their own frames lie among those.
std::pair<Runs, Timeline> on_steps(const Runs& runs, const Tensor& present, double asked, Observer& observer) {
  const Clock clock(runs.time_units, runs.calendar);
  const bool even = is_even(runs);
  if (runs.length() < 2 || (even && (asked == 0 || std::abs(asked / clock.length_of(runs.step) - 1) < 1e-6)))
    return {runs, Timeline(present)};
  const TimeStep step = asked > 0 ? TimeStep{asked * clock.unit_size(), 0, clock.has_unit()} : runs.step;
  const Timeline timeline(present, runs.times, clock.length_of(step));
  observer.note(
      fmt::format("{}the model learns from frames interpolated at steps of {}{}, and is scored on the real ones",
                  even ? "" : "the times are uneven, so ", describe(step), asked > 0 ? "" : " (the setting `step`)"));
  return {resampled(runs, timeline, step, std::bind_front(&Timeline::at, &timeline)), timeline};
}

// The last training steps of a run lie between frames that validation scores. This interpolates them again, from no
// frame after the one that validation starts from.
Runs without_held_back(Runs even, const Runs& original, Tensor present, const Timeline& timeline, const Split& split) {
  const Tensor divided = indices_where(split.training.any(1) & split.validation.any(1));
  if (timeline.on_steps() || divided.numel() == 0) return even;
  present = present.clone();
  for (const int64_t run : to_vector<int64_t>(divided)) {
    const Stencil last = timeline.at(run, as_number(indices_where(split.training[run])[-1]));
    const int64_t start = last.frames.at(last.frames.size() > 1 ? 1 : 0);
    present[run].slice(0, start % original.length() + 1).fill_(false);
  }
  const Timeline early(present, original.times, Clock(even.time_units, even.calendar).length_of(even.step));
  const auto training = split.training.accessor<bool, 2>();
  even.values.reset();
  return resampled(original, timeline, even.step, [&](int64_t run, double position) {
    const Stencil stencil = training[run][std::llround(position)] ? early.at(run, position) : Stencil();
    return stencil.frames.empty() ? timeline.at(run, position) : stencil;
  });
}

// All but the drivers, and the rows of its sites among the runs' points. `learned` is of the `training` frames.
std::pair<Survey, Tensor> survey_of(const Runs& runs, const Tensor& training, const Census& census,
                                    const Census& learned, const Settings& settings, Observer& observer) {
  Survey survey;
  survey.variables = runs.variables;
  survey.scaling = Scaling::fit(learned, settings.text("scaling"));
  // A variable that changes only in the held-back frames is no constant.
  const Tensor overall = Scaling::fit(census, "standard").spread;
  survey.scaling.spread = at::where(survey.scaling.spread == 0, overall, survey.scaling.spread);
  Domain domain = runs.domain;
  for (Axis& axis : domain.axes) axis.period = settings.flag("field.wrap") ? axis.period : 0;
  survey.space = (settings.text("sphere") == "plane" ? Space::fit : Space::fit_on_sphere)(domain, observer);
  survey.step = runs.step;
  survey.time_units = runs.time_units;
  survey.calendar = runs.calendar;
  const Sites all(survey.space, survey.space.to_unit(runs.domain, runs.source));
  require_distinct(all, census, survey.scaling, runs.source);
  const Tensor order = survey.space.order_of(all.unit);
  const Tensor used = order.masked_select((census.counts > 0).any(1).take(order));
  survey.sites = Sites(survey.space, all.unit.index_select(0, used));
  find_mask(survey, {survey.space, rows_at(all.unit, order)}, rows_at(census.counts, order) > 0, settings.text("mask"),
            observer);
  const Frames frames(runs, used, at::arange(std::ssize(runs.variables)), survey.scaling);
  // The covariance is for patterns, so gaps get their point's mean. A masked point stays out.
  const Tensor means = survey.scaling.scaled(learned.means.masked_fill(learned.counts == 0, NAN)).index_select(0, used);
  const Tensor sample = frames.read(thinned(training, kFramesForKriging));
  survey.kriging =
      Kriging::fit(survey.sites.places, at::where(sample.isnan(), means, sample), survey.space.spherical());
  return {survey, used};
}

// The values that `runs` have for the survey's drivers. `times` [runs, T] are those of the workload's frames.
void add_drives(Workload& work, const Runs& runs, const Tensor& times, Observer& observer) {
  const Survey& survey = work.survey;
  const Conditions& conditions = work.original.conditions = {survey.drivers, runs, clock_of(survey, runs), survey.step};
  conditions.check_frames(runs.times, work.original.present, "complete it, or leave it out with the setting drivers",
                          observer);
  work.drives = conditions.drives(at::arange(times.numel()).floor_divide(times.size(1)), times.flatten(), 1).squeeze(1);
  if (work.drives.numel() > 0) work.digest = digest(work.drives, work.digest);
  if (survey.drivers.parameters.empty() || count_true(work.split.validation.any(1) & ~work.split.training.any(1)) > 0)
    return;
  observer.note(
      "no whole run is held back, so the scores and the intervals say nothing of other values of the parameters");
}

void say_if_learned(const Split& split, const Tensor& learned, Observer& observer) {
  // Frames that were resampled can be compared only by their runs.
  const Tensor both = learned.sizes() == split.validation.sizes() ? learned & split.validation
                                                                  : learned.any(1) & split.validation.any(1);
  if (count_true(both) > 0)
    observer.note("the starting model was fitted on held-back frames, so the scores and intervals flatter it");
}

}  // namespace

Workload Workload::prepare(const Runs& original, const Settings& settings, double core_seconds, const Random& random,
                           c10::Device device, Observer& observer, double share_left, const Inheritance* inherited) {
  const auto [as_given, given_frames] =
      census_of(original, affordable_frames(original, settings, share_left * core_seconds, random["frames"], observer));
  auto [runs, timeline] = on_steps(original, given_frames, settings.number("step"), observer);
  const auto [census, present] =
      timeline.on_steps() ? std::pair(as_given, given_frames) : census_of(runs, timeline.reached());
  const int64_t history = settings.integer("history");
  const Split split =
      split_frames(present, history, settings.number("validation.share"), settings.integer("validation.horizon"),
                   random["split"], inherited != nullptr ? inherited->learned.any(1) : Tensor());
  if (inherited != nullptr) say_if_learned(split, inherited->learned, observer);
  runs = without_held_back(std::move(runs), original, given_frames, timeline, split);
  const Tensor training = frames_in(split.training);
  const Census learned = take_census(runs, training);
  for (int64_t v = 0; v < std::ssize(runs.variables); ++v) {
    if (count_true(learned.counts.select(1, v)) == 0) {
      reject("{}: {} has no readings to learn from; leave it out with --variables", runs.source,
             runs.variables[v].name);
    }
  }

  auto [survey, used] = inherited != nullptr ? std::pair(inherited->survey, at::arange(inherited->survey.sites.count()))
                                             : survey_of(runs, training, census, learned, settings, observer);
  survey.resampled = survey.resampled || !timeline.on_steps();
  const Tensor variables = at::arange(std::ssize(runs.variables));
  const Frames frames(runs, used, variables, survey.scaling);
  const Clock clock(runs.time_units, runs.calendar);
  const Tensor periods = clock.dated() && settings.flag("seasons")
                             ? Climatology::periods_for(frames.days(training), runs.step.size / kSecondsPerDay,
                                                        clock.calendar().year_length())
                             : at::empty({0}, at::kDouble);
  const bool has_gaps = count_true(census.counts.index_select(0, used) < count_true(present)) > 0;
  const uint64_t identity = fieldcast::digest(
      runs.times,
      fieldcast::digest(survey.space.places(survey.space.to_unit(runs.domain, runs.source)), census.digest));
  const Tensor weights = unequal_weights(runs.domain);
  const Matched matched{{original, used, variables, survey.scaling},
                        survey.sites,
                        given_frames,
                        runs.variables,
                        weights.defined() ? weights.index_select(0, used) : weights,
                        original.times,
                        timeline,
                        {{}, original, clock, survey.step}};
  Workload work{survey, frames, matched, split, periods, history, has_gaps, core_seconds, random, identity, device};
  if (inherited != nullptr) {
    work.periods = inherited->climatology.periods;
    if (periods.numel() < work.periods.numel()) work.climatology = inherited->climatology;
  } else {
    work.survey.drivers = choose_drivers(work, original, runs.times, settings.text("drivers"), observer);
  }
  add_drives(work, original, runs.times, observer);
  return work;
}

int64_t Workload::affordable(double share, double flops, int64_t least, int64_t most) const {
  const double items = share * core_seconds * kFlopsPerCoreSecond / flops;
  return std::llround(std::clamp(items, static_cast<double>(least), static_cast<double>(most)));
}

int64_t Workload::affordable_rank(int64_t most) const {
  most = std::min(most, std::max(kLowestRank, kMostModeValues / frames.frame_size()));
  if (!has_gaps) return most;
  // Each frame with gaps has its own normal matrix, of size × rank², in each of several passes.
  const double flops = 20 * static_cast<double>(count_true(present()) * frames.frame_size());
  return std::min<int64_t>(most,
                           std::llround(std::sqrt(affordable(0.03, flops, 64, std::max<int64_t>(64, most * most)))));
}

Tensor Workload::sample_for_components(const Tensor& usable) const {
  // A frame is read and multiplied in a few passes. Filling gaps takes many, and a solve for each frame.
  const auto size = static_cast<double>(frames.frame_size());
  const Tensor all = frames_in(usable);
  const int64_t count =
      affordable(0.01, has_gaps ? 5e4 * size + 1e8 : 5e3 * size, has_gaps ? 48 : 300, has_gaps ? 1500 : 6000);
  return all.size(0) <= count ? all : all.index_select(0, random["sample"].subset(count, all.size(0)));
}

std::vector<Coupling> Workload::couplings() const {
  const Drivers& drivers = survey.drivers;
  const int64_t size = drivers.size();
  if (size == 0) return {};
  const int64_t parameters = std::ssize(drivers.parameters);
  const int64_t slow = parameters + 2 * std::ssize(drivers.cycles);
  std::vector<Coupling> all{{size}};
  if (slow > 0) all.push_back({size, slow});
  if (size > slow) all.push_back({size, size});
  // Through two values, a square could take any course between them.
  const Tensor learned = drives.index_select(0, frames_in(split.training)).slice(1, 0, parameters);
  const auto is_varied = [](const Tensor& values) { return std::get<0>(at::_unique(values)).numel() > 2; };
  if (parameters > 0 && std::ranges::all_of(learned.unbind(1), is_varied)) all.push_back({size, slow, parameters});
  return all;
}

CodeWindows Workload::steps_of(const Tensor& table, const Tensor& usable) const {
  const Tensor starts = thinned(window_starts(usable, history + 1), kMostSteps) + (history - 1);
  return CodeWindows::around(table, frames.run_length(), starts, history, 1, drives);
}

CodeWindows Workload::validation_of(const Tensor& table) const {
  return CodeWindows::around(table, frames.run_length(), thinned(split.starts, kMostValidationWindows), history,
                             split.horizon, drives);
}

}  // namespace fieldcast::dynamics
