// Forecasts and scores on new runs.
#include <algorithm>
#include <numeric>

#include "base/memory.h"
#include "data/clock.h"
#include "data/domain.h"
#include "data/neighbours.h"
#include "data/split.h"
#include "fieldcast/dynamics.h"
#include "jobs/dynamics/findings.h"
#include "jobs/dynamics/outputs.h"
#include "jobs/fingerprints.h"

namespace fieldcast {
namespace {

using dynamics::Given;
using dynamics::Matched;
using dynamics::Outputs;
using dynamics::Sites;

constexpr double kLongestLead = 1e6;
constexpr int64_t kMostEvaluatedStarts = 2048;
constexpr int64_t kValuesPerBlock = 1 << 24;

Matched match_runs(const DynamicsParts& parts, const Runs& runs, bool same_step, Observer& observer) {
  return dynamics::match(parts.survey, runs, parts.classical.climatology.periods.numel() > 0, same_step, observer);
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
    const auto end = last[run].item<int64_t>();
    if (end >= 0 && matched.timeline.can_start(run * given.length() + end, history)) continue;
    reject("{}: run {} must end with {} frame(s) that have readings{}, for the model to start from", given.source, run,
           history,
           matched.timeline.on_steps() || history == 1 ? "" : ", or enough to interpolate so many a step apart");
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

// [outputs, V, runs, leads, Q] in the user's units, at the sites and leads that are `asked`.
Tensor forecast_values(const DynamicsParts& parts, const Matched& matched, const Tensor& starts,
                       const dynamics::Query& asked, const Outputs& outputs, at::ScalarType type, Observer& observer) {
  const int64_t variables = matched.frames.variables();
  const int64_t per_run = std::ssize(asked.leads) * asked.sites.count() * variables;
  require_memory(
      static_cast<double>(per_run) * static_cast<double>(at::elementSize(type) * starts.size(0) * outputs.count() + 64),
      "this forecast", "ask for fewer runs, times or points");
  Tensor values =
      at::empty({outputs.count(), variables, starts.size(0), std::ssize(asked.leads), asked.sites.count()}, type);
  // Sparse models forecast at all their sites, and at earlier and later leads too, however few points are asked for.
  const int64_t at_sites =
      parts.sparse_sites ? 3 * std::ssize(asked.leads) * parts.survey.sites.count() * variables : 0;
  const int64_t runs_per_block = std::max<int64_t>(1, kValuesPerBlock / std::max(per_run, at_sites));
  const int64_t steps = std::llround(std::ceil(std::ranges::max(asked.leads)));
  for (int64_t first = 0; first < starts.size(0); first += runs_per_block) {
    const Given given = matched.given(starts.slice(0, first, first + runs_per_block), parts.history, steps);
    note_few_readings(parts, given, observer);
    const dynamics::Query query = parts.query(given, asked.sites, asked.leads);
    const Tensor means = parts.answer(given, query, observer);
    if (!std::isfinite(as_number(means.sum())))
      reject("the forecast is not finite; check that the given values are like the training data");
    const Tensor deviations = parts.spread ? parts.deviations(given, query) : Tensor();
    const Tensor block = values.narrow(2, first, means.size(0)).permute({2, 0, 3, 4, 1});
    for (int64_t run = 0; run < means.size(0); ++run)
      outputs.fill(block[run], means[run], parts.spread ? deviations[run] : Tensor(), asked.leads);
    if (parts.survey.mask.defined()) block.masked_fill_(masked_at(parts.survey, given, asked.sites), NAN);
  }
  return values;
}

// [runs, leads]
Tensor valid_times(const Tensor& start_times, const std::vector<double>& leads, const Clock& clock,
                   const TimeStep& step) {
  std::vector<double> times;
  for (const double start : to_vector<double>(start_times)) {
    for (const double lead : leads) times.push_back(clock.advanced(start, lead, step));
  }
  return at::tensor(times, at::kDouble).view({start_times.size(0), -1});
}

// run, time, lead and start. Where the runs start at different times, `time` is the lead, and valid_time(run, time)
// has the dates.
std::vector<Array> time_arrays(const Runs& given, const Tensor& start_times, const Tensor& valid,
                               const std::vector<double>& leads, const Clock& clock, const TimeStep& step) {
  Json as_time = Json::object();
  if (!given.time_units.empty()) as_time["units"] = given.time_units;
  if (!given.calendar.empty()) as_time["calendar"] = given.calendar;
  Json as_lead = {{"long_name", "time after the start"}};
  if (!clock.unit_name().empty()) as_lead["units"] = clock.unit_name();
  const Tensor offsets = at::tensor(leads, at::kDouble) * clock.length_of(step);

  const bool together = count_true(start_times != start_times[0]) == 0;
  std::vector<Array> arrays{
      {"run", {"run"}, given.labels.equal(given.labels.round()) ? given.labels.to(at::kLong) : given.labels},
      {"time", {"time"}, together ? valid[0] : offsets, together ? as_time : as_lead},
      {"lead", {"time"}, together ? valid[0] - start_times[0] : offsets, as_lead},
      {"start", {"run"}, start_times, as_time}};
  if (!together) arrays.push_back({"valid_time", {"run", "time"}, valid, as_time});
  return arrays;
}

// Null if the model cannot tell. Runs may share their starts without sharing what follows.
Json frames_seen(const DynamicsParts& parts, const Matched& matched, const std::string& source, Observer& observer) {
  if (!parts.fingerprints.defined()) return nullptr;
  const Tensor later = at::arange(matched.frames.count()).view(matched.present.sizes()).slice(1, parts.history);
  const Tensor met = fingerprints_of(matched.frames, matched.sites.unit, later.flatten());
  const int64_t seen = count_true(at::isin(met, parts.fingerprints) & (met != 0));
  if (seen > 0)
    observer.note(
        fmt::format("at least {} frame(s) of {} were in the fit, so these scores may flatter it", seen, source));
  return seen;
}

}  // namespace

Dataset DynamicsModel::forecast(const Runs& given, const ForecastRequest& request, Observer& observer) const {
  const DynamicsParts& parts = *parts_;
  const Outputs outputs(parts, request);
  Matched matched = match_runs(parts, given, parts.history > 1, observer);
  const Clock clock = dynamics::clock_of(parts.survey, given);
  const std::vector<double> leads = leads_of(parts, request, clock);
  const Domain domain = request.places ? parts.survey.space.placed(*request.places, "the query")
                                       : parts.survey.space.placed(given.domain, given.source);
  const Sites sites = request.places ? dynamics::match(parts.survey, domain, "the query", observer) : matched.sites;
  const Tensor starts = last_frames(matched, given, parts.history, observer);
  const Tensor start_times = given.times.take(starts);
  const Tensor valid = valid_times(start_times, leads, clock, parts.survey.step);
  if (request.forcing) matched.conditions.add_forcing(*request.forcing, given, start_times, observer);
  matched.conditions.check(start_times, valid.amax(1), "give it over the whole forecast with --forcing FILE", observer);
  note_horizon(parts, std::ranges::max(leads), observer);
  const at::ScalarType type = given.values->read(starts.slice(0, 0, 1)).scalar_type();
  const Tensor values = forecast_values(parts, matched, starts, {sites, leads, {}}, outputs, type, observer);

  Dataset result{"the forecast",
                 time_arrays(given, start_times, valid, leads, clock, parts.survey.step),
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
  for (int64_t v = 0; v < values.size(1); ++v) {
    for (Array array : outputs.arrays(v, matched.variables[v], values.select(1, v))) {
      array.dimensions = dimensions;
      array.values = array.values.view(sizes);
      array.attributes["coordinates"] = fmt::format("{}", fmt::join(auxiliary, " "));
      // A variable of the user's own keeps its name.
      if (array.name == matched.variables[v].name ||
          std::ranges::count(matched.variables, array.name, &Variable::name) == 0) {
        result.arrays.push_back(array);
      } else {
        observer.note(fmt::format("{} is a variable, so the forecast has no such spread of {}", array.name,
                                  matched.variables[v].name));
      }
    }
  }
  std::ranges::move(matched.conditions.arrays(valid), std::back_inserter(result.arrays));
  return result;
}

Json DynamicsModel::evaluate(const Runs& runs, std::optional<int64_t> horizon, Observer& observer,
                             Findings* findings) const {
  const DynamicsParts& parts = *parts_;
  const Matched matched = match_runs(parts, runs, true, observer);
  matched.conditions.check_frames(runs.times, matched.present, "the runs must hold it at all their times", observer);
  const Tensor reached = matched.timeline.reached();
  const int64_t longest = reached.size(1) - parts.history;
  if (horizon && (*horizon < 1 || *horizon > longest))
    reject("{} allows a horizon from 1 to {} steps, not {}", runs.source, longest, *horizon);
  const int64_t steps = horizon.value_or(runs.count() > 1 ? longest : std::min(longest, parts.horizon()));
  const Tensor starts =
      steps < 1
          ? at::empty({0})
          : matched.timeline.starts_at(
                thinned(forecast_starts(reached, reached, parts.history, steps), kMostEvaluatedStarts), parts.history);
  if (starts.numel() == 0)
    reject("{} needs {} consecutive frames with readings and one after them, to score a forecast", runs.source,
           parts.history);
  note_horizon(parts, static_cast<double>(steps), observer);
  const dynamics::Exam exam{starts, parts.history, 0, steps};
  dynamics::Examiner examiner(parts, runs, matched);
  std::function<void(const dynamics::Marks&)> watch;
  if (findings != nullptr) watch = [&](const dynamics::Marks& marks) { examiner.add(marks); };
  Json result = dynamics::report(parts, dynamics::score(parts, matched, exam, observer, watch));
  result["seen_in_fit"] = frames_seen(parts, matched, runs.source, observer);
  if (findings != nullptr) *findings = examiner.findings(exam, result);
  return result;
}

}  // namespace fieldcast
