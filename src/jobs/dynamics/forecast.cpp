// Forecasts and scores on new runs.
#include <algorithm>

#include "base/memory.h"
#include "data/clock.h"
#include "data/domain.h"
#include "data/month_counts.h"
#include "data/split.h"
#include "fieldcast/dynamics.h"
#include "jobs/dynamics/findings.h"
#include "jobs/dynamics/outputs.h"
#include "jobs/dynamics/outset.h"
#include "jobs/fingerprints.h"

namespace fieldcast {
namespace {

using dynamics::Given;
using dynamics::Matched;
using dynamics::Outputs;
using dynamics::Outset;

constexpr int64_t kMostEvaluatedStarts = 2048;
constexpr int64_t kValuesPerBlock = 1 << 24;

// [outputs, V, runs, leads, Q] in the user's units, at the sites and leads that are `asked`.
Tensor forecast_values(const DynamicsParts& parts, const Outset& asked, const Outputs& outputs, at::ScalarType type,
                       Observer& observer) {
  const Tensor& starts = asked.starts;
  const int64_t variables = asked.matched.frames.variables();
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
  for (int64_t first = 0; first < starts.size(0); first += runs_per_block) {
    const Given given = asked.given(parts, first, first + runs_per_block, observer);
    const dynamics::Query query = parts.query(given, asked.sites, asked.leads);
    const Tensor means = parts.answer(given, query, observer);
    dynamics::require_finite(means);
    const Tensor deviations = parts.spread ? parts.deviations(given, query) : Tensor();
    const Tensor block = values.narrow(2, first, means.size(0)).permute({2, 0, 3, 4, 1});
    for (int64_t run = 0; run < means.size(0); ++run)
      outputs.fill(block[run], means[run], parts.spread ? deviations[run] : Tensor(), asked.leads);
    if (parts.survey.mask.defined()) block.masked_fill_(masked_at(parts.survey, given, asked.sites), NAN);
  }
  return values;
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
      without_month_counts({"time", {"time"}, together ? valid[0] : offsets, together ? as_time : as_lead}),
      {"lead", {"time"}, together ? valid[0] - start_times[0] : offsets, as_lead},
      without_month_counts({"start", {"run"}, start_times, as_time})};
  if (!together) arrays.push_back(without_month_counts({"valid_time", {"run", "time"}, valid, as_time}));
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
  const Outset outset = Outset::prepare(parts, given, request, observer);
  const auto& [matched, clock, leads, domain, sites, starts, start_times, valid] = outset;
  const at::ScalarType type = given.values->read(starts.slice(0, 0, 1)).scalar_type();
  const Tensor values = forecast_values(parts, outset, outputs, type, observer);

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
  const Matched matched = dynamics::match_runs(parts, runs, true, observer);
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
  dynamics::note_horizon(parts, static_cast<double>(steps), observer);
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
