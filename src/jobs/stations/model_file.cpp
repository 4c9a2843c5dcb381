// A model as one archive. Any change to what is stored, or to what it means, needs a new format version and a
// migration. That includes the evidence, the windows and the levels, which the stored weights were trained on.
#include "fieldcast/stations.h"
#include "jobs/model_archive.h"
#include "jobs/stations/directions.h"
#include "jobs/stations/parts.h"
#include "jobs/stations/stored_shapes.h"

namespace fieldcast {
namespace {

constexpr int64_t kFormatVersion = 1;

void transfer_survey(auto& carry, auto& survey) {
  carry("variables", survey.variables);
  carry("geometry", survey.geometry);
  carry("cadence", survey.cadence);
  carry("horizon", survey.horizon);
  carry("last_time", survey.last_time);
  carry("rings", survey.rings);
  carry("traits", survey.traits);
  carry("limits", survey.limits);
  carry("anomaly_quantiles", survey.anomaly_quantiles);
  carry("sites.positions", survey.climate.sites.positions);
  carry("sites.points", survey.climate.sites.points);
  carry("sites.covariates", survey.climate.sites.covariates);
  carry("sites.names", survey.climate.sites.names);
  carry("climate.common", survey.climate.common);
  carry("climate.local", survey.climate.local);
  carry("climate.noise", survey.climate.noise);
  carry("climate.doubt", survey.climate.doubt);
  carry("climate.trends", survey.climate.trends);
  carry("climate.carriers", survey.climate.carriers);
}

void transfer(auto& carry, auto& parts) {
  carry("summary", parts.summary);
  transfer_survey(carry, parts.survey);
  carry("regression.coefficients", parts.regression.coefficients);
  carry("regression.scales", parts.regression.scales);
  carry("ensemble.trust", parts.ensemble.trust);
  carry("ensemble.lower", parts.ensemble.lower);
  carry("ensemble.upper", parts.ensemble.upper);
  carry("lead_stride", parts.lead_stride);
  carry("errors", parts.errors);
  carry("choice", parts.choice);
}

std::string member_prefix(size_t member) { return fmt::format("member{}.", member); }

}  // namespace

void StationsModel::save(const Path& path) const {
  ModelWriter writer("stations", kFormatVersion);
  transfer(writer, *parts_);
  const std::vector<stations::Hybrid>& members = parts_->ensemble.members;
  writer("members", members.size());
  for (size_t m = 0; m < members.size(); ++m) {
    writer("omnifield", members[m].shape());
    writer.weights(member_prefix(m), members[m].weights());
  }
  if (const auto& published = parts_->published) {
    writer("omnifield", published->network.shape());
    writer("conventions", published->conventions);
    writer.weights("published.", published->network.weights());
  }
  writer.write(path);
}

StationsModel StationsModel::load(const Path& path, c10::Device device) {
  const auto parts = std::make_shared<StationsParts>();
  blaming_file(path, [&] {
    const ModelReader reader(path, "stations", kFormatVersion);
    stations::check_stored_shapes(path, reader.archive);
    transfer(reader, *parts);
    const Json& metadata = reader.archive.metadata;
    const auto shape = [&] { return metadata.at("omnifield").get<omnifield::Shape>(); };
    const auto weights = [&](const std::string& prefix) {
      return moved(under(reader.archive.tensors, prefix), device);
    };
    for (size_t m = 0; m < metadata.at("members").get<size_t>(); ++m)
      parts->ensemble.members.emplace_back(shape(), weights(member_prefix(m)));
    if (metadata.contains("conventions")) {
      parts->published = {{shape(), weights("published.")}, metadata.at("conventions").get<stations::Conventions>()};
    }
    parts->survey.climate.index_sites();
  });
  return StationsModel(parts);
}

Json StationsModel::summary() const { return parts_->summary; }

std::vector<std::string> StationsModel::variables() const {
  std::vector<std::string> names;
  for (const Variable& variable : parts_->survey.variables) {
    if (!stations::is_east_part(variable)) names.push_back(variable.name);
  }
  return names;
}

std::vector<std::string> StationsModel::circular() const {
  return stations::directions_among(parts_->survey.variables);
}

std::vector<std::string> StationsModel::covariates() const { return parts_->survey.geometry.covariate_names; }

}  // namespace fieldcast
