#include "jobs/stations/tuning.h"

#include "base/check.h"
#include "data/clock.h"
#include "data/tables/times.h"
#include "jobs/tuning.h"

namespace fieldcast::stations {

Readings matched_for_tuning(const Survey& survey, const Readings& readings, Observer& observer) {
  std::ignore = survey.geometry.place(readings.sites, readings.source);
  Readings own = matched(survey, readings, observer);
  for (const int64_t v : to_vector<int64_t>(indices_where(at::bincount(own.variable, {}, survey.count()) == 0))) {
    reject("{} lacks the model's variable {}, and fine-tuning needs readings of all; fit afresh for fewer",
           readings.source, survey.variables[v].name);
  }
  if (const int64_t step = usual_step(own); 2 * step > 3 * survey.cadence.step) {
    reject("{} has readings {} apart, and the model's step is {}; fit afresh", readings.source, describe_seconds(step),
           describe_seconds(survey.cadence.step));
  }
  return own;
}

Survey blind_to(Survey survey, const Readings& readings, const Tensor& hidden) {
  const Places unseen = survey.geometry.place(readings.sites, readings.source).select(indices_where(hidden));
  if (unseen.count() == 0) return survey;
  Climate& climate = survey.climate;
  const Neighbours closest = nearest(unseen.points, climate.sites.points, 1);
  const std::vector<int64_t> names = to_vector<int64_t>(climate.sites.names);
  const std::vector<int64_t> others = to_vector<int64_t>(unseen.names.take(closest.indices));
  const std::vector<double> distances = to_vector<double>(closest.distances);
  climate.local = climate.local.clone();
  for (int64_t s = 0; s < std::ssize(names); ++s) {
    if (survey.geometry.same_site(names[s], others[s], distances[s])) climate.local[s].fill_(NAN);
  }
  climate.index_sites();
  return survey;
}

bool spans_cycles(const Survey& survey, const Readings& readings) {
  const double days = as_number(readings.time[-1] - readings.time[0]) / kSecondsPerDay;
  return std::ranges::all_of(survey.cadence.periods, [&](double period) { return days >= 0.97 * period; });
}

Survey survey_again(const Survey& start, const Readings& readings, const Settings& settings, int64_t cases,
                    bool refit) {
  Survey survey = refit ? survey_readings(start, readings, settings, cases) : start;
  survey.last_time = readings.time[-1].item<int64_t>();
  for (int64_t v = 0; v < survey.count(); ++v) {
    const Traits& old = start.traits[v];
    Traits& traits = survey.traits[v];
    const Tensor values = readings.value.masked_select(readings.variable == v);
    traits.never_negative = old.never_negative && count_true(values < 0) == 0;
    if (old.constant && count_true(values != old.mean) > 0) {
      reject("{}: {} was always {:g} in the model's fit, and now is not; fit afresh", readings.source,
             survey.variables[v].name, old.mean);
    }
    if (traits.constant && !old.constant) {
      reject(
          "{}: {} does not vary before the held-back times, so the model would forget that it can; add a period in "
          "which it does",
          readings.source, survey.variables[v].name);
    }
    if (!refit || old.constant) continue;
    const double ratio = traits.scale / old.scale;
    survey.anomaly_quantiles[v].mul_(ratio);
    traits.stray *= ratio;
    std::tie(traits.mean, traits.scale, traits.spread) = std::tie(old.mean, old.scale, old.spread);
  }
  return survey;
}

Published copy_of(const Published& published, at::Device device) {
  return {{published.network.shape(), moved(cloned(published.network.weights()), device)}, published.conventions};
}

Json errors_in(const Json& summary) {
  Json errors = Json::object();
  for (const auto& [name, exams] : summary.at("scores").items()) {
    std::vector<double> own;
    for (const auto& [exam, scores] : exams.items()) {
      const Json& method = summary.at("method_by_task").at(name).at(exam == "forecast" ? exam : "interpolation");
      own.push_back(scores.at(method.get<std::string>()).at("rmse").get<double>());
    }
    errors[name] = geometric_mean(own);
  }
  return errors;
}

}  // namespace fieldcast::stations
