// The models in tests/models, and inputs that suit them, made from what their files hold.
#pragma once

#include <unistd.h>

#include "base/archive.h"
#include "base/random.h"
#include "data/space.h"
#include "fieldcast/dynamics.h"
#include "fieldcast/stations.h"
#include "fieldcast/steady.h"
#include "jobs/arguments.h"
#include "support.h"

namespace fieldcast {

inline Path saved_path(const std::string& name) {
  return Path(__FILE__).parent_path() / "../models" / (name + ".safetensors");
}

/// The model in an archive.
template <class Model>
Model model_in(const Archive& archive) {
  const Path path = Path(testing::TempDir()) / ("changed-" + std::to_string(getpid()) + ".safetensors");
  write_archive(path, archive);
  Model model = Model::load(path);
  std::filesystem::remove(path);
  return model;
}

/// The same, with one method answering throughout.
template <class Model>
Model answering_by(int64_t method, Archive archive) {
  archive.tensors["choice"] = at::full_like(archive.tensors.at("choice"), method);
  return model_in<Model>(archive);
}

/// Points of the unit box in the user's units.
inline Tensor in_units(const Archive& archive, const Tensor& unit) {
  std::vector<Tensor> columns = unit.to(at::kDouble).unbind(1);
  for (size_t a = 0; const SpaceAxis& axis : archive.metadata.at("axes").get<std::vector<SpaceAxis>>()) {
    columns[a] = columns[a] * axis.extent + axis.origin;
    ++a;
  }
  return at::stack(columns, 1);
}

inline Tensor sites_in(const Archive& archive) { return in_units(archive, archive.tensors.at("sites")); }

inline Tensor points_in(const Archive& archive, int64_t count) {
  return in_units(archive, Random(1).uniform({count, archive.tensors.at("sites").size(1)}, 0.35) + 0.5);
}

/// A run of nine times, whose first frames are a smooth pattern about the usual values.
inline Runs run_for(const Archive& archive, const Signature& signature) {
  const Tensor unit = archive.tensors.at("sites");
  const Tensor frame = archive.tensors.at("scaling.offset") +
                       archive.tensors.at("scaling.spread") * (6.283 * unit.sum(1, true)).sin() / 2;
  const Tensor values = frame.repeat({1, 9, 1, 1});
  values.slice(1, signature.history).fill_(NAN);
  const Tensor times = at::arange(9, at::kDouble).unsqueeze(0) * signature.step;
  return {.source = "the run",
          .domain = {signature.axes, sites_in(archive), {{"point", unit.size(0)}}},
          .variables = signature.inputs,
          .labels = at::zeros({1}, at::kDouble),
          .times = times,
          .step = {signature.step},
          .values = frames_holding(values),
          .parameters = {signature.parameters, at::full({1, std::ssize(signature.parameters)}, 1.4, at::kDouble)},
          .forcings = signature.forcings,
          .forcing = (times.sin() / 2).unsqueeze(2).repeat({1, 1, std::ssize(signature.forcings)})};
}

/// A case on the model's sites, with middling parameters and input fields.
inline Cases case_for(const Archive& archive, const Signature& signature) {
  const Tensor points = sites_in(archive);
  const Tensor fields =
      archive.tensors.at("inputs.offset") + archive.tensors.at("inputs.spread") * (4 * points.sum(1, true)).sin();
  return {"the case",
          signature.inputs,
          {signature.parameters, archive.tensors.at("parameters.offset").unsqueeze(0)},
          {{"0", {signature.axes, points, {{"point", points.size(0)}}}, fields}}};
}

}  // namespace fieldcast
