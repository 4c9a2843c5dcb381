// A model as one archive. Any change to what is stored, or to what it means, needs a new format version and a
// migration.
#include "fieldcast/dynamics.h"
#include "jobs/dynamics/parts.h"
#include "jobs/dynamics/stored_shapes.h"
#include "jobs/model_archive.h"

namespace fieldcast {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TimeStep, size, months, in_seconds)

namespace dynamics {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Driver, variable, least, most, steady, logarithmic, centre, spread)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Drivers, parameters, cycles, forcings, constants)
}  // namespace dynamics

namespace {

constexpr int64_t kFormatVersion = 2;

void transfer_climatology(auto& carry, const std::string& prefix, auto& climatology) {
  carry(prefix + "climatology.periods", climatology.periods);
  carry(prefix + "climatology.coefficients", climatology.coefficients);
}

void transfer_network(auto& carry, auto& network) {
  transfer_climatology(carry, "network.", network.climatology);
  carry("encoder.alpha", network.alpha);
  carry("encoder.steps", network.encoder_steps);
  carry("states.centre", network.centre);
  carry("states.spread", network.spread);
  carry("states.radius", network.radius);
  if (!network.stored) return;
  transfer_basis(carry, "codes.", network.stored->basis);
  carry("codes.gain", network.stored->gain);
  carry("prior.anchors", network.stored->prior.anchors);
  carry("prior.variances", network.stored->prior.variances);
  carry("prior.noise", network.stored->prior.noise);
}

void transfer_spread(auto& carry, auto& spread) {
  carry("spread.deviations", spread.curve.deviations);
  carry("spread.shapes", spread.curve.shapes);
  carry("spread.ceilings", spread.curve.ceilings);
  carry("spread.pattern", spread.pattern);
  carry("spread.pace_powers", spread.pace_powers);
  carry("spread.usual_pace", spread.usual_pace);
  carry("spread.least_pace", spread.least_pace);
  carry("spread.usual_doubt", spread.usual_doubt);
  carry("spread.slopes", spread.slopes);
  carry("spread.sills", spread.sills);
}

void transfer_classical(auto& carry, const std::string& prefix, auto& classical) {
  transfer_climatology(carry, prefix, classical.climatology);
  transfer_basis(carry, prefix + "linear.", classical.basis);
  carry(prefix + "linear.map", classical.linear.map);
  carry(prefix + "linear.ridge", classical.linear.ridge);
  carry(prefix + "linear.radius", classical.linear.radius);
  carry(prefix + "linear.coupling", classical.linear.coupling);
  carry(prefix + "linear.curved", classical.linear.curved);
}

void transfer_kernel(auto& carry, auto& kernel) {
  transfer_classical(carry, "kernel.", kernel);
  carry("kernel.histories", kernel.linear.bends.histories);
  carry("kernel.rows", kernel.linear.bends.rows);
  carry("kernel.sharpness", kernel.linear.bends.sharpness);
}

void transfer_sparse_sites(auto& carry, auto& sparse) {
  carry("sparse.layout", sparse.kriging.layout);
  carry("sparse.knots", sparse.kriging.knots);
  carry("sparse.noises", sparse.noises);
  carry("sparse.library", sparse.library);
  carry("sparse.errors", sparse.errors);
  carry("sparse.likeness", sparse.likeness);
}

void transfer(auto& carry, auto& parts) {
  carry("summary", parts.summary);
  carry("fingerprints", parts.fingerprints);
  carry("history", parts.history);
  carry("choice", parts.choice);
  carry("variables", parts.survey.variables);
  carry("scaling.offset", parts.survey.scaling.offset);
  carry("scaling.spread", parts.survey.scaling.spread);
  carry("axes", parts.survey.space.axes);
  carry("sphere", parts.survey.space.sphere);
  carry("time.step", parts.survey.step);
  carry("time.resampled", parts.survey.resampled);
  carry("time.units", parts.survey.time_units);
  carry("time.calendar", parts.survey.calendar);
  carry("drivers", parts.survey.drivers);
  carry("sites", parts.survey.sites.unit);
  carry("kriging", parts.survey.kriging);
  carry("mask.sites", parts.survey.mask_sites.unit);
  carry("mask", parts.survey.mask);
  transfer_classical(carry, "", parts.classical);
  if (parts.kernel) transfer_kernel(carry, *parts.kernel);
  if (parts.sparse_sites) transfer_sparse_sites(carry, *parts.sparse_sites);
  if (parts.spread) transfer_spread(carry, *parts.spread);
  if (parts.network) transfer_network(carry, *parts.network);
}

std::vector<marble::Field> fields_in(const Archive& archive) {
  const auto shape = archive.metadata.at("field").get<marble::FieldShape>();
  std::vector<marble::Field> fields;
  while (std::ssize(fields) * shape.outputs < std::ssize(archive.metadata.at("variables")))
    fields.emplace_back(shape, under(archive.tensors, dynamics::field_prefix(fields.size()) + "field."));
  return fields;
}

// Gives an older model the values that later formats added, so that it forecasts as it did.
void migrate(Json& metadata) {
  if (metadata.at("format_version") != 1) return;
  metadata["format_version"] = 2;
  metadata["sphere"] = Sphere();
  metadata.update({{"time.resampled", false},
                   {"drivers", dynamics::Drivers()},
                   {"linear.coupling", Coupling()},
                   {"linear.curved", false}});
  if (metadata.contains("ode")) metadata["ode"].update({{"drive_size", 0}, {"rates", 0}, {"coupling", Coupling()}});
}

}  // namespace

void DynamicsModel::save(const Path& path) const {
  ModelWriter writer("dynamics", kFormatVersion);
  transfer(writer, *parts_);
  if (const auto& network = parts_->network) {
    writer("field", network->field().shape());
    writer("ode", network->ode.shape());
    for (size_t f = 0; f < network->fields.size(); ++f)
      writer.weights(dynamics::field_prefix(f) + "field.", network->fields[f].weights());
    writer.weights("ode.", network->ode.weights());
  }
  writer.write(path);
}

DynamicsModel DynamicsModel::load(const Path& path, c10::Device device) {
  const auto parts = std::make_shared<DynamicsParts>();
  blaming_file(path, [&] {
    ModelReader reader(path, "dynamics", kFormatVersion);
    migrate(reader.archive.metadata);
    const Archive& archive = reader.archive;
    dynamics::check_stored_shapes(path, archive);
    if (archive.metadata.contains("field")) {
      parts->network = {
          .climatology = {},
          .fields = fields_in(archive),
          .ode = {archive.metadata.at("ode").get<marble::OdeShape>(), under(archive.tensors, "ode.")},
          .stored = archive.tensors.contains("codes.gain") ? std::optional(dynamics::StoredCodes()) : std::nullopt,
          .alpha = {},
          .centre = {},
          .spread = {}};
    }
    if (archive.tensors.contains("spread.deviations")) parts->spread = dynamics::Spread();
    if (archive.tensors.contains("kernel.rows")) parts->kernel = dynamics::Classical();
    if (archive.tensors.contains("sparse.knots")) parts->sparse_sites = dynamics::SparseSites();
    transfer(reader, *parts);
    dynamics::Survey& survey = parts->survey;
    survey.sites = {survey.space, survey.sites.unit};
    if (survey.mask.defined()) survey.mask_sites = {survey.space, survey.mask_sites.unit};
  });
  if (auto& network = parts->network) network = network->to(device);
  return DynamicsModel(parts);
}

}  // namespace fieldcast
