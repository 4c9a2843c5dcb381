// A model as one archive. Any change to what is stored, or to what it means, needs a new format version and a
// migration.
#include "jobs/model_archive.h"
#include "jobs/steady/parts.h"
#include "jobs/steady/stored_shapes.h"

namespace fieldcast {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Axis, name, role, units, period, dimension, assumed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Dimension, name, size)

namespace {

constexpr int64_t kFormatVersion = 1;

void transfer_columns(auto& carry, const std::string& name, auto& columns) {
  carry(name, columns.variables);
  carry(name + ".offset", columns.scaling.offset);
  carry(name + ".spread", columns.scaling.spread);
  carry(name + ".lowest", columns.lowest);
  carry(name + ".highest", columns.highest);
}

void transfer_modes(auto& carry, const std::string& prefix, auto& modes) {
  carry(prefix + "mean", modes.mean);
  carry(prefix + "gain", modes.gain);
  transfer_basis(carry, prefix, modes.basis);
}

void transfer_survey(auto& carry, auto& survey) {
  carry("axes", survey.schema.space.axes);
  transfer_columns(carry, "inputs", survey.schema.inputs);
  transfer_columns(carry, "parameters", survey.schema.parameters);
  transfer_columns(carry, "targets", survey.schema.targets);
  carry("parameters.logarithmic", survey.schema.logarithmic);
  carry("parameters.levels", survey.schema.levels);
  carry("inputs.gap", survey.schema.inputs_gap);
  auto& reference = survey.reference;
  carry("meshing", reference.meshing);
  carry("sites", reference.unit);
  carry("sites.rows", reference.rows);
  carry("sites.covered", reference.covered);
  carry("outline.probes", reference.outline.probes);
  carry("outline.slack", reference.outline.slack);
  transfer_basis(carry, "morph.", reference.morph.moves);
  carry("morph.mean", reference.morph.mean);
  carry("morph.single", reference.morph.single);
  carry("morph.reach", reference.morph.reach);
  carry("morph.known_codes", reference.morph.known_codes);
  carry("morph.known_profiles", reference.morph.known_profiles);
  carry("morph.known_depths", reference.morph.known_depths);
  transfer_modes(carry, "shape_modes.", survey.shapes);
  transfer_modes(carry, "input_modes.", survey.inputs);
  carry("strangest", survey.strangest);
  carry("widest_gap", survey.widest_gap);
}

void transfer_network(auto& carry, auto& network) {
  carry("features.warps", network.features.warps);
  carry("features.anchors", network.features.anchors);
  carry("features.local", network.features.local);
  carry("features.traits", network.features.traits);
  carry("features.gains", network.features.gains);
  carry("network.entries", network.entries);
  carry("network.base", network.base);
  carry("network.scale", network.scale);
  if (!network.mirror) return;
  carry("mirror.axis", network.mirror->axis);
  carry("mirror.other", network.mirror->other);
  carry("mirror.centre", network.mirror->centre);
  carry("mirror.partners", network.mirror->partners);
  carry("mirror.signs", network.mirror->signs);
}

void transfer_published(auto& carry, auto& published) {
  carry("published.coordinates", published.coordinates);
  carry("published.read_sites", published.read_sites);
  carry("published.alpha", published.alpha);
  carry("published.encoder_steps", published.encoder_steps);
  carry("published.centre", published.centre);
  carry("published.spread", published.spread);
  carry("published.gain", published.gain);
  carry("published.shift", published.shift);
}

void transfer(auto& carry, auto& parts) {
  carry("summary", parts.summary);
  carry("fingerprints", parts.fingerprints);
  carry("choice", parts.choice);
  transfer_survey(carry, parts.survey);
  carry("never_solved", parts.never_solved);
  carry("gaps_carry", parts.gaps_carry);
  carry("domain.axes", parts.own_domain.axes);
  carry("domain.layout", parts.own_domain.layout);
  carry("domain.points", parts.own_domain.points);
  carry("domain.rows", parts.own_domain.rows);
  transfer_modes(carry, "solution_modes.", parts.classical.solutions);
  carry("known.codes", parts.classical.known.inputs);
  carry("known.solutions", parts.classical.known.outputs);
  carry("spline", parts.classical.spline_tuning);
  carry("process", parts.classical.process_tuning);
  carry("spread.pattern", parts.spread.pattern);
  carry("spread.weights", parts.spread.weights);
  carry("spread.quantiles", parts.spread.quantiles);
  carry("spread.interpolation", parts.spread.interpolation);
  carry("spread.widest", parts.spread.widest);
  carry("spread.farthest", parts.spread.farthest);
  if (parts.network) transfer_network(carry, *parts.network);
  if (parts.published) transfer_published(carry, *parts.published);
}

void write_field(ModelWriter& writer, const std::string& name, const marble::Field& field) {
  writer(name, field.shape());
  writer.weights(name + ".", field.weights());
}

std::optional<marble::Field> read_field(const Archive& archive, const std::string& name) {
  if (!archive.metadata.contains(name)) return std::nullopt;
  return marble::Field(archive.metadata.at(name).get<marble::FieldShape>(), under(archive.tensors, name + "."));
}

}  // namespace

void SteadyModel::save(const Path& path) const {
  ModelWriter writer("steady", kFormatVersion);
  transfer(writer, *parts_);
  if (const auto& network = parts_->network) {
    write_field(writer, "field", network->field);
    writer.weights("encoder.", network->encoder);
    if (network->lattice) {
      writer("lattice", network->lattice->axes());
      writer.weights("lattice.", network->lattice->weights());
    }
  }
  if (const auto& published = parts_->published) {
    write_field(writer, "output_field", published->output);
    if (published->input) write_field(writer, "input_field", *published->input);
    writer.weights("map.", published->map);
  }
  writer.write(path);
}

SteadyModel SteadyModel::load(const Path& path, c10::Device device) {
  const auto parts = std::make_shared<SteadyParts>();
  blaming_file(path, [&] {
    const ModelReader reader(path, "steady", kFormatVersion);
    const Archive& archive = reader.archive;
    steady::check_stored_shapes(path, archive);
    if (const auto field = read_field(archive, "field")) {
      parts->network = {steady::Features(), *field, under(archive.tensors, "encoder.")};
      if (archive.metadata.contains("mirror.axis")) parts->network->mirror.emplace();
      if (archive.metadata.contains("lattice")) {
        parts->network->lattice = {archive.metadata.at("lattice").get<std::vector<marble::FieldAxis>>(),
                                   under(archive.tensors, "lattice."), field->shape()};
      }
    }
    if (const auto output = read_field(archive, "output_field"))
      parts->published = {read_field(archive, "input_field"), *output, under(archive.tensors, "map.")};
    transfer(reader, *parts);
    steady::Survey& survey = parts->survey;
    survey.reference.sites = survey.schema.space.places(survey.reference.unit);
    parts->classical.solve();
    if (auto& network = parts->network) network->features.link(survey);
  });
  if (auto& network = parts->network) network = network->to(device);
  if (auto& published = parts->published) published = published->to(device);
  return SteadyModel(parts);
}

}  // namespace fieldcast
