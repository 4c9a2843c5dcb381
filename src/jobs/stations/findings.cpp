#include "jobs/stations/findings.h"

#include <algorithm>
#include <set>

#include "data/tables/times.h"
#include "jobs/stations/directions.h"

namespace fieldcast::stations {
namespace {

constexpr int64_t kMostSites = 3000;
constexpr int64_t kMostNodes = 3200;
constexpr int64_t kMostTimes = 24;
constexpr int64_t kMostTraces = 25;
constexpr int64_t kTraceLength = 400;
constexpr int64_t kMostTraced = 80'000;
constexpr int64_t kFurtherLeads = 4;
constexpr size_t kGrid = 0, kSites = 1;  // of the sketches

std::vector<std::string> site_names(const Sites& sites) {
  std::vector<std::string> names = sites.stations;
  const auto positions = sites.positions.accessor<double, 2>();
  for (int64_t s = 0; s < sites.count(); ++s) {
    const auto shared_with = [&](int64_t other) {
      return other >= 0 && other < sites.count() && sites.stations[other] == sites.stations[s];
    };
    if (!names[s].empty() && !shared_with(s - 1) && !shared_with(s + 1)) continue;
    names[s] += fmt::format("{}at {:.6g}, {:.6g}", names[s].empty() ? "" : " ", positions[s][0], positions[s][1]);
  }
  return names;
}

Sketch sites_sketch(const Sites& sites, const std::vector<std::string>& names) {
  Sketch sketch;
  for (const char* const name : sites.geographic ? std::array{"lon", "lat"} : std::array{"x", "y"})
    sketch.axes.push_back({name, name});
  sketch.rows = thinned(at::arange(sites.count()), kMostSites);
  sketch.points = rows_at(sites.positions, sketch.rows);
  if (sites.geographic) sketch.points.select(1, 0).copy_(kept_together(sketch.points.select(1, 0)));
  for (const int64_t site : to_vector<int64_t>(sketch.rows)) sketch.names.push_back(names[site]);
  if (sites.count() > kMostSites)
    sketch.remark = fmt::format("{} of the {} sites are drawn.", kMostSites, sites.count());
  return sketch;
}

// About so many nodes, over the sites and a margin.
Sketch grid_sketch(const Sketch& sites, int64_t nodes) {
  const Tensor sides = sites.points.amax(0) - sites.points.amin(0);
  const Tensor margins = at::maximum(0.06 * sides, (0.3 * sides.max() - sides) / 2).clamp_min(1e-6);
  const Tensor lows = sites.points.amin(0) - margins;
  const Tensor highs = sites.points.amax(0) + margins;
  const double spacing = std::sqrt(as_number((highs - lows).prod()) / static_cast<double>(nodes));
  std::vector<Tensor> axes;
  for (const int64_t a : {0, 1}) {
    const double bound = sites.axes[a].role == "lat" ? 90 : INFINITY;
    axes.push_back(at::linspace(std::max(as_number(lows[a]), -bound), std::min(as_number(highs[a]), bound),
                                std::llround(as_number(highs[a] - lows[a]) / spacing), at::kDouble));
  }
  return {sites.axes, at::cartesian_prod(axes), true};
}

// Nodes take their covariates from the nearest sites, by inverse squared distance.
Places nodes_of(const Geometry& geometry, const Tensor& positions, const Places& sites) {
  Places nodes = geometry.place(positions, at::zeros({positions.size(0), sites.covariates.size(1)}, at::kDouble),
                                at::zeros({positions.size(0)}, at::kLong));
  const Neighbours near = nearest(sites.points, nodes.points, 6);
  const Tensor weights = near.distances.clamp_min(kSamePlace).pow(-2).unsqueeze(2);
  nodes.covariates = ((rows_at(sites.covariates, near.indices) * weights).sum(1) / weights.sum(1)).contiguous();
  return nodes;
}

struct Atlas {
  const StationsParts& parts;
  const Record& record;
  std::vector<std::string> names;  // of the sites
  Tensor drawn;                    // the sites on maps
  Places nodes;
  int64_t times, traces;  // for each finding
};

// [N] in the user's units, from scaled values [N, V].
Tensor restored(const Survey& survey, int64_t v, const Tensor& scaled) {
  if (is_direction(survey.variables[v]))
    return joined_parts(survey, v, scaled.select(1, v), scaled.select(1, v + 1)).remainder(360);
  return scaled.select(1, v).to(at::kDouble) * survey.traits[v].scale + survey.traits[v].mean;
}

// N predictions in the user's units, of a plain variable or of a direction: a reading is origin + scale · shape.
struct Guesses {
  Distributions shape;
  Tensor origin;
  double scale;
  bool circular;

