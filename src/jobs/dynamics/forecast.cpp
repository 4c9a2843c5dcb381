// Forecasts and scores on new runs.
#include <algorithm>
#include <numeric>

#include "base/memory.h"
#include "data/clock.h"
#include "data/domain.h"
#include "data/neighbours.h"
#include "fieldcast/dynamics.h"
#include "jobs/dynamics/matching.h"
#include "jobs/dynamics/scores.h"

namespace fieldcast {
namespace {

using dynamics::Given;
using dynamics::Matched;
using dynamics::Sites;

constexpr double kLongestLead = 1e6;
constexpr int64_t kMostEvaluatedStarts = 2048;
constexpr int64_t kValuesPerBlock = 1 << 24;

Matched match_runs(const DynamicsParts& parts, const Runs& runs, bool same_step, Observer& observer) {
  return dynamics::match(parts.survey, runs, parts.classical.climatology.periods.numel() > 0, same_step, observer);
}

// The clock in whose units the given times are; the model's own if they name none.
Clock clock_of(const DynamicsParts& parts, const Runs& given) {
  const Clock own(given.time_units, given.calendar);
  return own.has_unit() ? own : Clock(Clock(parts.survey.time_units, parts.survey.calendar).unit_name(), "");
}

std::vector<double> leads_of(const DynamicsParts& parts, const ForecastRequest& request, const Clock& clock) {
  if (request.steps && !request.leads.empty()) reject("ask for steps or for times, not both");
  std::vector<double> leads;
  for (const std::string& text : request.leads) {
    const double lead = steps_in(text, clock, parts.survey.step);
    if (!(lead >= 0 && lead <= kLongestLead))
      reject("the time {} must lie from 0 to a million steps after the start", text);
    leads.push_back(std::abs(lead - std::round(lead)) < 1e-5 ? std::round(lead) : lead);
  }
  if (!leads.empty()) return leads;
  const int64_t steps = request.steps.value_or(parts.horizon());
  if (steps < 0 || static_cast<double>(steps) > kLongestLead)
    reject("the steps must lie from 0 to a million, not {}", steps);
  leads.resize(steps + 1);
  std::iota(leads.begin(), leads.end(), 0);
  return leads;
}

void note_horizon(const DynamicsParts& parts, double lead, Observer& observer) {
  if (lead <= static_cast<double>(parts.horizon())) return;
  observer.note(
      fmt::format("the forecast goes {:g} steps ahead, beyond the validated horizon of {}", lead, parts.horizon()));
}

void note_few_readings(const DynamicsParts& parts, const Given& given, Observer& observer) {
  const auto fewest = (~given.values.isnan()).sum({2, 3}).min().item<int64_t>();
  const int64_t needed = parts.network ? parts.network->code_size() : parts.classical.linear.rank();
  if (fewest >= std::min(needed, parts.survey.sites.count())) return;
  observer.note(
      fmt::format("a start has only {} reading(s) to fix a state of {} numbers, so the forecast leans on what was "
                  "usual in training",
                  fewest, needed));
}

// Each run's last frame with readings.
Tensor last_frames(const Matched& matched, const Runs& given, int64_t history, Observer& observer) {
  const Tensor last = (matched.present * at::arange(1, given.length() + 1)).amax(1) - 1;
  for (int64_t run = 0; run < given.count(); ++run) {
    const auto end = last[run].item<int64_t>() + 1;
    if (end < history || count_true(matched.present[run].slice(0, end - history, end)) < history) {
      reject("{}: run {} must end with {} frame(s) that have readings, for the model to start from", given.source, run,
             history);
    }
  }
  if (const int64_t early = count_true(last < given.length() - 1); early > 0) {
    observer.note(fmt::format("{} run(s) end in empty frames, and start from their last frame with readings", early));
  }
  return at::arange(given.count()) * given.length() + last;
}

// [Q, V]. A query is masked where the nearest training point was, unless a given reading is as near.
Tensor masked_at(const dynamics::Survey& survey, const Given& given, const Sites& sites) {
  const Neighbours trained = nearest(survey.mask_sites.places, sites.places, 1);
  Tensor masked = survey.mask.index_select(0, trained.indices.flatten());
  const Tensor observed = ~given.values.isnan().flatten(0, 1).all(0);
  for (int64_t v = 0; v < masked.size(1); ++v) {
    const Tensor read = indices_where(observed.select(1, v));
    if (read.numel() == 0) continue;
    const Tensor distances = nearest(given.sites.places.index_select(0, read), sites.places, 1).distances;
    masked.narrow(1, v, 1).logical_and_(distances > trained.distances + kSamePlace);
  }
  return masked;
}

// [V, runs, leads, Q] in the user's units.
Tensor forecast_values(const DynamicsParts& parts, const Matched& matched, const Tensor& starts, const Sites& sites,
                       const std::vector<double>& leads, at::ScalarType type, Observer& observer) {
  const int64_t per_run = std::ssize(leads) * sites.count() * matched.frames.variables();
  require_memory(static_cast<double>(per_run) * static_cast<double>(at::elementSize(type) * starts.size(0) + 32),
                 "this forecast", "ask for fewer runs, times or points");
  Tensor values = at::empty({matched.frames.variables(), starts.size(0), std::ssize(leads), sites.count()}, type);
  const int64_t runs_per_block = std::max<int64_t>(1, kValuesPerBlock / per_run);
  for (int64_t first = 0; first < starts.size(0); first += runs_per_block) {
    const Given given =
        Given::read(matched.frames, matched.sites, starts.slice(0, first, first + runs_per_block), parts.history);
    note_few_readings(parts, given, observer);
    const dynamics::Query query = parts.query(given, sites, leads);
    Tensor sum;
    for (const dynamics::Method method : parts.methods()) {
      const Tensor weight = parts.weight(method, leads);
      if (count_true(weight) == 0) continue;
      const Tensor forecast = parts.forecast(method, given, query, observer);
      sum = sum.defined() ? sum.addcmul_(forecast, weight) : forecast * weight;
    }
    if (!std::isfinite(as_number(sum.sum())))
      reject("the forecast is not finite; check that the given values are like the training data");
    if (parts.survey.mask.defined()) sum.masked_fill_(masked_at(parts.survey, given, sites), NAN);
    for (int64_t run = 0; run < sum.size(0); ++run) {
      values.select(1, first + run).copy_(parts.survey.scaling.restored(sum[run]).permute({2, 0, 1}));
    }
  }
  return values;
}

// run, time, lead and start. Where the runs start at different times, `time` is the lead, and valid_time(run, time)
// has the dates.
std::vector<Array> time_arrays(const Runs& given, const Tensor& starts, const std::vector<double>& leads,
                               const Clock& clock, const TimeStep& step) {
  const Tensor start_times = given.times.take(starts);
  std::vector<double> times;
  for (const double start : to_vector<double>(start_times)) {
    for (const double lead : leads) times.push_back(clock.advanced(start, lead, step));
  }
  const Tensor valid = at::tensor(times, at::kDouble).view({given.count(), -1});
  Json as_time = Json::object();
  if (!given.time_units.empty()) as_time["units"] = given.time_units;
  if (!given.calendar.empty()) as_time["calendar"] = given.calendar;
  Json as_lead = {{"long_name", "time after the start"}};
  if (!clock.unit_name().empty()) as_lead["units"] = clock.unit_name();
  const Tensor offsets = at::tensor(leads, at::kDouble) * (step.in_seconds ? step.size / clock.unit_size() : step.size);

  const bool together = count_true(start_times != start_times[0]) == 0;
  std::vector<Array> arrays{
      {"run", {"run"}, given.labels.equal(given.labels.round()) ? given.labels.to(at::kLong) : given.labels},
      {"time", {"time"}, together ? valid[0] : offsets, together ? as_time : as_lead},
      {"lead", {"time"}, together ? valid[0] - start_times[0] : offsets, as_lead},
      {"start", {"run"}, start_times, as_time}};
  if (!together) arrays.push_back({"valid_time", {"run", "time"}, valid, as_time});
  return arrays;
}

}  // namespace

Dataset DynamicsModel::forecast(const Runs& given, const ForecastRequest& request, Observer& observer) const {
  const DynamicsParts& parts = *parts_;
  const Matched matched = match_runs(parts, given, parts.history > 1, observer);
  const Clock clock = clock_of(parts, given);
  const std::vector<double> leads = leads_of(parts, request, clock);
  const Domain domain = request.places ? parts.survey.space.placed(*request.places, "the query")
                                       : parts.survey.space.placed(given.domain, given.source);
  const Sites sites = request.places ? dynamics::match(parts.survey, domain, "the query", observer) : matched.sites;
  const Tensor starts = last_frames(matched, given, parts.history, observer);
  note_horizon(parts, std::ranges::max(leads), observer);
  const at::ScalarType type = given.values->read(starts.slice(0, 0, 1)).scalar_type();
  const Tensor values = forecast_values(parts, matched, starts, sites, leads, type, observer);

  Dataset result{"the forecast",
                 time_arrays(given, starts, leads, clock, parts.survey.step),
                 {{"Conventions", "CF-1.8"}, {"source", "fieldcast"}, {"validated_steps", parts.horizon()}}};
  std::ranges::move(coordinate_arrays(domain), std::back_inserter(result.arrays));
  std::vector<std::string> auxiliary;
  for (const Array& array : result.arrays) {
    if (!array.spans(array.name)) auxiliary.push_back(array.name);
  }
  std::vector<std::string> dimensions{"run", "time"};
  std::vector<int64_t> sizes{given.count(), std::ssize(leads)};
  for (const Dimension& dimension : domain.layout) {
    dimensions.push_back(dimension.name);
    sizes.push_back(dimension.size);
  }
  for (int64_t v = 0; v < values.size(0); ++v) {
    Json attributes = matched.variables[v].attributes;
    attributes["coordinates"] = fmt::format("{}", fmt::join(auxiliary, " "));
    attributes["method"] = parts.summary.at("method").at(parts.survey.variables[v].name);
    result.arrays.push_back({matched.variables[v].name, dimensions, values[v].view(sizes), attributes});
  }
  return result;
}

Json DynamicsModel::evaluate(const Runs& runs, std::optional<int64_t> horizon, Observer& observer) const {
  const DynamicsParts& parts = *parts_;
  const Matched matched = match_runs(parts, runs, true, observer);
  const int64_t longest = runs.length() - parts.history;
  if (horizon && (*horizon < 1 || *horizon > longest))
    reject("{} allows a horizon from 1 to {} steps, not {}", runs.source, longest, *horizon);
  const int64_t steps = horizon.value_or(runs.count() > 1 ? longest : std::min(longest, parts.horizon()));
  const Tensor starts =
      steps < 1 ? at::empty({0}) : forecast_starts(matched.present, matched.present, parts.history, steps);
  if (starts.numel() == 0)
    reject("{} needs {} consecutive frames with readings and one after them, to score a forecast", runs.source,
           parts.history);
  note_horizon(parts, static_cast<double>(steps), observer);
  return dynamics::report(
      parts, dynamics::score(parts, matched.frames, matched.sites, thinned(starts, kMostEvaluatedStarts), 0, steps,
                             std::nullopt, observer));
}

}  // namespace fieldcast
