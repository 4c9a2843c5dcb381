#include "base/check.h"
#include "base/one_thread.h"
#include "jobs/arguments.h"
#include "jobs/dynamics/outset.h"
#include "jobs/tuning.h"

namespace fieldcast {

Settings DynamicsModel::settings() const { return settings_in(parts_->summary, dynamics_options()); }

Signature DynamicsModel::signature() const {
  const dynamics::Survey& survey = parts_->survey;
  Signature signature{.axes = axes_of(survey.space),
                      .outputs = survey.variables,
                      .inputs = survey.variables,
                      .history = parts_->history,
                      .step = Clock(survey.time_units, survey.calendar).length_of(survey.step),
                      .time_units = survey.time_units,
                      .calendar = survey.calendar};
  for (const dynamics::Driver& driver : survey.drivers.parameters) signature.parameters.push_back(driver.variable);
  for (const dynamics::Driver& driver : survey.drivers.forcings) signature.forcings.push_back(driver.variable);
  return signature;
}

Tensor DynamicsModel::mean(const Runs& given, const ForecastRequest& request, const Arguments& arguments,
                           Observer& observer) const {
  if (arguments.shape.defined()) reject("only a steady model takes a shape; give the places to predict at as points");
  require_constant({given.domain.points, given.forcing}, given.source);
  const OneThread recording_in_order;
  const DynamicsParts& parts = *parts_;
  const Signature own = signature();
  Runs runs = given;
  runs.parameters = with_arguments(given.parameters, given.count(), arguments, own.parameters);
  ForecastRequest asked = request;
  if (arguments.points.defined()) asked.places = domain_at(own.axes, arguments.points, "the points");

  const auto outset = dynamics::Outset::prepare(parts, runs, asked, observer);
  const dynamics::Given start = outset.given(parts, 0, runs.count(), observer);
  const dynamics::Sites sites = outset.sites(parts.survey.space, {0, outset.domain.points.size(0)});
  const Tensor means = parts.answer(start, parts.query(start, sites, outset.leads), observer);
  dynamics::require_finite(means);
  const Tensor values = parts.survey.scaling.restored(means);
  return parts.survey.mask.defined() ? values.masked_fill(masked_at(parts.survey, start, sites), NAN) : values;
}

}  // namespace fieldcast
