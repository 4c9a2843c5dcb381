#include "jobs/steady/stored_shapes.h"

#include <fmt/format.h>

#include "jobs/model_shapes.h"
#include "jobs/steady/parts.h"

namespace fieldcast::steady {
namespace {

void check_survey(ModelShapes& shapes, const Json& metadata, const Tensors& tensors) {
  shapes.let("axes", static_cast<double>(metadata.at("axes").size()));
  for (const std::string name : {"inputs", "parameters", "targets"}) {
    shapes.let(name, static_cast<double>(metadata.at(name).size()));
    shapes.need(name + ".", {"offset f64 " + name, "spread f64 " + name, "lowest f64 " + name, "highest f64 " + name});
  }
  shapes.need("", {"parameters.logarithmic flag parameters", "sites f64 R axes", "strangest real 2 2"});
  const auto meshing = metadata.at("meshing").get<Meshing>();
  shapes.need("sites.", {meshing == Meshing::kFree ? "covered? int<R _" : "rows int<R R"});
  shapes.need("outline.", {"probes? f64 probes _", "slack? f64 probes"});
  if (shapes.has("morph.mean")) {
    shapes.need("morph.",
                {"mean f64 R e", "modes real R*e moves", "variances real moves", "single flag R", "reach real R",
                 "known_codes real shapes _", "known_profiles real shapes _", "known_depths real shapes _"});
  }
  for (const std::string name : {"shape_modes", "input_modes", "solution_modes"}) {
    shapes.need(name + ".",
                {fmt::format("mean real R {}_channels", name), "modes real _ " + name, "variances real " + name});
    if (tensors.at(name + ".modes").numel() > 0)
      shapes.need(name + ".", {fmt::format("modes real R*{}_channels _", name)});
  }
}

void check_network(ModelShapes& shapes, const Json& metadata) {
  shapes.field("field.", metadata.at("field").get<marble::FieldShape>());
  shapes.need("network.", {"entries int<entries k", "base f32 bases targets", "scale f32 bases outputs"});
  shapes.need("encoder.", {"W_0 f32 _ k+1"});
  shapes.linear_layers("encoder.");
  shapes.linear_layers("lattice.");
  if (metadata.contains("lattice")) shapes.need("lattice.", {"W_in f32 channels _", "head f32 layers width channels"});
  shapes.need("features.", {"anchors int<R _", "gains f32 _", "local f32 _ _", "traits f32 _ _"});
  if (metadata.contains("mirror.axis")) shapes.need("mirror.", {"partners? int<R R", "signs f64 targets"});
}

void check_published(ModelShapes& shapes, const Json& metadata) {
  if (metadata.contains("input_field"))
    shapes.field("input_field.", metadata.at("input_field").get<marble::FieldShape>());
  shapes.field("output_field.", metadata.at("output_field").get<marble::FieldShape>());
  shapes.need("published.", {"coordinates f32 R _", "read_sites int<R _", "alpha f32", "centre f32 from",
                             "spread f32 from", "gain f32 targets", "shift f32 outputs"});
  shapes.need("map.", {"beta f32 _ 2", "W_last f32 code from"});
  shapes.linear_layers("map.");
}

}  // namespace

void check_stored_shapes(const Path& path, const Archive& archive) {
  const Json& metadata = archive.metadata;
  ModelShapes shapes(path, archive.tensors);
  check_survey(shapes, metadata, archive.tensors);
  shapes.require(archive.tensors.at("sites").numel() > 0 && !metadata.at("targets").empty(), "its size");
  shapes.let("methods", metadata.contains("field") || metadata.contains("output_field") ? kMarble + 1 : kMarble);
  shapes.need("", {"choice int<methods targets", "never_solved flag R targets", "domain.points? f64 points axes",
                   "domain.rows? int points", "solution_modes.mean real R targets", "known.codes real cases entries",
                   "known.solutions real cases solution_modes", "spline real _", "process real _"});
  shapes.need("spread.",
              {"pattern real R targets", "weights real 3 targets", "quantiles real _ targets", "widest real targets"});
  if (metadata.contains("field")) check_network(shapes, metadata);
  if (metadata.contains("output_field")) check_published(shapes, metadata);
}

}  // namespace fieldcast::steady
