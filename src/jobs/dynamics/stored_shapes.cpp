#include "jobs/dynamics/stored_shapes.h"

#include "jobs/dynamics/parts.h"
#include "jobs/model_shapes.h"

namespace fieldcast::dynamics {
namespace {

// Symbols that are new with each part carry its `mark`.
void check_climatology(ModelShapes& shapes, const std::string& prefix, const std::string& mark) {
  shapes.need(prefix + "climatology.", {"periods f64 cycles" + mark, "coefficients f32 1+2*cycles" + mark + " N V"});
}

void check_classical(ModelShapes& shapes, const std::string& prefix, const std::string& mark) {
  check_climatology(shapes, prefix, mark);
  shapes.need(prefix + "linear.", {"modes f32 N*V rank" + mark, "variances f32 rank" + mark, "map real _ _"});
}

void check_network(ModelShapes& shapes, const Json& metadata) {
  const auto field = metadata.at("field").get<marble::FieldShape>();
  const auto variables = std::ssize(metadata.at("variables"));
  shapes.require(field.outputs > 0 && variables % field.outputs == 0 && field.axes.size() == metadata.at("axes").size(),
                 "the shape of its field");
  for (int64_t f = 0; f < variables / field.outputs; ++f) shapes.field(field_prefix(f) + "field.", field);
  const int64_t fields = variables / field.outputs;
  shapes.let("fields", static_cast<double>(fields));
  shapes.ode("ode.", metadata.at("ode").get<marble::OdeShape>());
  check_climatology(shapes, "network.", "Net");
  shapes.need(
      "", {"encoder.alpha f32", "states.centre f32 state", "states.spread f32 fields*code", "states.spread f32 state"});
  if (!shapes.has("codes.gain") && !shapes.has("codes.modes")) return;
  shapes.need("", {"codes.gain f32 state", "codes.modes f32 N*V state", "codes.variances f32 state",
                   "prior.anchors f32 _ state", "prior.variances f32 state"});
}

}  // namespace

void check_stored_shapes(const Path& path, const Archive& archive) {
  const Json& metadata = archive.metadata;
  ModelShapes shapes(path, archive.tensors);
  shapes.let("V", static_cast<double>(metadata.at("variables").size()));
  shapes.let("axes", static_cast<double>(metadata.at("axes").size()));
  shapes.let("methods", kMethodNames.size());
  shapes.need("", {"sites f64 N axes", "choice int<methods horizon V", "scaling.offset f64 V", "scaling.spread f64 V"});
  const Tensor& choice = archive.tensors.at("choice");
  const auto answers = [&](Method method) { return count_true(choice == static_cast<int64_t>(method)) > 0; };
  shapes.require(choice.numel() > 0 && archive.tensors.at("sites").numel() > 0, "its size");
  shapes.require(metadata.at("history") >= 1, "its history");
  check_classical(shapes, "", "");
  if (shapes.has("mask") || shapes.has("mask.sites")) shapes.need("", {"mask flag M V", "mask.sites f64 M axes"});
  if (answers(Method::kKernel) || shapes.has("kernel.rows")) {
    check_classical(shapes, "kernel.", "Kernel");
    shapes.need("kernel.", {"histories f64 bends _", "rows f64 bends _"});
  }
  if (shapes.has("sparse.knots") || metadata.contains("sparse.layout"))
    shapes.need("sparse.", {"knots real V _ _", "noises real N V", "errors real N V", "library? real _ _"});
  if (shapes.has("spread.deviations") || metadata.contains("spread.usual_pace")) {
    // A calibration that ran out of time may not have reached the horizon.
    shapes.need("spread.", {"deviations real tried V", "shapes real _ tried V", "ceilings real V", "pattern real N V",
                            "pace_powers real V", "usual_doubt real V", "slopes real V", "sills real V"});
    const int64_t tried = archive.tensors.at("spread.deviations").size(0);
    shapes.require(tried > 0 && tried <= 1 + choice.size(0), "its spread");
  }
  if (answers(Method::kMarble) || metadata.contains("field")) check_network(shapes, metadata);
}

}  // namespace fieldcast::dynamics
