#include "jobs/dynamics/workload.h"

#include <algorithm>

#include "base/check.h"
#include "data/clock.h"
#include "data/mask.h"
#include "data/neighbours.h"

namespace fieldcast::dynamics {
namespace {

constexpr double kFlopsPerCoreSecond = 4e10;  // a laptop core's, on small matrices
constexpr int64_t kFramesForKriging = 48;
constexpr int64_t kMostValidationWindows = 512;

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

}  // namespace

Workload Workload::prepare(const Runs& runs, const Settings& settings, double core_seconds, const Random& random,
                           c10::Device device, Observer& observer) {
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
  const Clock clock(runs.time_units, runs.calendar);
  const Tensor periods = clock.dated() && settings.flag("seasons")
                             ? Climatology::periods_for(frames.days(training), runs.step.size / kSecondsPerDay,
                                                        clock.calendar().year_length())
                             : at::empty({0}, at::kDouble);
  // The covariance is for patterns, so gaps get their point's mean. A masked point stays out.
  const Tensor means = survey.scaling.scaled(learned.means.masked_fill(learned.counts == 0, NAN)).index_select(0, used);
  const Tensor sample = frames.read(thinned(training, kFramesForKriging));
  survey.kriging =
      Kriging::fit(survey.sites.places, at::where(sample.isnan(), means, sample), survey.space.spherical());

  const bool has_gaps = count_true(census.counts.index_select(0, used) < count_true(present)) > 0;
  const uint64_t identity = fieldcast::digest(runs.times, fieldcast::digest(all.places, census.digest));
  return {survey, frames, split, periods, history, has_gaps, core_seconds, random, identity, device};
}

int64_t Workload::affordable(double share, double flops, int64_t least, int64_t most) const {
  const double items = share * core_seconds * kFlopsPerCoreSecond / flops;
  return std::llround(std::clamp(items, static_cast<double>(least), static_cast<double>(most)));
}

int64_t Workload::affordable_rank(int64_t most) const {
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

CodeWindows Workload::steps_of(const Tensor& table, const Tensor& usable) const {
  return CodeWindows::around(table, frames.run_length(), window_starts(usable, history + 1) + (history - 1), history,
                             1);
}

CodeWindows Workload::validation_of(const Tensor& table) const {
  return CodeWindows::around(table, frames.run_length(), thinned(split.starts, kMostValidationWindows), history,
                             split.horizon);
}

}  // namespace fieldcast::dynamics
