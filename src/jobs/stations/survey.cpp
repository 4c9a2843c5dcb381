#include "jobs/stations/survey.h"

#include "base/check.h"
#include "base/random.h"
#include "base/text.h"
#include "data/tables/times.h"
#include "jobs/stations/directions.h"
#include "jobs/stations/record.h"

namespace fieldcast::stations {
namespace {

constexpr int64_t kMostSampledValues = 3'000'000;
constexpr int64_t kMostCases = 40'000;
constexpr double kCasesToTrustNoise = 20;

// Such as "rain=0:,humidity=0:100".
void declare_bounds(Survey& survey, const std::string& text) {
  if (trimmed(text).empty()) return;
  for (const std::string& entry : split(text, ',')) {
    const size_t equals = entry.rfind('=');
    const std::vector<std::string> ends = split(entry.substr(equals + 1), ':');
    const auto readable = [](const std::string& end) { return end.empty() || parse_number(end); };
    if (equals == std::string::npos || ends.size() != 2 || !std::ranges::all_of(ends, readable)) {
      reject("setting bounds takes VARIABLE=LEAST:MOST, where either end may be empty, not '{}'", entry);
    }
    const int64_t v = survey.index_of(std::string(trimmed(entry.substr(0, equals))), "setting bounds");
    if (is_direction(survey.variables[v])) reject("setting bounds has '{}', and a direction has no bounds", entry);
    Traits& traits = survey.traits[v];
    traits.never_negative = false;
    traits.least = parse_number(ends[0]).value_or(traits.least);
    traits.most = parse_number(ends[1]).value_or(traits.most);
    if (traits.least >= traits.most) reject("setting bounds has '{}', whose least is not below its most", entry);
  }
}

Tensor anomalies_of(const Readings& readings, const Survey& survey) {
  return readings.value -
         usual_values(readings, survey.climate.local.nan_to_num() + survey.climate.common, survey.cadence);
}

// Returns the readings less those of faulty sensors.
Readings fit_climate(Survey& survey, const Readings& readings, bool screening) {
  const Places sites = survey.geometry.place(readings.sites, readings.source);
  survey.climate = Climate::fit(readings, sites, survey.cadence);
  if (!screening) return readings;
  // Wild readings spoil their own site's climate, which then hides the tamer faults; the second round has them out.
  Readings sound = readings;
  for (int round = 0; round < 2; ++round) {
    const Comparison comparison = Comparison::make(readings, anomalies_of(readings, survey), sites,
                                                   at::zeros_like(survey.climate.noise), survey.cadence.step);
    survey.limits = comparison.limits(readings);
    Observer silent;
    const Tensor faults = comparison.faults(readings, survey.limits, silent);
    if (round == 0 && count_true(faults) == 0) break;
    const Tensor before = survey.climate.local;
    sound = kept(readings, ~faults);
    survey.climate = Climate::fit(sound, sites, survey.cadence);
    const Tensor moved = (survey.climate.local - before).abs().nan_to_num().amax({0, 2});
    const auto small = [&, v = 0](const Limits& limits) mutable { return as_number(moved[v++]) <= limits.below / 20; };
    if (std::ranges::all_of(survey.limits, small)) break;
  }
  return sound;
}

void fit_scales(Survey& survey, const Readings& readings) {
  const Tensor anomalies = anomalies_of(readings, survey);
  survey.anomaly_quantiles = normal_scores().repeat({survey.count(), 1});
  for (int64_t v = 0; v < survey.count(); ++v) {
    const Tensor rows = indices_where(readings.variable == v);
    if (rows.numel() == 0) continue;
    const Tensor values = rows_at(readings.value, rows);
    const Tensor own = rows_at(anomalies, rows);
    Traits& traits = survey.traits[v];
    traits.constant = as_number(values.min()) == as_number(values.max());
    traits.mean = as_number(traits.constant ? values[0] : values.mean());
    traits.never_negative =
        as_number(values.min()) >= 0 && !is_direction(survey.variables[v]) && !is_east_part(survey.variables[v]);
    traits.spread = traits.constant ? 1 : as_number(values.std(false));
    traits.scale = traits.constant ? 1 : std::max(as_number(own.square().mean().sqrt()), 1e-4 * traits.spread);
    traits.skewed = std::abs(as_number((own / traits.scale).pow(3).mean())) > 1;
    survey.anomaly_quantiles[v] = (thinned(own, 1 << 20) / traits.scale).quantile(levels().to(at::kDouble));
  }
}

// Leaves each of many readings out, to learn how to weigh neighbours and which sites are noisy.
void fit_covariances(Survey& survey, const Record& record, int64_t most) {
  const int64_t sites = record.sites.count();
  const Scenes scenes = record.scenes(thinned(
      record.step_ends, std::clamp<int64_t>(kMostSampledValues / (sites * survey.count() * kChannels), 8, 1000)));
  for (int64_t v = 0; v < survey.count(); ++v) {
    const Tensor anomalies = scenes.anomalies.select(2, v).select(2, 0).to(at::kDouble);
    const Tensor usable = anomalies.isfinite() & (anomalies.isfinite().sum(1, true) > 1);
    const Tensor all = indices_where(usable.flatten());
    const Tensor chosen = rows_at(all, Random(0).subset(std::min(all.numel(), kMostCases), all.numel()));
    const Tensor scene = chosen.floor_divide(sites);
    const Tensor site = chosen.remainder(sites);
    const Stencils stencils = Stencils::find(record.by_variable[v], record.sites, record.sites.select(site), usable,
                                             scene, site, record.stencil_size());
    const auto left_out = [&](const Tensor& table) {
      const Tensor flat = table.flatten().to(at::kDouble);
      const Tensor around =
          rows_at(flat, stencils.sites.clamp_min(0) + scene.unsqueeze(1) * sites).masked_fill(stencils.sites < 0, 0);
      return LeftOut{stencils, around.unsqueeze(2), rows_at(flat, chosen).unsqueeze(1)};
    };
    if (chosen.numel() == 0) continue;
    Traits& traits = survey.traits[v];
    LeftOut cases = left_out(anomalies);
    const Tensor squares = cases.errors(traits.of_anomalies.solve(stencils).weights).square().flatten();
    const Tensor relative = (squares / squares.mean().clamp_min(1e-30)).clamp_max(25);
    const Tensor noise = (at::bincount(site, relative / relative.mean().clamp_min(1e-30), sites) + kCasesToTrustNoise) /
                         (at::bincount(site, {}, sites) + kCasesToTrustNoise);
    survey.climate.noise.select(1, v).copy_(noise);
    cases.noise = stencils.gather(noise, 1);
    if (most > 0) {
      const int64_t stations = count_true(usable.any(0));
      traits.of_anomalies = best_covariance(cases.thinned_to(most), stations, true);
      traits.of_values = best_covariance(left_out(scenes.values.select(2, v)).thinned_to(most / 2), stations, false);
    }
    // Far more cases stand behind this covariance than behind the climate's own, so it steadies them.
    survey.climate.carriers[v].push_back(traits.of_values);
    survey.climate.carriers[v].back().share = 2;
    const Tensor errors = cases.errors(traits.of_anomalies.solve(stencils, cases.noise).weights);
    traits.stray = std::max(as_number(errors.square().mean().sqrt()), 1e-3);
  }
}

}  // namespace

void Survey::check_lead(int64_t lead) const {
  if (lead > 0 && is_months(lead) != is_months(cadence.step)) {
    reject("the lead of {} does not fit the model's step of {}; give it in {}", describe_seconds(lead),
           describe_seconds(cadence.step), is_months(lead) ? "days, such as 30d" : "months, such as 1mo");
  }
  if (lead >= 0 && lead <= horizon * cadence.step) return;
  reject("the lead of {} is not within the model's horizon of {}; fit it with a longer --horizon",
         describe_seconds(lead), describe_seconds(horizon * cadence.step));
}

int64_t Survey::index_of(const std::string& variable, const std::string& source) const {
  std::vector<std::string> names;
  for (const Variable& known : variables) {
    if (is_east_part(known)) continue;
    if (known.name == variable) return &known - variables.data();
    names.push_back(known.name);
  }
  reject("{} names the variable '{}', and the model has only {}", source, variable, fmt::join(names, ", "));
}

Survey survey_readings(Survey start, const Readings& readings, const Settings& settings, int64_t cases) {
  Survey survey = std::move(start);
  survey.traits.resize(survey.count());
  survey.last_time = readings.time[-1].item<int64_t>();
  const Readings sound = fit_climate(survey, readings, settings.flag("screening"));
  fit_scales(survey, sound);
  declare_bounds(survey, settings.text("bounds"));
  fit_covariances(survey, Record(survey, sound), cases);
  return survey;
}

}  // namespace fieldcast::stations
