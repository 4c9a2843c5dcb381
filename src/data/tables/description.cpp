#include <algorithm>
#include <numeric>
#include <set>

#include "base/tensors.h"
#include "data/tables/directions.h"
#include "data/tables/times.h"
#include "fieldcast/readings.h"

namespace fieldcast {
namespace {

struct Summary {
  int64_t count = 0, zeros = 0;
  double sum = 0, least = INFINITY, most = -INFINITY;
  std::vector<int64_t> times;
  bool circular = false;
  MeanDirection direction;
};

struct Span {
  int64_t first = 0, last = 0, count = 0;
};

// The commonest interval between sorted times; 0 for a single one.
int64_t usual_step(const std::vector<int64_t>& times) {
  std::map<int64_t, int64_t> counts;
  for (size_t t = 1; t < times.size(); ++t) ++counts[times[t] - times[t - 1]];
  if (counts.empty()) return 0;
  return calendar_step(std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first,
                       times);
}

Json step_text(int64_t step) { return step == 0 ? Json() : Json(describe_seconds(step)); }

Json range_of(const Tensor& values) { return {{"least", as_number(values.min())}, {"most", as_number(values.max())}}; }

// A station with no name is known by its site.
int64_t count_stations(const Sites& sites, const std::vector<Span>* spans) {
  std::set<std::string_view> names;
  int64_t unnamed = 0;
  for (size_t s = 0; s < sites.stations.size(); ++s) {
    if (spans != nullptr && (*spans)[s].count == 0) continue;
    if (sites.stations[s].empty()) {
      ++unnamed;
    } else {
      names.insert(sites.stations[s]);
    }
  }
  return unnamed + std::ssize(names);
}

Json describe_variable(const Variable& variable, const Summary& summary, const std::vector<Span>& spans,
                       const Sites& sites) {
  const int64_t step = usual_step(summary.times);
  int64_t gaps = 0;
  for (const Span& span : spans) {
    if (step > 0 && span.count > 0)
      gaps += std::max<int64_t>(0, (span.last - span.first + step / 4) / step + 1 - span.count);
  }
  return {{"units", variable.attributes.value("units", "")},
          {"readings", summary.count},
          {"stations", count_stations(sites, &spans)},
          {"least", summary.least},
          {"most", summary.most},
          {"mean", summary.circular ? summary.direction.degrees() : summary.sum / static_cast<double>(summary.count)},
          {"circular", summary.circular},
          {"zeros", summary.zeros},
          {"step", step_text(step)},
          {"gaps", gaps}};
}

}  // namespace

Json describe(const Readings& readings) {
  const Sites& sites = readings.sites;
  std::vector<Summary> summaries(readings.variables.size());
  std::vector<std::vector<Span>> spans(summaries.size(), std::vector<Span>(sites.count()));
  for (size_t v = 0; v < summaries.size(); ++v) summaries[v].circular = is_direction(readings.variables[v]);
  std::vector<int64_t> times;
  const auto site = readings.site.accessor<int32_t, 1>();
  const auto variable = readings.variable.accessor<int32_t, 1>();
  const auto time = readings.time.accessor<int64_t, 1>();
  const auto value = readings.value.accessor<double, 1>();
  for (int64_t r = 0; r < value.size(0); ++r) {
    Summary& summary = summaries[variable[r]];
    ++summary.count;
    summary.zeros += value[r] == 0 ? 1 : 0;
    summary.sum += value[r];
    if (summary.circular) summary.direction.add(value[r]);
    summary.least = std::min(summary.least, value[r]);
    summary.most = std::max(summary.most, value[r]);
    if (summary.times.empty() || summary.times.back() != time[r]) summary.times.push_back(time[r]);
    if (times.empty() || times.back() != time[r]) times.push_back(time[r]);
    Span& span = spans[variable[r]][site[r]];
    span = {span.count == 0 ? time[r] : span.first, time[r], span.count + 1};
  }
  Json description{{"source", readings.source},
                   {"readings", value.size(0)},
                   {"stations", count_stations(sites, nullptr)},
                   {"sites", sites.count()},
                   {"covariates", Json::object()}};
  if (times.empty()) return description;
  description["time"] = {{"first", iso_time(times.front())},
                         {"last", iso_time(times.back())},
                         {"count", times.size()},
                         {"step", step_text(usual_step(times))}};
  description["axes"][sites.geographic ? "lon" : "x"] = range_of(sites.positions.select(1, 0));
  description["axes"][sites.geographic ? "lat" : "y"] = range_of(sites.positions.select(1, 1));
  for (int64_t c = 0; c < std::ssize(sites.covariate_names); ++c)
    description["covariates"][sites.covariate_names[c]] = range_of(sites.covariates.select(1, c));
  for (size_t v = 0; v < summaries.size(); ++v) {
    description["variables"][readings.variables[v].name] =
        describe_variable(readings.variables[v], summaries[v], spans[v], sites);
  }
  return description;
}

}  // namespace fieldcast