  static Guesses of(const StationsParts& parts, const Answers& answers, int64_t w, const Tensor& methods) {
    const int64_t v = answers.variables[w];
    if (is_direction(parts.survey.variables[v])) {
      const Bearings bearings = Bearings::of(parts, answers, w, methods);
      return {bearings.turns, bearings.means.remainder(360), 1, true};
    }
    const Traits& traits = parts.survey.traits[v];
    return {answers.by(parts, w, methods), at::scalar_tensor(traits.mean, at::kDouble), traits.scale, false};
  }

  [[nodiscard]] Tensor placed(const Tensor& values) const { return values.to(at::kDouble) * scale + origin; }
  [[nodiscard]] Tensor means() const { return placed(shape.means); }
  [[nodiscard]] Tensor deviations() const { return shape.deviations() * scale; }
  [[nodiscard]] Tensor quantile(double level) const { return placed(shape.at_levels({level}).squeeze(1)); }
  [[nodiscard]] Tensor errors(const Tensor& truth) const {
    return circular ? turns_between(truth, origin) : means() - truth;
  }
  [[nodiscard]] Tensor cover(const Tensor& truth, double share) const {
    return shape.cover((circular ? turns_between(origin, truth).round(3) : (truth - origin) / scale).to(at::kFloat),
                       share);
  }
};

// One variable's readings in one exam, and the answers to them.
class Paper {
 public:
  Paper(const Atlas& atlas, const Sitting& sitting, int64_t v, const std::string& method)
      : atlas_(atlas),
        sitting_(sitting),
        v_(v),
        truth_(restored(atlas.parts.survey, v, sitting.exam.truth)),
        rows_(indices_where(truth_.isfinite())),
        sites_(rows_at(sitting.exam.sites, rows_)),
        times_(rows_at(sitting.exam.times, rows_)),
        predicted_(by(method)) {}

  [[nodiscard]] Json calibration() const {
    std::vector<Tensor> shares;
    for (const double share : kIntervals) shares.push_back(scored(predicted_.cover(truth_, share)).mean());
    return calibration_of(at::stack(shares));
  }

  [[nodiscard]] Items stations(const Json& scores) const {
    const Tensor counts = at::bincount(sites_, {}, std::ssize(atlas_.names));
    const auto mean = [&](const Tensor& values) {
      return at::bincount(sites_, scored(values), counts.numel()) / counts;
    };
    const auto rmse = [&](const Guesses& guesses) { return mean(guesses.errors(truth_).square()).sqrt(); };
    Items items{"station",
                atlas_.names,
                rmse(predicted_),
                {},
                {{"readings", counts},
                 {"bias", mean(predicted_.errors(truth_))},
                 {"coverage", mean(predicted_.cover(truth_, 0.9))}}};
    for (const auto& [method, unused] : scores.items()) items.methods[method] = rmse(by(method));
    return items;
  }

