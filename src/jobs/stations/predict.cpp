#include <ATen/Parallel.h>

#include "base/check.h"
#include "data/domain.h"
#include "data/tables/times.h"
#include "fieldcast/stations.h"
#include "jobs/quantiles.h"
#include "jobs/stations/directions.h"
#include "jobs/stations/targets.h"

namespace fieldcast {
namespace {

using stations::Survey;

constexpr int64_t kAnswersAtOnce = 1 << 18;
constexpr int64_t kSummariesAtOnce = 2048;

std::vector<std::string> column_names(const Survey& survey, const StationsRequest& request) {
  survey.check_lead(request.lead);
  std::vector<std::string> names{"mean", "std"};
  std::ranges::move(quantile_names(request.quantiles), std::back_inserter(names));
  for (const auto& [variable, threshold] : request.thresholds) {
    if (is_direction(survey.variables[survey.index_of(variable, "--exceed")]))
      reject("--exceed names {}, and a direction exceeds nothing; ask for --quantiles", variable);
  }
  if (!request.thresholds.empty()) names.emplace_back("exceeds");
  return names;
}

// Writes `to` [columns, N] in the user's units.
void summarise(const stations::Distributions& predicted, const Survey& survey, int64_t v,
               const StationsRequest& request, const Tensor& to) {
  const stations::Traits& traits = survey.traits[v];
  const Tensor scaled = at::cat({predicted.means.unsqueeze(1), predicted.at_levels(request.quantiles)}, 1).t();
  // What sits on a bound gets the bound itself, not its rounded image.
  Tensor values = (scaled.to(at::kDouble) * traits.scale + traits.mean).clamp(traits.least, traits.most);
  values = values.masked_fill(scaled <= predicted.least, traits.never_negative ? 0 : traits.least)
               .masked_fill(scaled >= predicted.most, traits.most);
  to[0].copy_(values[0]);
  to[1].copy_(predicted.deviations() * traits.scale);
  to.narrow(0, 2, std::ssize(request.quantiles)).copy_(values.slice(0, 1));
  if (request.thresholds.empty()) return;
  const auto threshold = request.thresholds.find(survey.variables[v].name);
  if (threshold == request.thresholds.end()) {
    to[-1].fill_(NAN);
  } else {
    to[-1].copy_(predicted.chances_above((threshold->second - traits.mean) / traits.scale));
  }
}

struct Summaries {
  Tensor values;  // [W, columns, N]
  Tensor blind;   // [N] bool: answered by the climatology, for want of recent readings
};

void note_limits(const Survey& survey, const Places& sites, const Tensor& blind, Observer& observer) {
  if (const int64_t count = count_true(blind); count > 0) {
    observer.note(fmt::format(
        "{} place(s) and time(s) have no reading within the horizon before them, and get the climatology", count));
  }
  const Tensor chart = survey.geometry.to_chart(sites.positions, at::zeros({2}, at::kDouble));
  const Tensor box = at::tensor(at::ArrayRef<double>(survey.geometry.box), at::kDouble).view({2, 2});
  if (const int64_t far = count_true(((chart < box[0] - 0.3) | (chart > box[1] + 0.3)).any(1)); far > 0) {
    observer.note(fmt::format(
        "{} place(s) lie far outside the stations that the model was fitted on, where it can only guess", far));
  }
}

Summaries summarise_all(const StationsParts& parts, const Readings& given, const stations::Questions& questions,
                        const std::vector<int64_t>& variables, const StationsRequest& request, at::ScalarType type,
                        Observer& observer) {
  const Survey& survey = parts.survey;
  const int64_t count = questions.site.numel();
  const Summaries all{at::empty({std::ssize(variables), std::ssize(column_names(survey, request)), count}, type),
                      at::empty({count}, at::kBool)};
  const stations::Record record(survey,
                                stations::screened(survey, stations::matched(survey, given, observer), observer));
  const int64_t block = kAnswersAtOnce / std::ssize(variables) + 1;
  for (int64_t first = 0; first < count; first += block) {
    const auto part = [&](const Tensor& column) { return column.slice(-1, first, first + block); };
    const stations::Answers answers =
        answer(parts, record, {questions.sites, part(questions.site), part(questions.time), part(questions.cutoff)},
               variables);
    part(all.blind).copy_(answers.leads < 0);
    for (int64_t w = 0; w < std::ssize(variables); ++w) {
      const Tensor to = part(all.values[w]);
      if (is_direction(survey.variables[variables[w]])) {
        const Tensor summary =
            stations::Bearings::of(parts, answers, w, answers.chosen(parts, w)).summary(request.quantiles);
        to.fill_(NAN).narrow(0, 0, summary.size(0)).copy_(summary);
        continue;
      }
      const stations::Distributions predicted = answers.by(parts, w, answers.chosen(parts, w));
      at::parallel_for(0, (to.size(1) + kSummariesAtOnce - 1) / kSummariesAtOnce, 1, [&](int64_t begin, int64_t end) {
        for (int64_t at = begin * kSummariesAtOnce; at < end * kSummariesAtOnce; at += kSummariesAtOnce) {
          summarise(predicted.slice(at, at + kSummariesAtOnce), survey, variables[w], request,
                    to.slice(1, at, at + kSummariesAtOnce));
        }
      });
    }
  }
  TORCH_CHECK(count_true(all.values.slice(1, 0, 2).isnan()) == 0, "the model gave NaN for some of the predictions");
  note_limits(survey, questions.sites, all.blind, observer);
  return all;
}

// [N, covariates]; NaN where the grid has none.
Tensor grid_covariates(const Survey& survey, const MapRequest& where) {
  std::vector<Tensor> columns{at::empty({where.grid.points.size(0), 0}, at::kDouble)};
  for (const std::string& name : survey.geometry.covariate_names) {
    const Array* const array = where.covariates.find(name);
    if (array == nullptr)
      reject("the grid lacks the covariate {}, which the model needs; give --grid a NetCDF file that has it", name);
    std::vector<int64_t> order;
    for (const Dimension& dimension : where.grid.layout) {
      order.push_back(std::ranges::find(array->dimensions, dimension.name) - array->dimensions.begin());
      if (!array->spans(dimension.name) || array->dimensions.size() != where.grid.layout.size()) {
        reject("{}: the covariate {} must lie over the grid's dimensions and no others", where.covariates.source, name);
      }
    }
    columns.push_back(array->values.permute(order).reshape({-1, 1}).to(at::kDouble));
  }
  return at::cat(columns, 1);
}

int64_t after_lead(int64_t time, int64_t lead) {
  return is_months(lead) ? from_even_months(on_even_months(time) + lead) : time + lead;
}

Array map_array(const Variable& variable, const std::string& column, const StationsRequest& request) {
  if (column == "mean") return {variable.name, {}, {}, variable.attributes};
  Array array{variable.name + "_" + column};
  if (column == "exceeds") {
    array.attributes = {{"units", "1"}, {"threshold", request.thresholds.at(variable.name)}};
  } else if (variable.attributes.contains("units")) {
    array.attributes["units"] = variable.attributes["units"];
  }
  return array;
}

}  // namespace

std::vector<Column> StationsModel::predict(const Readings& given, const Queries& queries,
                                           const StationsRequest& request, Observer& observer) const {
  const Survey& survey = parts_->survey;
  const std::vector<std::string> names = column_names(survey, request);
  std::vector<int64_t> variables;
  for (const std::string& name : queries.variables) variables.push_back(survey.index_of(name, queries.source));
  if (variables.empty()) reject("{} has no rows to predict", queries.source);
  // Rows that differ only in their variable are one question.
  const auto [times, time_of] = at::_unique(queries.time, true, true);
  const auto [keys, question_of] = at::_unique(time_of * queries.sites.count() + queries.site, true, true);
  const Tensor time = rows_at(survey.cadence.own_times(times), keys.floor_divide(queries.sites.count()));
  const stations::Questions questions{survey.geometry.place(queries.sites, queries.source),
                                      keys.remainder(queries.sites.count()), time, time - request.lead};
  const Summaries all = summarise_all(*parts_, given, questions, variables, request, at::kDouble, observer);

  const Tensor cells = queries.variable.to(at::kLong) * keys.numel() + question_of;
  std::vector<Column> columns;
  for (size_t c = 0; c < names.size(); ++c) {
    columns.push_back({names[c], rows_at(all.values.select(1, static_cast<int64_t>(c)).flatten(), cells)});
  }
  if (count_true(all.blind) > 0)
    columns.push_back({"flag", {}, rows_at(all.blind, question_of).to(at::kInt), {"", "climatology"}});
  return columns;
}

Dataset StationsModel::map(const Readings& given, const MapRequest& where, const StationsRequest& request,
                           Observer& observer) const {
  const Survey& survey = parts_->survey;
  const std::vector<std::string> names = column_names(survey, request);
  std::vector<int64_t> chosen;
  for (const std::string& name : where.variables.empty() ? variables() : where.variables)
    chosen.push_back(survey.index_of(name, "--variables"));
  const Tensor times = at::tensor(
      where.times.empty() ? std::vector{after_lead(given.time[-1].item<int64_t>(), request.lead)} : where.times,
      at::kLong);
  const Tensor covariates = grid_covariates(survey, where);
  const int64_t points = covariates.size(0);
  const Places places = survey.geometry.place(stations::positions_of(where.grid, survey.geometry, "the grid"),
                                              covariates.nan_to_num(), at::zeros({points}, at::kLong));
  const Tensor time = survey.cadence.own_times(times).repeat_interleave(points);
  const Summaries all =
      summarise_all(*parts_, given, {places, at::arange(points).repeat({times.numel()}), time, time - request.lead},
                    chosen, request, at::kFloat, observer);
  // Where a covariate is missing, as the sea is in a map of elevation, so is the prediction.
  const Tensor values = all.values.unflatten(2, {-1, points}).masked_fill_(covariates.isnan().any(1), NAN);

  const Json time_units = {{"units", kEpochUnits}, {"calendar", "proleptic_gregorian"}};
  Dataset dataset{
      "the map", coordinate_arrays(where.grid), {{"Conventions", "CF-1.10"}, {"lead_seconds", request.lead}}};
  dataset.arrays.push_back({"time", {"time"}, times.to(at::kDouble), time_units});
  std::vector<std::string> dimensions{"time"};
  std::vector<int64_t> shape{times.numel()};
  for (const Dimension& dimension : where.grid.layout) {
    dimensions.push_back(dimension.name);
    shape.push_back(dimension.size);
  }
  for (int64_t w = 0; w < std::ssize(chosen); ++w) {
    const Variable& variable = survey.variables[chosen[w]];
    for (int64_t c = 0; c < std::ssize(names); ++c) {
      if (names[c] == "exceeds" && !request.thresholds.contains(variable.name)) continue;
      Array array = map_array(variable, names[c], request);
      if (dataset.find(array.name) != nullptr)
        reject("the map would hold two arrays named {}; ask for fewer --variables", array.name);
      array.dimensions = dimensions;
      array.values = values[w][c].view(shape);
      dataset.arrays.push_back(array);
    }
  }
  return dataset;
}

}  // namespace fieldcast
