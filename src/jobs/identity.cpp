#include "jobs/identity.h"

#include <fmt/format.h>

#include "base/parallel.h"
#include "base/random.h"

namespace fieldcast {
namespace {

uint64_t digest_of(const std::vector<Tensor>& tensors, uint64_t sum = 0) {
  for (const Tensor& tensor : tensors) sum = tensor.defined() ? digest(tensor, sum) : digest("", sum);
  return sum;
}

std::string shown(uint64_t sum) { return fmt::format("{:016x}", sum); }

Json listed(const std::vector<Variable>& variables) {
  Json list = Json::array();
  for (const Variable& variable : variables) {
    const std::string units = variable.attributes.value("units", "");
    list.push_back(units.empty() ? variable.name : fmt::format("{} ({})", variable.name, units));
  }
  return list;
}

Json listed(const std::vector<Axis>& axes) {
  Json list = Json::array();
  for (const Axis& axis : axes)
    list.push_back(axis.period > 0 ? fmt::format("{} (period {})", axis.role, axis.period) : axis.role);
  return list;
}

}  // namespace

Json identity_of(const Runs& runs, uint64_t values) {
  return {{"the job", "dynamics"},
          {"the list of variables", listed(runs.variables)},
          {"the list of axes", listed(runs.domain.axes)},
          {"the list of parameters", listed(runs.parameters.variables)},
          {"the list of forcing series", listed(runs.forcings)},
          {"the number of runs", runs.count()},
          {"the number of frames", runs.length()},
          {"the number of points", runs.domain.points.size(0)},
          {"the unit of time", runs.time_units},
          {"the calendar", runs.calendar},
          {"the digest of the data's times", shown(digest(runs.times))},
          {"the digest of the data's points", shown(digest_of({runs.domain.points, runs.domain.sizes}))},
          {"the digest of the data's parameters", shown(digest_of({runs.parameters.values}))},
          {"the digest of the data's forcing", shown(digest_of({runs.forcing}))},
          {"the digest of the data's values", shown(values)}};
}

Json identity_of(const Cases& cases, const std::vector<std::string>& targets) {
  const auto over_cases = [&](const auto& tensors_of) {
    const auto each = made_in_parallel<int64_t>(
        cases.count(), [&](int64_t c) { return static_cast<int64_t>(digest_of(tensors_of(cases.cases[c]))); });
    return shown(digest(at::tensor(each, at::kLong)));
  };
  return {{"the job", "steady"},
          {"--target", targets},
          {"the list of fields", listed(cases.fields)},
          {"the list of axes", cases.cases.empty() ? Json() : listed(cases.cases[0].domain.axes)},
          {"the list of parameters", listed(cases.parameters.variables)},
          {"the number of cases", cases.count()},
          {"the digest of the data's points",
           over_cases([](const Case& one) { return std::vector{one.domain.points, one.domain.sizes}; })},
          {"the digest of the data's parameters", shown(digest_of({cases.parameters.values}))},
          {"the digest of the data's values", over_cases([](const Case& one) { return std::vector{one.values}; })}};
}

Json identity_of(const Readings& readings, const Runs* targets) {
  uint64_t of_targets = 0;
  if (targets != nullptr) {
    of_targets = digest(identity_of(*targets, 0).dump(-1, ' ', false, Json::error_handler_t::replace));
    for (const Tensor& frame : at::arange(targets->times.numel()).split(1))
      of_targets = digest(targets->values->read(frame), of_targets);
  }
  uint64_t of_names = 0;
  for (const std::string& station : readings.sites.stations) of_names = digest(station, of_names);
  return {{"the job", "stations"},
          {"the list of variables", listed(readings.variables)},
          {"the list of covariates", readings.sites.covariate_names},
          {"the number of sites", readings.sites.count()},
          {"the number of readings", readings.value.numel()},
          {"the kind of coordinates", readings.sites.geographic ? "lon, lat" : "x, y"},
          {"the digest of the data's stations", shown(digest(readings.sites.positions, of_names))},
          {"the digest of the data's covariates", shown(digest_of({readings.sites.covariates}))},
          {"the digest of the data's times", shown(digest(readings.time))},
          {"the digest of the data's values", shown(digest_of({readings.site, readings.variable, readings.value}))},
          {"the digest of the targets", targets != nullptr ? Json(shown(of_targets)) : Json()}};
}

}  // namespace fieldcast