  [[nodiscard]] std::vector<Trace> traces(const Items& stations) const {
    const Tensors series{{"truth", truth_},
                         {"prediction", predicted_.means()},
                         {"low", predicted_.quantile(0.05)},
                         {"high", predicted_.quantile(0.95)}};
    std::vector<Trace> all;
    for (const Items::Pick& pick : stations.picks(atlas_.traces)) {
      const Tensor own = rows_.masked_select(sites_ == pick.item).slice(0, -kTraceLength);
      all.push_back({pick.title, pick.typical, {{"time", at::tensor(stamps(rows_at(sitting_.exam.times, own)))}}});
      for (const auto& [name, values] : series) all.back().series[name] = rows_at(values, own);
    }
    return all;
  }

  [[nodiscard]] Exhibit maps() const {
    // A time that only a few of the stations have would make a poor picture.
    const auto [all_times, unused, counts] = at::unique_consecutive(times_, false, true);
    const Tensor times = thinned(all_times.masked_select(2 * counts >= counts.max()), atlas_.times);
    Exhibit exhibit{"", "", {}, field_at(times), stations_at(times), true};
    for (const int64_t time : stamps(times)) {
      const std::string text = iso_time(time);
      exhibit.times.push_back(atlas_.record.step < 86400 ? text + " UTC" : text.substr(0, text.find("T00:00:00")));
    }
    if (const std::vector<std::string>& names = atlas_.parts.survey.geometry.covariate_names; !names.empty())
      exhibit.caption = fmt::format("Between stations, the map interpolates their {}.", fmt::join(names, ", "));
    return exhibit;
  }

 private:
  [[nodiscard]] Guesses by(const std::string& method) const {
    const Answers& answers = sitting_.exam.answers;
    const int64_t number = std::ranges::find(kMethodNames, method) - kMethodNames.begin();
    return Guesses::of(atlas_.parts, answers, v_, at::full_like(answers.leads, number));
  }
  [[nodiscard]] Tensor scored(const Tensor& values) const { return rows_at(values, rows_).to(at::kDouble); }
  // Questions are asked at the ends of steps, and readers know the real times of the readings.
  [[nodiscard]] std::vector<int64_t> stamps(const Tensor& step_ends) const {
    const Tensor& read = sitting_.asked.time;
    auto times = to_vector<int64_t>(rows_at(read, at::searchsorted(read, step_ends, false, true) - 1));
    if (is_months(atlas_.record.step)) std::ranges::transform(times, times.begin(), from_even_months);
    return times;
  }

  [[nodiscard]] Sheet field_at(const Tensor& times) const {
    const int64_t count = atlas_.nodes.count();
    const Tensor time = times.repeat_interleave(count);
    const Questions questions{atlas_.nodes, at::arange(count).repeat({times.numel()}), time,
                              cutoffs_of(time, sitting_.lead, atlas_.record.step)};
    const Answers answers = answer(atlas_.parts, atlas_.record, questions,
                                   to_vector<int64_t>(at::arange(v_, v_ + (predicted_.circular ? 2 : 1))));
    const Guesses mapped = Guesses::of(atlas_.parts, answers, 0, answers.chosen(atlas_.parts, 0));
    return {kGrid,
            {{"prediction", mapped.means().view({-1, count})}, {"spread", mapped.deviations().view({-1, count})}}};
  }

  [[nodiscard]] Sheet stations_at(const Tensor& times) const {
    const int64_t count = std::ssize(atlas_.names);
    const Tensor shown = indices_where(at::isin(times_, times));
    const Tensor cells = at::searchsorted(times, rows_at(times_, shown)) * count + rows_at(sites_, shown);
    const auto laid_out = [&](const Tensor& values) {
      const Tensor table = at::full({times.numel(), count}, NAN, at::kDouble);
      return table.put_(cells, rows_at(scored(values), shown)).index_select(1, atlas_.drawn);
    };
    Sheet sheet{kSites,
                {{"truth", laid_out(truth_)},
                 {"prediction", laid_out(predicted_.means())},
                 {"error", laid_out(predicted_.errors(truth_))},
                 {"spread", laid_out(predicted_.deviations())}}};
    if (sitting_.lead > 0) return sheet;
    const Tensor given = atlas_.record.during(atlas_.record.values, atlas_.drawn.repeat({times.numel()}),
                                              times.repeat_interleave(atlas_.drawn.numel()));
    sheet.layers["given"] = restored(atlas_.parts.survey, v_, given).view({times.numel(), -1});
    return sheet;
  }

