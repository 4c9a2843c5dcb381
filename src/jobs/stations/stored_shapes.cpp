#include "jobs/stations/stored_shapes.h"

#include "jobs/model_shapes.h"
#include "jobs/stations/distribution.h"
#include "jobs/stations/parts.h"

namespace fieldcast::stations {

void check_stored_shapes(const Path& path, const Archive& archive) {
  const Json& metadata = archive.metadata;
  ModelShapes shapes(path, archive.tensors);
  const size_t variables = metadata.at("variables").size();
  const auto cadence = metadata.at("cadence").get<Cadence>();
  shapes.require(variables > 0 && metadata.at("traits").size() == variables &&
                     metadata.at("climate.carriers").size() == variables &&
                     (metadata.at("limits").empty() || metadata.at("limits").size() == variables),
                 "its list of variables");
  shapes.require(cadence.step > 0 && metadata.at("lead_stride") >= 1 && metadata.at("horizon") >= 0, "its step");
  shapes.let("V", static_cast<double>(variables));
  shapes.let("T", static_cast<double>(1 + 2 * cadence.periods.size()));
  shapes.let("covariates", static_cast<double>(metadata.at("geometry").get<Geometry>().covariate_names.size()));
  shapes.let("leads", metadata.at("horizon").get<double>() + 1);
  shapes.let("situations", kSituations);
  shapes.let("levels", kLevels);
  shapes.let("methods", kMethods);
  shapes.let("chosen", kChosenTasks);
  shapes.let("tasks", kTasks);
  shapes.need("sites.", {"positions f64 S 2", "points f64 S 3", "covariates f64 S covariates", "names int S"});
  shapes.need("climate.", {"common f64 V T", "local f64 S V T", "noise f64 S V", "doubt f64 V", "trends f64 V _ T"});
  shapes.need("regression.", {"coefficients f32 leads*situations*V _", "scales f32 leads*situations*V"});
  shapes.need("",
              {"anomaly_quantiles f32 V levels", "errors f32 methods chosen V levels", "choice int<methods chosen V"});

  const auto members = metadata.at("members").get<size_t>();
  if (members == 0 && !metadata.contains("conventions")) {
    shapes.require(count_true(archive.tensors.at("choice") == +kOmnifield) == 0, "its choice of methods");
    return;
  }
  const auto network = metadata.at("omnifield").get<omnifield::Shape>();
  shapes.require(std::cmp_equal(network.variables, variables), "the shape of its network");
  if (metadata.contains("conventions")) shapes.omnifield("published.", network);
  if (members > 0) shapes.need("ensemble.", {"trust real tasks V", "lower real tasks V", "upper real tasks V"});
  for (size_t m = 0; m < members; ++m) {
    const std::string prefix = fmt::format("member{}.", m);
    shapes.omnifield(prefix + "field.", network);
    shapes.need(prefix, {"W_in f32 width _", "W_field f32 width _", "W_edge f32 edge _", "W_query f32 edge width",
                         "W_edge2 f32 edge edge", "W_pool f32 width edge", "W_pull f32 V edge", "W_shift f32 V width",
                         "W_spread f32 V*levels width"});
    shapes.linear_layers(prefix);
  }
}

}  // namespace fieldcast::stations
