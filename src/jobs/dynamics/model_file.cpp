// A model as one archive. Any change to what is stored, or to what it means, needs a new format version and a
// migration.
#include "base/archive.h"
#include "base/check.h"
#include "fieldcast/dynamics.h"
#include "jobs/dynamics/parts.h"

namespace fieldcast {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TimeStep, size, months, in_seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Variable, name, attributes, named)

namespace {

constexpr int64_t kFormatVersion = 1;

// `transfer` lists each stored value once, and these two carry it in either direction.
struct Writer {
  Archive archive;

  void operator()(const std::string& name, const Tensor& tensor) {
    if (tensor.defined()) archive.tensors[name] = tensor;
  }
  template <class Value>
  void operator()(const std::string& name, const Value& value) {
    archive.metadata[name] = value;
  }
};

struct Reader {
  const Archive& archive;

  void operator()(const std::string& name, Tensor& tensor) const {
    if (const auto found = archive.tensors.find(name); found != archive.tensors.end()) tensor = found->second;
  }
  template <class Value>
  void operator()(const std::string& name, Value& value) const {
    value = archive.metadata.at(name).get<Value>();
  }
};

void transfer_climatology(auto& carry, const std::string& prefix, auto& climatology) {
  carry(prefix + "climatology.periods", climatology.periods);
  carry(prefix + "climatology.coefficients", climatology.coefficients);
}

void transfer_basis(auto& carry, const std::string& prefix, auto& basis) {
  carry(prefix + "modes", basis.modes);
  carry(prefix + "variances", basis.variances);
  carry(prefix + "rest", basis.rest);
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

void transfer(auto& carry, auto& parts) {
  carry("summary", parts.summary);
  carry("history", parts.history);
  carry("choice", parts.choice);
  carry("variables", parts.survey.variables);
  carry("scaling.offset", parts.survey.scaling.offset);
  carry("scaling.spread", parts.survey.scaling.spread);
  carry("axes", parts.survey.space.axes);
  carry("time.step", parts.survey.step);
  carry("time.units", parts.survey.time_units);
  carry("time.calendar", parts.survey.calendar);
  carry("sites", parts.survey.sites.unit);
  carry("kriging", parts.survey.kriging);
  carry("mask.sites", parts.survey.mask_sites.unit);
  carry("mask", parts.survey.mask);
  transfer_climatology(carry, "", parts.classical.climatology);
  transfer_basis(carry, "linear.", parts.classical.basis);
  carry("linear.map", parts.classical.linear.map);
  carry("linear.ridge", parts.classical.linear.ridge);
  carry("linear.radius", parts.classical.linear.radius);
  if (parts.network) transfer_network(carry, *parts.network);
}

void check_format(const Path& path, const Json& metadata) {
  if (metadata.value("job", "") != "dynamics")
    reject("{} is not a dynamics model; a checkpoint is for `fit --resume` only", path.string());
  if (const auto version = metadata.at("format_version").get<int64_t>(); version > kFormatVersion) {
    reject("{} has the model format {}, and this fieldcast reads up to {}; upgrade fieldcast", path.string(), version,
           kFormatVersion);
  }
}

}  // namespace

void DynamicsModel::save(const Path& path) const {
  Writer writer{{{{"format_version", kFormatVersion}, {"job", "dynamics"}}, {}}};
  transfer(writer, *parts_);
  if (const auto& network = parts_->network) {
    writer("field", network->field.shape());
    writer("ode", network->ode.shape());
    add_prefixed(writer.archive.tensors, "field.", network->field.weights());
    add_prefixed(writer.archive.tensors, "ode.", network->ode.weights());
  }
  // How a fit was interrupted is no part of the model, so a resumed fit writes the same bytes.
  writer.archive.metadata["summary"].erase("resumed_from");
  write_archive(path, writer.archive);
}

DynamicsModel DynamicsModel::load(const Path& path) {
  const Archive archive = read_archive(path);
  const auto parts = std::make_shared<DynamicsParts>();
  try {
    check_format(path, archive.metadata);
    if (archive.metadata.contains("field")) {
      parts->network = {
          .climatology = {},
          .field = {archive.metadata.at("field").get<marble::FieldShape>(), under(archive.tensors, "field.")},
          .ode = {archive.metadata.at("ode").get<marble::OdeShape>(), under(archive.tensors, "ode.")},
          .stored = archive.tensors.contains("codes.gain") ? std::optional(dynamics::StoredCodes()) : std::nullopt,
          .alpha = {},
          .centre = {},
          .spread = {}};
    }
    const Reader reader{archive};
    transfer(reader, *parts);
  } catch (const Json::exception& error) {
    reject("{} is damaged: {}", path.string(), error.what());
  }
  dynamics::Survey& survey = parts->survey;
  survey.sites = {survey.space, survey.sites.unit};
  if (survey.mask.defined()) survey.mask_sites = {survey.space, survey.mask_sites.unit};
  return DynamicsModel(parts);
}

}  // namespace fieldcast
