#include "jobs/dynamics/matching.h"

#include <algorithm>

#include "base/check.h"
#include "base/text.h"
#include "data/point_weights.h"
#include "data/time_grid.h"
#include "data/variables.h"
#include "jobs/dynamics/places.h"

namespace fieldcast::dynamics {
namespace {

// Such as u_std and u_q05 beside u, in a forecast.
bool is_spread(const std::string& name, const Runs& runs) {
  const size_t cut = name.rfind('_');
  if (cut == std::string::npos || std::ranges::count(runs.variables, name.substr(0, cut), &Variable::name) == 0)
    return false;
  const std::string ending = name.substr(cut + 1);
  return ending == "std" || ending == "exceeds" || (ending.starts_with('q') && parse_number(ending.substr(1)));
}

int64_t find_variable(size_t index, const Survey& survey, const Runs& runs, Observer& observer) {
  const Variable& wanted = survey.variables[index];
  auto found = std::ranges::find(runs.variables, wanted.name, &Variable::name);
  // A bare array is named after its file, so train.npy matches test.npy.
  const auto shared = [&](const Variable& ours) {
    return std::ranges::count(runs.variables, ours.name, &Variable::name) > 0;
  };
  std::vector<int64_t> fields;
  for (int64_t v = 0; v < std::ssize(runs.variables); ++v) {
    if (!is_spread(runs.variables[v].name, runs)) fields.push_back(v);
  }
  if (survey.variables.size() == fields.size() && !(wanted.named && runs.variables[fields[index]].named) &&
      std::ranges::none_of(survey.variables, shared)) {
    found = runs.variables.begin() + fields[index];
    observer.note(fmt::format("took {} as the model's {}", found->name, wanted.name));
  }
  if (found == runs.variables.end()) {
    reject("{} lacks the model's variable {}; it has {}", runs.source, wanted.name,
           fmt::join(names_of(runs.variables), ", "));
  }
  require_units(*found, wanted, runs.source);
  return found - runs.variables.begin();
}

void check_dates(const Survey& survey, const Runs& runs) {
  const Clock ours(survey.time_units, survey.calendar);
  const Clock theirs(runs.time_units, runs.calendar);
  if (!theirs.dated() || std::abs(ours.calendar().year_length() - theirs.calendar().year_length()) > 0.01) {
    reject("the model knows the seasons, so {} needs dates in the {} calendar; its times are in '{}' {}", runs.source,
           survey.calendar.empty() ? "standard" : survey.calendar, runs.time_units, runs.calendar);
  }
}

// Whether each frame is one of the model's steps after the last.
bool keeps_to_step(const Survey& survey, const Runs& runs, bool same_step) {
  if (runs.length() < 2) return true;
  if (!is_even(runs)) return false;
  // Where only one side names its unit, the bare numbers must agree.
  const Clock ours(survey.time_units, survey.calendar);
  const Clock theirs(runs.time_units, runs.calendar);
  const bool comparable = runs.step.in_seconds == survey.step.in_seconds;
  const double ratio = runs.step.size / survey.step.size * (comparable ? 1 : ours.unit_size() / theirs.unit_size());
  if (std::abs(ratio - 1) <= (survey.step.months > 0 ? 0.1 : 0.01)) return true;
  if (same_step && !survey.resampled) {
    reject("{} has frames {} apart, and the model's were {} apart; resample it", runs.source, describe(runs.step),
           describe(survey.step));
  }
  return false;
}

void note_wild_values(const Survey& survey, const Census& census, const Tensor& order, const std::string& source,
                      Observer& observer) {
  constexpr double kFar = 1000;  // deviations; a change of units is the usual cause
  const Tensor extremes = survey.scaling.scaled(at::stack({census.lowest, census.highest}).index_select(1, order));
  for (int64_t v = 0; v < order.size(0); ++v) {
    const double farthest = as_number(extremes.select(1, v).abs().max());
    if (std::isinf(farthest)) {
      observer.note(fmt::format("{} has no readings of {}", source, survey.variables[v].name));
    } else if (farthest > kFar) {
      observer.note(fmt::format("{} has values of {} far outside the training data; check its units", source,
                                survey.variables[v].name));
    }
  }
}

}  // namespace

Given Matched::given(const Tensor& starts, int64_t history, int64_t steps) const {
  const Tensor drives = conditions.drives(starts.floor_divide(frames.run_length()), times.take(starts), steps);
  if (timeline.on_steps()) {
    const Tensor chosen = starts.unsqueeze(1) + at::arange(1 - history, 1);
    return {sites, frames.read(chosen.flatten()).unflatten(0, chosen.sizes()), frames.days(chosen), drives};
  }
  std::vector<Tensor> values;
  std::vector<Tensor> days;
  for (const int64_t start : to_vector<int64_t>(starts)) {
    for (int64_t back = history - 1; back >= 0; --back) {
      const Stencil stencil = timeline.before(start, back);
      values.push_back(stencil.applied(frames.read(at::tensor(stencil.frames))));
      days.push_back(stencil.applied(frames.days(at::tensor(stencil.frames)).view({-1, 1, 1})));
    }
  }
  return {sites, at::stack(values).unflatten(0, {-1, history}), at::cat(days).view({-1, history}), drives};
}

Clock clock_of(const Survey& survey, const Runs& runs) {
  const Clock own(runs.time_units, runs.calendar);
  return own.has_unit() ? own : Clock(Clock(survey.time_units, survey.calendar).unit_name(), "");
}

Tensor unequal_weights(const Domain& domain) {
  const Tensor weights = point_weights(domain);
  return weights.defined() && as_number((weights - 1).abs().max()) > 1e-4 ? weights.to(at::kFloat) : Tensor();
}

Sites match(const Survey& survey, const Domain& domain, const std::string& source, Observer& observer) {
  const Domain placed = survey.space.placed(domain, source);
  check_places(survey, placed, source, observer);
  return {survey.space, survey.space.to_unit(placed, source)};
}

Matched match(const Survey& survey, const Runs& runs, bool dates_needed, bool same_step, Observer& observer) {
  std::vector<int64_t> order;
  std::vector<Variable> variables;
  for (const Variable& variable : survey.variables) {
    order.push_back(find_variable(order.size(), survey, runs, observer));
    variables.push_back(variable.named ? variable : runs.variables[order.back()]);
  }
  if (dates_needed) check_dates(survey, runs);
  const bool on_steps = keeps_to_step(survey, runs, same_step);
  const Sites sites = match(survey, runs.domain, runs.source, observer);
  const Frames frames(runs, at::arange(sites.count()), at::tensor(order), survey.scaling);
  const Census census = take_census(runs);
  note_wild_values(survey, census, at::tensor(order), runs.source, observer);
  const Tensor flags = census.seen.index_select(1, at::tensor(order)).any(1).view(runs.times.sizes());
  const Clock clock = clock_of(survey, runs);
  return {frames,
          sites,
          flags,
          variables,
          unequal_weights(runs.domain),
          runs.times,
          on_steps ? Timeline(flags) : Timeline(flags, runs.times, clock.length_of(survey.step)),
          {survey.drivers, runs, clock, survey.step}};
}

}  // namespace fieldcast::dynamics
