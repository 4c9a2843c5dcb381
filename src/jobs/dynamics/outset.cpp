#include "jobs/dynamics/outset.h"

#include <algorithm>
#include <numeric>

#include "base/check.h"
#include "data/neighbours.h"
#include "jobs/dynamics/places.h"

namespace fieldcast::dynamics {
namespace {

constexpr double kLongestLead = 1e6;

std::vector<double> leads_of(const DynamicsParts& parts, const ForecastRequest& request, const Clock& clock) {
  if (request.steps && !request.leads.empty()) reject("ask for steps or for times, not both");
  std::vector<double> leads;
  for (const std::string& text : request.leads)
    leads.push_back(checked_lead(steps_in(text, clock, parts.survey.step), text));
  if (!leads.empty()) return leads;
  const int64_t steps = request.steps.value_or(parts.horizon());
  if (steps < 0 || static_cast<double>(steps) > kLongestLead)
    reject("the steps must lie from 0 to a million, not {}", steps);
  leads.resize(steps + 1);
  std::iota(leads.begin(), leads.end(), 0);
  return leads;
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

// [runs, leads]
Tensor valid_times(const Tensor& start_times, const std::vector<double>& leads, const Clock& clock,
                   const TimeStep& step) {
  std::vector<double> times;
  for (const double start : to_vector<double>(start_times)) {
    for (const double lead : leads) times.push_back(clock.advanced(start, lead, step));
  }
  return at::tensor(times, at::kDouble).view({start_times.size(0), -1});
}

}  // namespace

Matched match_runs(const DynamicsParts& parts, const Runs& runs, bool same_step, Observer& observer) {
  return match(parts.survey, runs, parts.classical.climatology.periods.numel() > 0, same_step, observer);
}

double checked_lead(double lead, const std::string& text) {
  if (!(lead >= 0 && lead <= kLongestLead))
    reject("the time {} must lie from 0 to a million steps after the start", text);
  return std::abs(lead - std::round(lead)) < 1e-5 ? std::round(lead) : lead;
}

void note_horizon(const DynamicsParts& parts, double lead, Observer& observer) {
  if (lead <= static_cast<double>(parts.horizon())) return;
  observer.note(
      fmt::format("the forecast goes {:g} steps ahead, beyond the validated horizon of {}", lead, parts.horizon()));
}

void require_finite(const Tensor& means) {
  if (!std::isfinite(as_number(means.sum())))
    reject("the forecast is not finite; check that the given values are like the training data");
}

Tensor masked_at(const Survey& survey, const Given& given, const Sites& sites) {
  const Neighbours trained = nearest(survey.mask_sites.places, sites.places, 1);
  const Tensor observed = ~given.values.isnan().all(1);
  const Tensor masked = survey.mask.index_select(0, trained.indices.flatten()).repeat({observed.size(0), 1, 1});
  for (int64_t v = 0; v < masked.size(2); ++v) {
    const Tensor own = masked.select(2, v);
    for (const Tensor& runs : rows_by_gaps(observed.select(2, v))) {
      const Tensor read = indices_where(observed.select(2, v).index({runs[0]}));
      if (read.numel() == 0) continue;
      const Tensor distances = nearest(given.sites.places.index_select(0, read), sites.places, 1).distances;
      own.index_put_({runs}, own.index({runs}) & (distances > trained.distances + kSamePlace).t());
    }
  }
  return masked.unsqueeze(1);
}

Outset Outset::prepare(const DynamicsParts& parts, const Runs& given, const ForecastRequest& request,
                       Observer& observer) {
  Matched matched = match_runs(parts, given, parts.history > 1, observer);
  const Clock clock = clock_of(parts.survey, given);
  const std::vector<double> leads = leads_of(parts, request, clock);
  const Domain domain = request.places ? parts.survey.space.placed(*request.places, "the query")
                                       : parts.survey.space.placed(given.domain, given.source);
  if (request.places) check_places(parts.survey, domain, "the query", observer);
  const Tensor starts = last_frames(matched, given, parts.history, observer);
  const Tensor start_times = given.times.take(starts);
  const Tensor valid = valid_times(start_times, leads, clock, parts.survey.step);
  if (request.forcing) matched.conditions.add_forcing(*request.forcing, given, start_times, observer);
  matched.conditions.check(start_times, valid.amax(1), "give it over the whole forecast with --forcing FILE", observer);
  note_horizon(parts, std::ranges::max(leads), observer);
  return {std::move(matched), clock, leads, domain, starts, start_times, valid};
}

Sites Outset::sites(const Space& space, IndexRange points) const {
  Sites some(space, space.to_unit(points_in(domain, points), "the query"));
  some.memory = std::make_shared<Kriging::Memory>();
  return some;
}

Given Outset::given(const DynamicsParts& parts, int64_t first, int64_t stop, Observer& observer) const {
  Given some =
      matched.given(starts.slice(0, first, stop), parts.history, std::llround(std::ceil(std::ranges::max(leads))));
  note_few_readings(parts, some, observer);
  return some;
}

}  // namespace fieldcast::dynamics
