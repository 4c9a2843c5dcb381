#include "jobs/dynamics/tuning.h"

#include "base/check.h"
#include "base/scratch.h"
#include "data/neighbours.h"
#include "data/split.h"
#include "jobs/arguments.h"
#include "jobs/dynamics/outset.h"
#include "jobs/tuning.h"

namespace fieldcast::dynamics {
namespace {

constexpr double kFarthestSite = 2;      // in spacings of the new points
constexpr double kMostAsymmetry = 0.02;  // of a scaled climatology

// The model's sites in the user's units.
Domain domain_of(const Survey& survey) {
  Domain domain{axes_of(survey.space), survey.sites.unit.clone(), {{"point", survey.sites.count()}}};
  for (int64_t a = 0; const SpaceAxis& axis : survey.space.axes)
    domain.points.select(1, a++).mul_(axis.extent).add_(axis.origin);
  return domain;
}

void widen(std::vector<Driver>& drivers, const std::vector<Variable>& variables, const Tensor& values, bool replace) {
  for (Driver& driver : drivers) {
    const auto found = std::ranges::find(variables, driver.variable.name, &Variable::name);
    if (found == variables.end()) continue;
    const Tensor own = values.select(-1, found - variables.begin()).reshape({values.size(0), -1});
    if (count_true(own.isfinite()) == 0) continue;
    const Driver seen = Driver::fit(driver.variable, own);
    driver.least = replace ? seen.least : std::min(driver.least, seen.least);
    driver.most = replace ? seen.most : std::max(driver.most, seen.most);
    driver.steady = driver.steady && seen.steady;
  }
}

}  // namespace

Runs at_sites_of(const DynamicsParts& start, const Runs& runs, Observer& observer) {
  const Survey& survey = start.survey;
  const Matched matched = match_runs(start, runs, true, observer);
  const SearchTree given(matched.sites.places);
  const Neighbours closest = nearest(given, survey.sites.places, 1);
  const Tensor apart = closest.distances >= kSamePlace;
  // Points that are some of the sites leave gaps. Any others are carried to the sites among them.
  const Tensor has_readings = (take_census(runs).counts > 0).any(1, true);
  const bool kriged =
      count_true(apart) > 0 &&
      count_true((nearest(survey.sites.places, matched.sites.places, 1).distances >= kSamePlace) & has_readings) > 0;
  const Tensor spacings =
      nearest(given, rows_at(matched.sites.places, closest.indices.flatten()), 1 + 2 * survey.sites.unit.size(1))
          .distances;
  const Tensor absent = kriged ? closest.distances > kFarthestSite * spacings.slice(1, -1) : apart;
  if (count_true(~absent) == 0) reject("{} has no points near the model's; check its coordinates", runs.source);
  if (kriged)
    observer.note(fmt::format("{} has other points than the model, so it is kriged to the model's, and validated there",
                              runs.source));
  if (const int64_t count = count_true(absent); count > 0) {
    observer.note(
        fmt::format("{} has no readings at {} of the model's {} points, so nothing is learned or validated there",
                    runs.source, count, absent.size(0)));
  }

  const Frames& frames = matched.frames;
  const Tensor values =
      roomy_empty({frames.count(), survey.sites.count(), frames.variables()}, at::kDouble, runs.source);
  Kriging::Memory routes;
  for (const Tensor& block : in_blocks(at::arange(frames.count()), frames.frame_size())) {
    const Tensor read = frames.read(block);
    const Tensor taken = read.index_select(1, closest.indices.flatten());
    const Tensor there =
        kriged ? survey.kriging.interpolate(matched.sites.places, read, survey.sites.places, &routes) : taken;
    values.index_copy_(0, block, survey.scaling.restored(there).masked_fill_(absent | taken.isnan(), NAN));
  }
  Runs placed = runs;
  placed.domain = domain_of(survey);
  placed.variables = survey.variables;
  placed.values = frames_holding(values.unflatten(0, runs.times.sizes()));
  if (!Clock(runs.time_units, runs.calendar).has_unit()) placed.time_units = clock_of(survey, runs).unit_name();
  return placed;
}

Survey widened_survey(const DynamicsParts& start, const Runs& runs) {
  Survey survey = start.survey;
  widen(survey.drivers.parameters, runs.parameters.variables, runs.parameters.values, false);
  widen(survey.drivers.forcings, runs.forcings, runs.forcing, false);
  // The model cannot respond to these, so it now stands for their new values.
  widen(survey.drivers.constants, runs.parameters.variables, runs.parameters.values, true);
  for (const Driver& driver : survey.drivers.constants) {
    if (driver.most > driver.least) {
      reject("{}: {} varies, and the model never saw it vary, so it cannot learn its effect; fit afresh", runs.source,
             driver.variable.name);
    }
  }
  return survey;
}

Network copy_of(const Network& network) {
  Network copy = network;
  for (marble::Field& field : copy.fields) field = {field.shape(), cloned(field.weights())};
  copy.ode = {network.ode.shape(), cloned(network.ode.weights())};
  copy.alpha = network.alpha.clone();
  return copy;
}

Symmetry symmetry_for(const Workload& work, const Network* start, Observer& observer) {
  if (start == nullptr) return Symmetry::find(work, observer);
  Observer silent;
  Symmetry symmetry = Symmetry::find(work, silent);
  const Tensor& usual = start->climatology.coefficients;
  if (symmetry.count() == 1 || as_number((symmetry.averaged(usual) - usual).abs().max()) < kMostAsymmetry)
    return symmetry;
  return Symmetry::none(work);
}

Json errors_in(const Json& summary) {
  Json errors = Json::object();
  for (const auto& [name, scores] : summary.at("scores").items())
    errors[name] = geometric_mean(scores.at("model").at("rmse").get<std::vector<double>>());
  return errors;
}

}  // namespace fieldcast::dynamics
