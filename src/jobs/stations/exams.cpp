#include "jobs/stations/exams.h"

#include "data/tables/times.h"
#include "jobs/stations/directions.h"

namespace fieldcast::stations {
namespace {

constexpr int64_t kFewestForQuantiles = 20;
constexpr int64_t kTargetPoints = 256;

std::vector<int64_t> all_variables(const Survey& survey) { return to_vector<int64_t>(at::arange(survey.count())); }

// In a fixed order, the network first: it wins ties.
std::vector<Method> methods_for(const StationsParts& parts, bool forecast) {
  std::vector<Method> methods{kRegression, kKriging, kInverseDistance, kClimatology};
  if (forecast) methods = {kRegression, kPersistence, kClimatology};
  if (parts.has_network()) methods.insert(methods.begin(), kOmnifield);
  return methods;
}

Distributions by_one(const StationsParts& parts, const Exam& exam, int64_t v, Method method) {
  return exam.answers.by(parts, v, at::full_like(exam.answers.leads, int64_t{method}));
}

double root_mean_square(const Tensor& errors) {
  return std::sqrt(as_number(errors.to(at::kDouble).square().nanmean()));
}

// The offsets of a few held-back sites say how large another site's may be, but not which way it points.
Tensor quantiles_at_new_sites(const Tensor& errors, const Tensor& sites, const Tensor& doubts) {
  const Tensor offsets = rows_at(at::bincount(sites, errors) / at::bincount(sites).clamp_min(1), sites).to(at::kFloat);
  return widened((errors - offsets).quantile(levels()),
                 at::maximum(offsets.square().mean(), doubts.square().mean()).sqrt());
}

Json scores_of(const Distributions& predicted, const Tensor& truth, double scale) {
  const Tensor rows = indices_where(truth.isfinite());
  return {{"rmse", scale * root_mean_square(predicted.means - truth)},
          {"crps", scale * as_number(rows_at(predicted.scores(truth), rows).mean())},
          {"coverage", as_number(rows_at(predicted.cover(truth, 0.9), rows).to(at::kDouble).mean())},
          {"count", rows.numel()}};
}

Tensor true_directions(const Survey& survey, const Exam& exam, int64_t v) {
  return joined_parts(survey, v, exam.truth.select(1, v), exam.truth.select(1, v + 1));
}

Bearings bearings_by(const StationsParts& parts, const Exam& exam, int64_t v, Method method) {
  return Bearings::of(parts, exam.answers, v, at::full_like(exam.answers.leads, int64_t{method}));
}

// [N]: scaled, or for either part of a direction, the turns to the truth.
Tensor errors_of(const StationsParts& parts, const Exam& exam, int64_t v, Method method) {
  if (is_east_part(parts.survey.variables[v])) --v;
  if (!is_direction(parts.survey.variables[v])) return by_one(parts, exam, v, method).means - exam.truth.select(1, v);
  return turns_between(bearings_by(parts, exam, v, method).means, true_directions(parts.survey, exam, v));
}

Json scores_of(const StationsParts& parts, const Exam& exam, int64_t v, Method method) {
  if (!is_direction(parts.survey.variables[v]))
    return scores_of(by_one(parts, exam, v, method), exam.truth.select(1, v), parts.survey.traits[v].scale);
  const Bearings bearings = bearings_by(parts, exam, v, method);
  const Tensor truth = true_directions(parts.survey, exam, v);
  // The rounding lets a reading that is given back lie within its own interval.
  Json scores = scores_of(bearings.turns, turns_between(bearings.means, truth).round(3).to(at::kFloat), 1);
  scores["crps"] = as_number(bearings.scores(truth).nanmean());
  return scores;
}

}  // namespace

Exam Exam::of_readings(std::string name, const StationsParts& parts, const Record& given, const Readings& readings,
                       int64_t lead, int64_t most) {
  const Survey& survey = parts.survey;
  // The readings of a step are asked for at its end, and whole steps are kept or dropped, since they share their work.
  const auto [steps, time_of, unused] = at::unique_consecutive(survey.cadence.step_of(readings.time), true);
  const int64_t step = survey.cadence.step;
  const Tensor step_ends = (steps + 1) * step + survey.cadence.phase - 1;
  const Tensor keys = time_of * readings.sites.count() + readings.site;
  const int64_t all = std::get<0>(at::unique_consecutive(keys)).numel();
  const int64_t times = steps.numel();
  const int64_t affordable =
      std::min({times, most / 8 + 1, std::max<int64_t>(most * times / std::max<int64_t>(all, 1), 40)});
  const Tensor chosen = at::zeros({times}, at::kBool).index_fill_(0, Random(0).subset(affordable, times), true);
  const Tensor rows = indices_where(rows_at(chosen, time_of));
  const auto [distinct, question_of] = at::_unique(rows_at(keys, rows), true, true);
  const Tensor variable = rows_at(readings.variable, rows).to(at::kLong);
  const Tensor scaled = (rows_at(readings.value, rows) - rows_at(survey.each(&Traits::mean), variable)) /
                        rows_at(survey.each(&Traits::scale), variable);
  const Tensor truth = at::full({distinct.numel(), survey.count()}, NAN, at::kFloat);
  truth.view(-1).scatter_reduce_(0, question_of * survey.count() + variable, scaled.to(at::kFloat), "mean", false);

  const Tensor asked = thinned(at::arange(distinct.numel()), most);
  const Tensor time = rows_at(step_ends, rows_at(distinct, asked).floor_divide(readings.sites.count()));
  const Questions questions{survey.geometry.place(readings.sites, readings.source),
                            rows_at(distinct, asked).remainder(readings.sites.count()), time,
                            cutoffs_of(time, lead, step)};
  return {std::move(name), answer(parts, given, questions, all_variables(survey)), rows_at(truth, asked),
          questions.site, time};
}

Exam Exam::of_targets(const StationsParts& parts, const Record& given, const Targets& targets, int64_t most) {
  const Tensor times =
      thinned(given.step_ends.masked_select(given.step_ends > parts.survey.last_time), most / kTargetPoints + 1);
  const Tensor points = Random(0).integers(times.numel() * kTargetPoints, targets.places().count());
  const Tensor time = times.repeat_interleave(kTargetPoints);
  const int64_t lead = std::min(parts.lead_stride, parts.survey.horizon) * given.step;
  return {"targets", answer(parts, given, {targets.places(), points, time, time - lead}, all_variables(parts.survey)),
          targets.read(times, points.view({-1, kTargetPoints})).flatten(0, 1), points, time};
}

void choose_methods(StationsParts& parts, const Exam& interpolation, const Exam& forecast, bool fallback) {
  const int64_t variables = parts.survey.count();
  parts.errors = normal_scores().repeat({kMethods, kChosenTasks, variables, 1});
  parts.choice = at::empty({kChosenTasks, variables}, at::kLong);
  for (const Task task : {kInterpolation, kForecast}) {
    const Exam& exam = task == kForecast ? forecast : interpolation;
    const std::vector<Method> methods = methods_for(parts, task == kForecast);
    for (int64_t v = 0; v < variables; ++v) {
      const Tensor truth = exam.truth.select(1, v);
      const Tensor rows = indices_where(truth.isfinite() & (exam.answers.leads >= 0));
      // One or two outlying stations cannot show that neighbours are of no use anywhere.
      const bool few = task == kInterpolation && std::get<0>(at::_unique(rows_at(exam.sites, rows))).numel() < 3;
      double least = INFINITY;
      parts.choice[task][v] = int64_t{parts.published && fallback ? kRegression : methods[0]};
      for (const Method method : methods) {
        const Tensor errors =
            (truth - exam.answers.means.select(1, v).select(1, method)) / exam.answers.scales.select(1, v);
        if (rows.numel() >= kFewestForQuantiles) {
          parts.errors[method][task][v] =
              task == kForecast
                  ? rows_at(errors, rows).quantile(levels())
                  : quantiles_at_new_sites(
                        rows_at(errors, rows), rows_at(exam.sites, rows),
                        rows_at(exam.answers.doubts.select(1, v) / exam.answers.scales.select(1, v), rows));
        }
        const double error = root_mean_square(errors_of(parts, exam, v, method));
        if (!fallback || !(error < least) || (few && method == kClimatology)) continue;
        least = error;
        parts.choice[task][v] = int64_t{method};
      }
    }
  }
}

Json report(const StationsParts& parts, const std::vector<Exam>& exams, int64_t lead) {
  const Survey& survey = parts.survey;
  Json result = {{"job", "stations"},
                 {"step", describe_seconds(survey.cadence.step)},
                 {"lead", describe_seconds(lead)},
                 {"horizon", describe_seconds(survey.horizon * survey.cadence.step)},
                 {"scores", Json::object()}};
  for (int64_t v = 0; v < survey.count(); ++v) {
    if (is_east_part(survey.variables[v])) continue;
    const std::string& name = survey.variables[v].name;
    const auto chosen = [&](Task task) { return kMethodNames[parts.choice[task][v].item<int64_t>()]; };
    result["units"][name] = survey.variables[v].attributes.value("units", "");
    result["method"][name] = chosen(kInterpolation);
    result["method_by_task"][name] = {{"interpolation", chosen(kInterpolation)}, {"forecast", chosen(kForecast)}};
    result["scores"][name] = Json::object();
    for (const Exam& exam : exams) {
      const bool direction = is_direction(survey.variables[v]);
      if (count_true((direction ? true_directions(survey, exam, v) : exam.truth.select(1, v)).isfinite()) == 0)
        continue;
      for (const Method method : methods_for(parts, exam.name == "forecast")) {
        result["scores"][name][exam.name][kMethodNames[method]] = scores_of(parts, exam, v, method);
      }
    }
  }
  return result;
}

}  // namespace fieldcast::stations