  const Atlas& atlas_;
  const Sitting& sitting_;
  int64_t v_;
  Tensor truth_;
  Tensor rows_, sites_, times_;  // of the questions that have a reading
  Guesses predicted_;
};

Json leads_of(const std::string& variable, const std::string& method, const std::map<int64_t, Json>& by_lead) {
  Json leads;
  for (const auto& [steps, result] : by_lead) {
    const Json scores = result.at("scores").at(variable).value("forecast", Json::object());
    if (scores.empty()) continue;
    leads["step"] = result.at("step");
    leads["steps"].push_back(steps);
    leads["coverage"].push_back(scores[method]["coverage"]);
    for (const auto& [name, own] : scores.items()) {
      for (const char* const measure : {"rmse", "crps"}) leads["errors"][measure][name].push_back(own[measure]);
    }
  }
  return leads;
}

}  // namespace

std::vector<int64_t> reported_leads(const StationsParts& parts, int64_t lead) {
  const int64_t stride = std::min(parts.lead_stride, parts.survey.horizon);
  const int64_t strides = parts.survey.horizon / stride;
  std::set<int64_t> leads{(lead + parts.survey.cadence.step - 1) / parts.survey.cadence.step};
  for (int64_t k = 0; k <= kFurtherLeads; ++k)
    leads.insert(stride * std::llround(std::pow(strides, static_cast<double>(k) / kFurtherLeads)));
  return {leads.begin(), leads.end()};
}

Findings findings_of(const StationsParts& parts, const Record& record, const std::vector<Sitting>& sittings,
                     const Json& result, const std::map<int64_t, Json>& by_lead) {
  const Survey& survey = parts.survey;
  const std::vector<std::string> names = site_names(sittings[0].asked.sites);
  const Sketch sites = sites_sketch(sittings[0].asked.sites, names);
  const int64_t count = survey.count() * std::ssize(sittings);
  // Every node must be predicted, which takes longer than it takes room.
  const int64_t each = kMostMapped / 2 / count;
  const Sketch grid = grid_sketch(sites, std::clamp<int64_t>(each / 10, 600, kMostNodes));
  const Atlas atlas{parts,
                    record,
                    names,
                    sites.rows,
                    nodes_of(survey.geometry, grid.points, record.sites),
                    std::clamp<int64_t>(each / (grid.points.size(0) + sites.rows.numel()), 3, kMostTimes),
                    std::clamp<int64_t>(kMostTraced / kTraceLength / count, 1, kMostTraces)};
  Findings findings{{grid, sites}, {}};
  for (const auto& [variable, by_exam] : result.at("scores").items()) {
    for (const Sitting& sitting : sittings) {
      const std::string& task = sitting.exam.name;
      if (!by_exam.contains(task)) continue;
      const std::string method = result.at("method_by_task").at(variable).at(task);
      Finding& finding = findings.all.emplace_back(Json{{"variable", variable},
                                                        {"units", result.at("units").at(variable)},
                                                        {"task", task},
                                                        {"measure", "rmse"},
                                                        {"model", method},
                                                        {"answers", Json::array({method})},
                                                        {"scores", by_exam[task]}});
      if (sitting.lead > 0) finding.facts["leads"] = leads_of(variable, method, by_lead);
      const auto found = std::ranges::find(survey.variables, variable, &Variable::name);
      finding.facts["circular"] = is_direction(*found);
      const Paper paper(atlas, sitting, found - survey.variables.begin(), method);
      const Items stations = paper.stations(by_exam[task]);
      finding.facts["items"] = stations.ranked();
      finding.facts["calibration"] = paper.calibration();
      finding.exhibits = {paper.maps()};
      finding.traces = paper.traces(stations);
    }
  }
  return findings;
}

}  // namespace fieldcast::stations
