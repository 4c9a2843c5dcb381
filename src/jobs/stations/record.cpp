#include "jobs/stations/record.h"

#include <ATen/Parallel.h>

#include "base/check.h"
#include "jobs/stations/directions.h"

namespace fieldcast::stations {
namespace {

// The climate at the readings' sites.
struct SiteNormals {
  Places sites;
  Tensor doubt, noise;  // [S, V]
  Tensor anomalies;     // [R], in the readings' units

  SiteNormals(const Survey& survey, const Readings& readings)
      : sites(survey.geometry.place(readings.sites, readings.source)) {
    std::vector<Tensor> coefficients;
    std::vector<Tensor> doubts;
    std::vector<Tensor> noises;
    for (int64_t v = 0; v < survey.count(); ++v) {
      const Normals normals = survey.climate.at(sites, v, survey.geometry);
      coefficients.push_back(normals.coefficients);
      doubts.push_back(normals.doubt / survey.traits[v].scale);
      noises.push_back(normals.noise);
    }
    doubt = at::stack(doubts, 1).to(at::kFloat);
    noise = at::stack(noises, 1).to(at::kFloat);
    anomalies = readings.value - usual_values(readings, at::stack(coefficients, 1), survey.cadence);
  }
};

Tensor of_each_reading(const Survey& survey, const Readings& readings, double Traits::* field) {
  return survey.each(field).index_select(0, readings.variable);
}

}  // namespace

struct Record::Usual : SiteNormals {
  using SiteNormals::SiteNormals;
};

Record::Record(const Survey& survey, const Readings& readings) : Record(survey, readings, Usual(survey, readings)) {}

Record::Record(const Survey& survey, const Readings& readings, const Usual& usual)
    : sites(usual.sites),
      step(survey.cadence.step),
      doubt(usual.doubt),
      noise(usual.noise),
      times(std::get<0>(at::unique_consecutive(readings.time))),
      all_sites(sites.points, at::arange(sites.count())),
      values(readings, (readings.value - of_each_reading(survey, readings, &Traits::mean)) /
                           of_each_reading(survey, readings, &Traits::scale)),
      anomalies(readings, usual.anomalies / of_each_reading(survey, readings, &Traits::scale)) {
  step_ends =
      rows_at(times, std::get<2>(at::unique_consecutive(survey.cadence.step_of(times), false, true)).cumsum(0) - 1);
  const Tensor negative = indices_where(readings.value < 0);
  first_negative = at::full({survey.count()}, std::numeric_limits<int64_t>::max(), at::kLong)
                       .scatter_reduce(0, rows_at(readings.variable, negative).to(at::kLong),
                                       rows_at(readings.time, negative), "amin");
  const Tensor counts =
      at::bincount(sensors_of(readings), {}, sites.count() * survey.count()).view({-1, survey.count()});
  for (const Tensor& column : counts.unbind(1)) by_variable.emplace_back(sites.points, indices_where(column > 0));
}

Scenes Record::scenes(const Tensor& moments) const {
  const int64_t count = moments.numel();
  const int64_t sensors = doubt.numel();
  const Scenes scenes{moments, at::empty({count, doubt.size(0), doubt.size(1), kChannels}),
                      at::empty({count, doubt.size(0), doubt.size(1)}), doubt.repeat({count, 1, 1})};
  const std::vector<int64_t> at = to_vector<int64_t>(moments);
  auto* const past = scenes.anomalies.data_ptr<float>();
  auto* const last = scenes.values.data_ptr<float>();
  at::parallel_for(0, sensors, 256, [&](int64_t begin, int64_t end) {
    for (int64_t sensor = begin; sensor < end; ++sensor) {
      for (int64_t b = 0, cell = sensor; b < count; ++b, cell += sensors) {
        anomalies.means(sensor, at[b], step, kWindows, past + cell * kChannels);
        last[cell] = std::isnan(past[cell * kChannels]) ? NAN : values.during(sensor, at[b], step);
      }
    }
  });
  return scenes;
}

Tensor Record::during(const Series& series, const Tensor& at_sites, const Tensor& moments) const {
  const int64_t variables = doubt.size(1);
  const std::vector<int64_t> site = to_vector<int64_t>(at_sites);
  const std::vector<int64_t> time = to_vector<int64_t>(moments);
  Tensor means = at::empty({std::ssize(site), variables});
  float* to = means.data_ptr<float>();
  for (size_t q = 0; q < site.size(); ++q) {
    for (int64_t v = 0; v < variables; ++v) *to++ = series.during(site[q] * variables + v, time[q], step);
  }
  return means;
}

Readings matched(const Survey& survey, const Readings& given, Observer& observer) {
  const Readings readings = in_parts(given, directions_among(survey.variables));
  std::vector<int32_t> numbers;
  for (const Variable& variable : readings.variables) {
    const auto known = std::ranges::find(survey.variables, variable.name, &Variable::name);
    numbers.push_back(known == survey.variables.end() ? -1 : static_cast<int32_t>(known - survey.variables.begin()));
    if (known == survey.variables.end()) {
      observer.note(fmt::format("{}: left out {}, which the model does not know", readings.source, variable.name));
      continue;
    }
    const std::string theirs = variable.attributes.value("units", "");
    const std::string ours = known->attributes.value("units", "");
    if (!theirs.empty() && !ours.empty() && theirs != ours && !is_direction(variable)) {
      reject("{} has {} in {}, and the model has it in {}; convert it with --convert", readings.source, variable.name,
             theirs, ours);
    }
  }
  Readings result = readings;
  result.variables = survey.variables;
  result.time = survey.cadence.own_times(readings.time);
  result.variable = at::tensor(numbers, at::kInt).index_select(0, readings.variable);
  result = kept(result, result.variable >= 0);
  if (result.value.numel() == 0) reject("{} has no reading of any of the model's variables", readings.source);
  return result;
}

Readings screened(const Survey& survey, const Readings& readings, Observer& observer) {
  if (survey.limits.empty()) return readings;
  const SiteNormals usual(survey, readings);
  const Comparison comparison = Comparison::make(readings, usual.anomalies, usual.sites,
                                                 usual.doubt * survey.each(&Traits::scale), survey.cadence.step);
  return kept(readings, ~comparison.faults(readings, survey.limits, observer));
}

}  // namespace fieldcast::stations
