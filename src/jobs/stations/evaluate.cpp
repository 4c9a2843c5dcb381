#include "base/check.h"
#include "base/stopping.h"
#include "fieldcast/stations.h"
#include "jobs/stations/findings.h"
#include "jobs/stations/holdout.h"

namespace fieldcast {
namespace {

constexpr int64_t kMostQuestions = 200'000;

struct Hiding {
  Tensor sites;   // [S] bool
  int64_t known;  // how many of them the model has seen
};

// Hides the sites that the model never saw, if the others can stand in for them.
Hiding sites_to_hide(const stations::Survey& survey, const Readings& readings, Observer& observer) {
  const Places sites = survey.geometry.place(readings.sites, readings.source);
  const Neighbours near = nearest(survey.climate.sites.points, sites.points, 4);
  const Tensor trained = survey.climate.local.select(2, 0).isfinite().any(1);
  const Tensor unseen = at::ones({sites.count()}, at::kBool);
  const auto names = sites.names.accessor<int64_t, 1>();
  const auto known = survey.climate.sites.names.accessor<int64_t, 1>();
  const auto indices = near.indices.accessor<int64_t, 2>();
  const auto distances = near.distances.accessor<double, 2>();
  for (int64_t s = 0; s < sites.count(); ++s) {
    for (int64_t k = 0; k < indices.size(1); ++k) {
      if (trained.const_data_ptr<bool>()[indices[s][k]] &&
          survey.geometry.same_site(names[s], known[indices[s][k]], distances[s][k]))
        unseen[s] = false;
    }
  }
  const int64_t count = count_true(unseen);
  if (count > 0 && 2 * count <= sites.count()) return {unseen, 0};
  observer.note(fmt::format(
      "{} of the {} sites in {} are new to the model, so interpolation is scored by hiding every fifth station{}",
      count, sites.count(), readings.source, count == 0 ? ", whose climate it knows" : ""));
  const Tensor numbers = stations::station_numbers(readings.sites);
  const Tensor hidden = numbers.remainder(5) == std::min<int64_t>(2, numbers[-1].item<int64_t>());
  return {hidden, count_true(hidden & ~unseen)};
}

}  // namespace

Json StationsModel::evaluate(const Readings& given, std::optional<int64_t> asked, Observer& observer,
                             Findings* findings) const {
  const stations::Survey& survey = parts_->survey;
  const int64_t lead = asked.value_or(std::min(parts_->lead_stride, survey.horizon) * survey.cadence.step);
  survey.check_lead(lead);
  const Readings readings = stations::matched(survey, given, observer);
  Tensor later = readings.time > survey.last_time;
  const bool after_fit = count_true(later) > 0;
  if (!after_fit) {
    observer.note(
        fmt::format("{} has no reading after the model's training ended at {}, so these scores may flatter it",
                    readings.source, survey.cadence.stamp(survey.last_time)));
    later.fill_(true);
  }
  const auto [sites, known] = sites_to_hide(survey, readings, observer);
  const Tensor hidden = sites.index_select(0, readings.site);
  if (count_true(~hidden) == 0) reject("{} has one station, and scoring needs two at least", readings.source);
  const stations::Record record(survey, stations::screened(survey, kept(readings, ~hidden), observer));
  const Readings at_hidden = kept(readings, later & hidden);
  const Readings at_given = kept(readings, later & ~hidden);
  const auto forecast = [&](int64_t ahead) {
    stop_if_asked(observer);
    return stations::Exam::of_readings("forecast", *parts_, record, at_given, ahead, kMostQuestions);
  };
  std::vector exams{stations::Exam::of_readings("interpolation", *parts_, record, at_hidden, 0, kMostQuestions)};
  if (lead > 0) exams.push_back(forecast(lead));
  Json result = stations::report(*parts_, exams, lead);
  result["hidden_sites"] = count_true(sites);
  result["hidden_sites_in_fit"] = known;
  result["after_fit"] = after_fit;
  result["scored_from"] = survey.cadence.stamp(readings.time.masked_select(later)[0].item<int64_t>());
  if (findings == nullptr) return result;

  std::vector<stations::Sitting> sittings{{exams[0], at_hidden, 0}};
  std::map<int64_t, Json> by_lead;
  if (lead > 0) {
    sittings.push_back({exams[1], at_given, lead});
    for (const int64_t steps : stations::reported_leads(*parts_, lead)) {
      const int64_t ahead = steps * survey.cadence.step;
      by_lead[steps] = ahead == lead ? result : stations::report(*parts_, {forecast(ahead)}, ahead);
    }
  }
  *findings = stations::findings_of(*parts_, record, sittings, result, by_lead);
  return result;
}

}  // namespace fieldcast
