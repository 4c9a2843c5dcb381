#include "jobs/dynamics/matching.h"

#include <algorithm>

#include "base/check.h"
#include "data/clock.h"

namespace fieldcast::dynamics {
namespace {

int64_t find_variable(size_t index, const Survey& survey, const Runs& runs, Observer& observer) {
  const Variable& wanted = survey.variables[index];
  auto found = std::ranges::find(runs.variables, wanted.name, &Variable::name);
  // A bare array is named after its file, so train.npy matches test.npy.
  const auto shared = [&](const Variable& ours) {
    return std::ranges::count(runs.variables, ours.name, &Variable::name) > 0;
  };
  if (survey.variables.size() == runs.variables.size() && !(wanted.named && runs.variables[index].named) &&
      std::ranges::none_of(survey.variables, shared)) {
    found = runs.variables.begin() + static_cast<int64_t>(index);
    observer.note(fmt::format("took {} as the model's {}", found->name, wanted.name));
  }
  if (found == runs.variables.end()) {
    std::vector<std::string> names(runs.variables.size());
    std::ranges::transform(runs.variables, names.begin(), &Variable::name);
    reject("{} lacks the model's variable {}; it has {}", runs.source, wanted.name, fmt::join(names, ", "));
  }
  const std::string units = found->attributes.value("units", "");
  if (const std::string expected = wanted.attributes.value("units", "");
      !units.empty() && !expected.empty() && units != expected) {
    reject("{}: {} is in '{}', and the model learned it in '{}'; convert it", runs.source, wanted.name, units,
           expected);
  }
  return found - runs.variables.begin();
}

void check_times(const Survey& survey, const Runs& runs, bool dates_needed, bool same_step) {
  const Clock ours(survey.time_units, survey.calendar);
  const Clock theirs(runs.time_units, runs.calendar);
  if (dates_needed &&
      (!theirs.dated() || std::abs(ours.calendar().year_length() - theirs.calendar().year_length()) > 0.01)) {
    reject("the model knows the seasons, so {} needs dates in the {} calendar; its times are in '{}' {}", runs.source,
           survey.calendar.empty() ? "standard" : survey.calendar, runs.time_units, runs.calendar);
  }
  if (!same_step || runs.length() < 2) return;
  // Where only one side names its unit, the bare numbers must agree.
  const bool comparable = runs.step.in_seconds == survey.step.in_seconds;
  const double ratio = runs.step.size / survey.step.size * (comparable ? 1 : ours.unit_size() / theirs.unit_size());
  if (std::abs(ratio - 1) > (survey.step.months > 0 ? 0.1 : 0.01)) {
    reject("{} has frames {} apart, and the model's were {} apart; resample it", runs.source, describe(runs.step),
           describe(survey.step));
  }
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

Sites match(const Survey& survey, const Domain& domain, const std::string& source, Observer& observer) {
  const Tensor unit = survey.space.to_unit(survey.space.placed(domain, source), source);
  if (const int64_t outside = survey.space.count_outside(unit); outside > 0) {
    observer.note(
        fmt::format("{} of the {} points of {} lie outside the training domain; values there are extrapolated", outside,
                    unit.size(0), source));
  }
  return {survey.space, unit};
}

Matched match(const Survey& survey, const Runs& runs, bool dates_needed, bool same_step, Observer& observer) {
  std::vector<int64_t> order;
  std::vector<Variable> variables;
  for (const Variable& variable : survey.variables) {
    order.push_back(find_variable(order.size(), survey, runs, observer));
    variables.push_back(variable.named ? variable : runs.variables[order.back()]);
  }
  check_times(survey, runs, dates_needed, same_step);
  const Sites sites = match(survey, runs.domain, runs.source, observer);
  const Frames frames(runs, at::arange(sites.count()), at::tensor(order), survey.scaling);
  note_wild_values(survey, take_census(runs), at::tensor(order), runs.source, observer);
  std::vector<Tensor> present;
  for (const Tensor& block : in_blocks(at::arange(frames.count()), frames.frame_size())) {
    present.push_back(~frames.read(block).isnan().flatten(1).all(1));
  }
  return {frames, sites, at::cat(present).view(runs.times.sizes()), variables};
}

}  // namespace fieldcast::dynamics
