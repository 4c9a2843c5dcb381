#include "jobs/dynamics/workload.h"

#include <algorithm>

#include "base/check.h"
#include "data/clock.h"
#include "data/mask.h"

namespace fieldcast::dynamics {
namespace {

constexpr double kFlopsPerCoreSecond = 4e10;  // a laptop core's, on small matrices
constexpr int64_t kFramesForKriging = 48;
constexpr int64_t kMostValidationWindows = 512;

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

}  // namespace

Workload Workload::prepare(const Runs& runs, const Settings& settings, double core_seconds, const Random& random,
                           Observer& observer) {
  const Census census = take_census(runs);
  const Tensor present = census.present.view(runs.times.sizes());
  const int64_t history = settings.integer("history");
  const Split split = split_frames(present, history, settings.number("validation.share"),
                                   settings.integer("validation.horizon"), random["split"]);
  const Tensor training = frames_in(split.training);
  const Census learned = take_census(runs, training);
  for (int64_t v = 0; v < std::ssize(runs.variables); ++v) {
    if (count_true(learned.counts.select(1, v)) == 0) {
      reject("{}: {} has no readings to learn from; leave it out with --variables", runs.source,
             runs.variables[v].name);
    }
  }

  Survey survey;
  survey.variables = runs.variables;
  survey.scaling = Scaling::fit(learned, settings.text("scaling"));
  survey.space = Space::fit(runs.domain, observer);
  survey.step = runs.step;
  survey.time_units = runs.time_units;
  survey.calendar = runs.calendar;
  const Sites all(survey.space, survey.space.to_unit(runs.domain, runs.source));
  const Tensor used = indices_where((census.counts > 0).any(1));
  survey.sites = Sites(survey.space, all.unit.index_select(0, used));
  find_mask(survey, all, census.counts > 0, settings.text("mask"), observer);

  const Frames frames(runs, used, at::arange(std::ssize(runs.variables)), survey.scaling);
  const Clock clock(runs.time_units, runs.calendar);
  const Tensor periods = clock.dated() && settings.flag("seasons")
                             ? Climatology::periods_for(frames.days(training), runs.step.size / kSecondsPerDay,
                                                        clock.calendar().year_length())
                             : at::empty({0}, at::kDouble);
  // The covariance is for patterns, so gaps get their point's mean. A masked point stays out.
  const Tensor means = survey.scaling.scaled(learned.means.masked_fill(learned.counts == 0, NAN)).index_select(0, used);
  const Tensor sample = frames.read(thinned(training, kFramesForKriging));
  survey.kriging = Kriging::fit(survey.sites.places, at::where(sample.isnan(), means, sample));

  const bool has_gaps = count_true(census.counts.index_select(0, used) < count_true(present)) > 0;
  const uint64_t identity = fieldcast::digest(runs.times, fieldcast::digest(all.places, census.digest));
  return {survey, frames, split, periods, history, has_gaps, core_seconds, random, identity};
}

int64_t Workload::affordable(double share, double flops, int64_t least, int64_t most) const {
  const double items = share * core_seconds * kFlopsPerCoreSecond / flops;
  return std::llround(std::clamp(items, static_cast<double>(least), static_cast<double>(most)));
}

Tensor Workload::sample_for_components(const Tensor& usable) const {
  // A frame is read and multiplied in a few passes. Filling gaps takes many, and a solve for each frame.
  const auto size = static_cast<double>(frames.frame_size());
  const Tensor all = frames_in(usable);
  const int64_t count = affordable(0.01, has_gaps ? 5e4 * size + 1e8 : 5e3 * size, 300, has_gaps ? 1500 : 6000);
  return all.size(0) <= count ? all : all.index_select(0, random["sample"].subset(count, all.size(0)));
}

CodeWindows Workload::steps_of(const Tensor& table, const Tensor& usable) const {
  return CodeWindows::around(table, frames.run_length(), window_starts(usable, history + 1) + (history - 1), history,
                             1);
}

CodeWindows Workload::validation_of(const Tensor& table) const {
  return CodeWindows::around(table, frames.run_length(), thinned(split.starts, kMostValidationWindows), history,
                             split.horizon);
}

}  // namespace fieldcast::dynamics
