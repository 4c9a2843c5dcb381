#include "jobs/dynamics/shapes.h"

#include <algorithm>
#include <cmath>

#include "base/check.h"
#include "data/neighbours.h"
#include "jobs/field_settings.h"

namespace fieldcast::dynamics {
namespace {

constexpr int64_t kMostRates = 6;  // each costs a matrix; more parameters act through the ODE's products alone
constexpr double kMostNodes = 144;
constexpr double kSitesPerNode = 12;
// The first layer's usual wavenumber is about 3 times the stretch.
constexpr double kWavenumberPerStretch = 3.5;

int64_t rounded_up(int64_t size, int64_t multiple) { return (size + multiple - 1) / multiple * multiple; }

// Cells that are about square, with enough sites in each to learn its grids from.
std::vector<int64_t> chosen_nodes(const Survey& survey, int64_t shifts) {
  const std::vector<SpaceAxis>& axes = survey.space.axes;
  // Shifted copies put readings between the sites too.
  const double allowed =
      std::min(static_cast<double>(survey.sites.count() * std::min<int64_t>(shifts, 4)) / kSitesPerNode, kMostNodes);
  std::vector<int64_t> nodes(axes.size(), 2);
  double total = std::pow(2, axes.size());
  while (true) {
    size_t coarsest = 0;
    const auto spacing = [&](size_t a) {
      return axes[a].length / static_cast<double>(nodes[a] - (axes[a].periodic ? 0 : 1));
    };
    for (size_t a = 1; a < axes.size(); ++a) coarsest = spacing(a) > spacing(coarsest) ? a : coarsest;
    total *= 1 + 1 / static_cast<double>(nodes[coarsest]);
    if (total > allowed + 1e-6) return nodes;
    ++nodes[coarsest];
  }
}

// The root mean square of the slope in any one direction, over that of the values.
double usual_wavenumber(const Workload& work, const Anomalies& anomalies) {
  const Tensor& places = work.survey.sites.places;
  const Tensor some = thinned(at::arange(places.size(0)), 512);
  const Neighbours around = nearest(places, places.index_select(0, some), 1 + 2 * std::ssize(work.survey.space.axes));
  const Tensor values = anomalies.read(thinned(frames_in(work.split.training), 32), around.indices.view({1, -1}))
                            .unflatten(1, around.indices.sizes());
  const double slopes =
      as_number((values - values.narrow(2, 0, 1)).square().nanmean() / around.distances.square().mean());
  const double wavenumber = std::sqrt(slopes / as_number(values.square().nanmean()));
  return std::isfinite(wavenumber) ? wavenumber : 0;
}

// A region with two ends and no pole inside needs none. Its radius is for a stretch of 1.
marble::Globe globe_for(const Settings& settings, const Space& space) {
  const bool published = settings.text("sphere") == "published";
  if (!space.spherical() || !(published || (space.axes[0].periodic && settings.flag("field.wrap")))) return {};
  const auto [south, north] = space.latitudes_covered();
  return {.radius = published ? 1 : space.sphere.radius,
          .origin = {space.axes[0].origin, space.axes[1].origin},
          .extent = {space.axes[0].extent, space.axes[1].extent},
          .south = south,
          .north = north,
          .closed = !published};
}

}  // namespace

void check_settings(const Settings& settings, const Workload& work) {
  given_nodes(settings, work.survey.space.axes.size());
  if (settings.text("dynamics.model") == "mlp" && work.history > 1) {
    reject("the published dynamics start from one frame; use --history 1, or dynamics.model=quadratic");
  }
  if (settings.text("field.modulation") == "spatial" && settings.text("field.codes") != "meta") {
    reject("with field.modulation=spatial the code is a grid, so it needs field.codes=meta");
  }
  if (settings.flag("field.per_variable") && settings.text("field.codes") != "meta") {
    reject("principal components span all the variables, so field.per_variable needs field.codes=meta");
  }
  if (settings.text("field.codes") == "meta" && settings.number("encoder.alpha") == 0) {
    reject("encoder.alpha=0 would leave every code at 0; make it positive");
  }
}

marble::FieldShape choose_field_shape(Settings& settings, const Workload& work, const Anomalies& anomalies,
                                      int64_t shifts, bool curved) {
  const std::vector<SpaceAxis>& axes = work.survey.space.axes;
  marble::FieldShape shape;
  shape.modulation = nlohmann::json(settings.text("field.modulation")).get<marble::Modulation>();
  shape.outputs = settings.flag("field.per_variable") ? 1 : work.frames.variables();
  shape.layers = settings.integer("field.layers");
  shape.omega = settings.number("field.omega");
  shape.sum_bases = settings.text("field.mixing") == "sum";
  shape.code_size = settings.integer("field.code_size");
  // Narrow layers on fine grids learn fastest. A curved surface, several variables and ample computing call for more.
  const int64_t narrowest = curved || work.core_seconds > 1000 || !work.device.is_cpu() ? 64 : 32;
  shape.width =
      settled(settings, "field.width", std::clamp<int64_t>(rounded_up(8 * shape.outputs, 32), narrowest, 256));
  shape.bases = settled(settings, "field.bases", std::clamp<int64_t>(rounded_up(shape.code_size / 2, 16), 16, 64));

  std::vector<int64_t> nodes = given_nodes(settings, axes.size());
  if (nodes.empty()) nodes = chosen_nodes(work.survey, shifts);
  settings.set("field.nodes", fmt::format("{}", fmt::join(nodes, "x")));
  const double given_stretch = settings.number("field.stretch");
  const double wavenumber = given_stretch > 0 ? 0 : usual_wavenumber(work, anomalies);
  for (size_t a = 0; a < axes.size(); ++a) {
    const double matched = std::max(1., wavenumber * axes[a].length / kWavenumberPerStretch);
    shape.axes.push_back(
        {nodes[a], axes[a].periodic && settings.flag("field.wrap"), given_stretch > 0 ? given_stretch : matched});
  }
  shape.globe = globe_for(settings, work.survey.space);
  shape.globe.radius *= given_stretch > 0 ? given_stretch : std::max(1., wavenumber / kWavenumberPerStretch);
  return shape;
}

marble::OdeShape choose_ode_shape(Settings& settings, const Workload& work, int64_t code_size) {
  marble::OdeShape shape;
  shape.velocity = nlohmann::json(settings.text("dynamics.model")).get<marble::Velocity>();
  shape.rule = nlohmann::json(settings.text("dynamics.rule")).get<marble::RungeKutta>();
  shape.code_size = code_size;
  shape.width = settled(settings, "dynamics.width", std::max<int64_t>(64, rounded_up(5 * code_size / 2, 32)));
  shape.memory = shape.velocity == marble::Velocity::kQuadratic ? work.history : 0;
  const Drivers& drivers = work.survey.drivers;
  shape.drive_size = drivers.size();
  shape.rates = std::ssize(drivers.parameters) <= kMostRates ? std::ssize(drivers.parameters) : 0;
  return shape;
}

void require_time_for_steps(const Settings& settings, const Workload& work, const marble::FieldShape& shape) {
  if (!work.device.is_cpu()) return;  // the estimate is for cores
  const auto sites = static_cast<double>(work.frames.points());
  const double own = settings.number("field.points");
  const double points = own > 0 ? std::min(own, sites) : sites * settings.number("field.augmentation");
  const double frames = std::min(settings.number("field.batch"), static_cast<double>(count_true(work.split.training)));
  const double decodes = settings.text("field.codes") == "meta" ? 4 * settings.number("encoder.steps") : 3;
  const auto fields = static_cast<double>(work.frames.variables()) / static_cast<double>(shape.outputs);
  if (work.affordable(0.4, fields * decodes * flops_per_point(shape) * frames * points, 0, 2) < 2) {
    reject(
        "one step on {:g} frames of {:g} points would take much of the budget; give more --minutes, or lower "
        "field.batch or field.points",
        frames, points);
  }
}

}  // namespace fieldcast::dynamics
