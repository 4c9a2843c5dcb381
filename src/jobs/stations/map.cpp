// Predictions over a grid.
#include "base/check.h"
#include "base/scratch.h"
#include "data/domain.h"
#include "data/pieces.h"
#include "data/tables/times.h"
#include "jobs/stations/summaries.h"
#include "jobs/stations/targets.h"

namespace fieldcast {
namespace {

using stations::Survey;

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

// Makes any block of a map.
struct Mapper {
  stations::Summariser summariser;
  Domain grid;
  Tensor covariates, times;
  std::vector<int64_t> variables;
  std::vector<std::array<int64_t, 2>> arrays = {};  // each one's variable among those, and column
  Tensor limits = {};                               // [times, 2]

  [[nodiscard]] Piece piece(IndexRange some_times, IndexRange points) const {
    const Survey& survey = summariser.survey();
    const Tensor own = rows_in(covariates, points);
    const Tensor positions = stations::positions_of(points_in(grid, points), survey.geometry, "the grid");
    const Places places = survey.geometry.place(positions, own.nan_to_num(), at::zeros({points.size()}, at::kLong));
    const Tensor time = survey.cadence.own_times(rows_in(times, some_times)).repeat_interleave(points.size());
    const stations::Summaries all = summariser.summarise(
        {places, at::arange(points.size()).repeat({some_times.size()}), time, time - summariser.request().lead},
        variables, at::kFloat);
    // Where a covariate is missing, as the sea is in a map of elevation, so is the prediction.
    const Tensor values = all.values.unflatten(2, {-1, points.size()}).masked_fill_(own.isnan().any(1), NAN);
    // The places are the same at all times, and count at the first.
    Piece made{
        {}, stations::limits_of(survey, positions.slice(0, 0, some_times.first == 0 ? points.size() : 0), all.blind)};
    for (const auto& [w, c] : arrays) made.values.push_back(values[w][c]);
    return made;
  }
};

// Also lists the arrays in `mapper`.
Dataset outline_of(Mapper& mapper) {
  const StationsRequest& request = mapper.summariser.request();
  const std::vector<std::string>& names = mapper.summariser.columns();
  const Json time_units = {{"units", kEpochUnits}, {"calendar", "proleptic_gregorian"}};
  Dataset dataset{
      "the map", coordinate_arrays(mapper.grid), {{"Conventions", "CF-1.10"}, {"lead_seconds", request.lead}}};
  dataset.arrays.push_back({"time", {"time"}, mapper.times.to(at::kDouble), time_units});
  std::vector<std::string> dimensions{"time"};
  std::vector<int64_t> shape{mapper.times.numel()};
  for (const Dimension& dimension : mapper.grid.layout) {
    dimensions.push_back(dimension.name);
    shape.push_back(dimension.size);
  }
  for (int64_t w = 0; w < std::ssize(mapper.variables); ++w) {
    const Variable& variable = mapper.summariser.survey().variables[mapper.variables[w]];
    for (int64_t c = 0; c < std::ssize(names); ++c) {
      if (names[c] == "exceeds" && !request.thresholds.contains(variable.name)) continue;
      Array array = map_array(variable, names[c], request);
      if (dataset.find(array.name) != nullptr)
        reject("the map would hold two arrays named {}; ask for fewer --variables", array.name);
      array.dimensions = dimensions;
      array.values = pending(shape, at::kFloat);
      dataset.arrays.push_back(array);
      mapper.arrays.push_back({w, c});
    }
  }
  return dataset;
}

}  // namespace

Dataset StationsModel::map(const Readings& given, const MapRequest& where, const StationsRequest& request,
                           Observer& observer) const {
  return gathered(map_in_blocks(given, where, request, observer));
}

BlockedDataset StationsModel::map_in_blocks(const Readings& given, const MapRequest& where,
                                            const StationsRequest& request, Observer& observer) const {
  const Survey& survey = parts_->survey;
  stations::Summariser summariser(parts_, given, request, observer);
  std::vector<int64_t> chosen;
  for (const std::string& name : where.variables.empty() ? variables() : where.variables)
    chosen.push_back(survey.index_of(name, "--variables"));
  const Tensor times = at::tensor(
      where.times.empty() ? std::vector{after_lead(given.time[-1].item<int64_t>(), request.lead)} : where.times,
      at::kLong);
  const auto mapper =
      std::make_shared<Mapper>(std::move(summariser), where.grid, grid_covariates(survey, where), times, chosen);
  mapper->limits = at::zeros({times.numel(), 2}, at::kLong);
  const int64_t points = where.grid.points.size(0);
  const int64_t at_once = block_size(stations::kAnswersAtOnce / std::ssize(chosen) + 1);
  const auto section = [mapper](IndexRange some) {
    return Section{[mapper, some](IndexRange range) { return mapper->piece(some, range); },
                   [mapper, some](const Tensor& sums) { mapper->limits[some.first].copy_(sums); }};
  };
  return {.outline = outline_of(*mapper),
          .items = times.numel(),
          .points = points,
          .items_at_once = std::max<int64_t>(1, at_once / points),
          .points_at_once = at_once,
          .section = section,
          .conclude = [mapper, &observer] { stations::note_limits(mapper->limits.sum(0), observer); },
          .observer = &observer};
}

}  // namespace fieldcast
