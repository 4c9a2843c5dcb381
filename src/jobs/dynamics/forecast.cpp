// Forecasts and scores on new runs.
#include <algorithm>

#include "base/check.h"
#include "base/distinct_notes.h"
#include "base/scratch.h"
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
constexpr int64_t kValuesAtOnce = 1 << 22;
constexpr int64_t kPointsAtOnce = 1 << 16;

// Makes any block of a forecast.
class Forecaster {
 public:
  Forecaster(std::shared_ptr<const DynamicsParts> parts, const Runs& given, const ForecastRequest& request,
             Observer& observer)
      : parts_(std::move(parts)),
        notes_(observer),
        outputs_(*parts_, request),
        outset_(Outset::prepare(*parts_, given, request, observer)),
        type_(given.values->read(outset_.starts.slice(0, 0, 1)).scalar_type()) {}

  [[nodiscard]] const Outset& outset() const { return outset_; }

  [[nodiscard]] Given given(IndexRange runs) { return outset_.given(*parts_, runs.first, runs.stop, notes_); }

  // The fields for these runs and points, each [runs, leads, points] in the user's units.
  [[nodiscard]] std::vector<Array> fields(const Given& given, IndexRange points) {
    const DynamicsParts& parts = *parts_;
    const dynamics::Query query = parts.query(given, outset_.sites(parts.survey.space, points), outset_.leads);
    const Tensor means = parts.answer(given, query, notes_);
    dynamics::require_finite(means);
    const Tensor deviations = parts.spread ? parts.deviations(given, query) : Tensor();
    const Tensor values =
        at::empty({outputs_.count(), means.size(3), means.size(0), means.size(1), points.size()}, type_);
    const Tensor by_run = values.permute({2, 0, 3, 4, 1});
    for (int64_t run = 0; run < means.size(0); ++run)
      outputs_.fill(by_run[run], means[run], parts.spread ? deviations[run] : Tensor(), outset_.leads);
    if (parts.survey.mask.defined()) by_run.masked_fill_(masked_at(parts.survey, given, query.sites).unsqueeze(1), NAN);
    return fields_in(values);
  }

  // The same with no values.
  [[nodiscard]] std::vector<Array> empty_fields() {
    return fields_in(at::empty({outputs_.count(), outset_.matched.frames.variables(), 0}, type_));
  }

 private:
  // From [outputs, V, ...].
  std::vector<Array> fields_in(const Tensor& values) {
    const std::vector<Variable>& variables = outset_.matched.variables;
    std::vector<Array> fields;
    for (int64_t v = 0; v < values.size(1); ++v) {
      for (Array& array : outputs_.arrays(v, variables[v], values.select(1, v))) {
        // A variable of the user's own keeps its name.
        if (array.name == variables[v].name || std::ranges::count(variables, array.name, &Variable::name) == 0) {
          fields.push_back(std::move(array));
        } else {
          notes_.note(
              fmt::format("{} is a variable, so the forecast has no such spread of {}", array.name, variables[v].name));
        }
      }
    }
    return fields;
  }

  std::shared_ptr<const DynamicsParts> parts_;
  DistinctNotes notes_;
  Outputs outputs_;
  Outset outset_;
  at::ScalarType type_;
};

// Each block encodes its starts and finds its points' weights, so it has all the leads, and the given points stay
// together.
void size_blocks(BlockedDataset& blocked, const DynamicsParts& parts, const Outset& outset, bool at_given_points) {
  const Frames& frames = outset.matched.frames;
  const int64_t per_point = std::ssize(outset.leads) * frames.variables();
  const int64_t points =
      at_given_points ? 4 * kValuesAtOnce / per_point : std::min(kValuesAtOnce / per_point, kPointsAtOnce);
  blocked.points_at_once = block_size(std::clamp<int64_t>(points, 1, blocked.points));
  // Sparse models forecast at all their sites, and at earlier and later leads too, however few points are asked for.
  const int64_t per_run = std::max({per_point * blocked.points, parts.history * frames.frame_size(),
                                    parts.sparse_sites ? 3 * per_point * parts.survey.sites.count() : 0});
  blocked.items_at_once = std::max<int64_t>(1, kValuesAtOnce / per_run);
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
  const int64_t seen = count_true(remembered(met, parts.fingerprints));
  if (seen > 0)
    observer.note(
        fmt::format("at least {} frame(s) of {} were in the fit, so these scores may flatter it", seen, source));
  return seen;
}

}  // namespace

Dataset DynamicsModel::forecast(const Runs& given, const ForecastRequest& request, Observer& observer) const {
  return gathered(forecast_in_blocks(given, request, observer));
}

BlockedDataset DynamicsModel::forecast_in_blocks(const Runs& given, const ForecastRequest& request,
                                                 Observer& observer) const {
  const DynamicsParts& parts = *parts_;
  const auto forecaster = std::make_shared<Forecaster>(parts_, given, request, observer);
  const auto& [matched, clock, leads, domain, starts, start_times, valid] = forecaster->outset();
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
  for (Array& array : forecaster->empty_fields()) {
    array.dimensions = dimensions;
    array.values = pending(sizes, array.values.scalar_type());
    array.attributes["coordinates"] = fmt::format("{}", fmt::join(auxiliary, " "));
    result.arrays.push_back(std::move(array));
  }
  std::ranges::move(matched.conditions.arrays(valid), std::back_inserter(result.arrays));

  BlockedDataset blocked{
      .outline = result, .items = given.count(), .points = domain.points.size(0), .observer = &observer};
  size_blocks(blocked, parts, forecaster->outset(), !request.places);
  blocked.section = [forecaster](IndexRange runs) {
    return Section{[forecaster, start = forecaster->given(runs)](IndexRange points) {
      Piece piece;
      for (const Array& field : forecaster->fields(start, points)) piece.values.push_back(field.values);
      return piece;
    }};
  };
  return blocked;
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
