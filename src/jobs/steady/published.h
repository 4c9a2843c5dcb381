// MARBLE for geometry, as published: a meta-learned field for the inputs, another for the solution, and a map between
// their codes.
#pragma once

#include "jobs/steady/workload.h"
#include "marble/field.h"

namespace fieldcast::steady {

struct Published {
  std::optional<marble::Field> input;  ///< none if only parameters vary
  marble::Field output;
  Tensors map;
  Tensor coordinates;  ///< [R, axes] in the unit box
  Tensor read_sites;   ///< those that the encoder reads
  Tensor alpha;        ///< the input field's
  int64_t encoder_steps = 3;
  Tensor centre, spread;  ///< of the map's inputs
  Tensor gain, shift;     ///< [targets]: the output field gives scaled values · gain + shift

  /// Adds the points that the fields were trained on to `field_points`. It trains the weights of a `start` in place.
  static Published fit(Settings& settings, const Workload& work, double share, Trainer& trainer, Observer& observer,
                       int64_t& field_points, const std::optional<Published>& start = {});

  [[nodiscard]] Published to(c10::Device device) const;
  /// [R, targets], scaled.
  [[nodiscard]] Tensor answer(const Survey& survey, const Problem& problem) const;
};

}  // namespace fieldcast::steady
