#include "base/check.h"
#include "base/gradients.h"
#include "base/one_thread.h"
#include "data/variables.h"
#include "fieldcast/stations.h"
#include "jobs/arguments.h"
#include "jobs/stations/directions.h"
#include "jobs/tuning.h"

namespace fieldcast {
namespace {

// The queries with a site for each row, at the arguments.
Queries with_own_sites(const Queries& queries, const Arguments& arguments, const Signature& signature) {
  const int64_t rows = queries.site.numel();
  const Sites& sites = queries.sites;
  Queries own = queries;
  own.site = at::arange(rows, at::kInt);
  own.sites.positions = sites.positions.index_select(0, queries.site);
  if (arguments.points.defined()) {
    own.sites.positions = domain_at(signature.axes, arguments.points, "the points").points;
    if (own.sites.count() != rows)
      reject("there are {} points for the {} rows of {}", own.sites.count(), rows, own.source);
  }
  own.sites.stations.clear();
  if (!sites.stations.empty()) {
    for (const int64_t site : to_vector<int64_t>(queries.site)) own.sites.stations.push_back(sites.stations[site]);
  }
  Parameters covariates{{}, sites.covariates.index_select(0, queries.site)};
  for (const std::string& name : sites.covariate_names) covariates.variables.push_back({name});
  covariates = with_arguments(covariates, rows, arguments, signature.parameters);
  own.sites.covariate_names = names_of(covariates.variables);
  own.sites.covariates = covariates.values;
  return own;
}

}  // namespace

Settings StationsModel::settings() const { return settings_in(parts_->summary, stations_options()); }

Signature StationsModel::signature() const {
  const stations::Survey& survey = parts_->survey;
  Signature signature{.axes = {{"x", "x"}, {"y", "y"}},
                      .step = static_cast<double>(survey.cadence.step),
                      .time_units = "seconds since 1970-01-01",
                      .calendar = "proleptic_gregorian"};
  if (survey.geometry.geographic) signature.axes = {{"lon", "lon", "degrees_east"}, {"lat", "lat", "degrees_north"}};
  std::ranges::remove_copy_if(survey.variables, std::back_inserter(signature.outputs), stations::is_east_part);
  signature.inputs = signature.outputs;
  for (const std::string& name : covariates()) signature.parameters.push_back({name});
  return signature;
}

Tensor StationsModel::mean(const Readings& given, const Queries& queries, const StationsRequest& request,
                           const Arguments& arguments, Observer& observer) const {
  if (arguments.shape.defined()) reject("only a steady model takes a shape; give the places to predict at as points");
  require_constant({given.value, given.sites.positions, given.sites.covariates}, given.source);
  const OneThread recording_in_order;
  const std::vector<Column> columns =
      predict(given, with_own_sites(queries, arguments, signature()), {request.lead, {}}, observer);
  const Tensor& means = columns[0].numbers;
  if (const int64_t exact = count_true(columns[1].numbers == 0); exact > 0 && needs_gradient({means})) {
    observer.note(
        fmt::format("{} row(s) are certain, as a station's own reading is, so their derivatives are 0", exact));
  }
  return means;
}

}  // namespace fieldcast
