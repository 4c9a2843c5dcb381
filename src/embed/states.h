// What a state of the C interface does for each job, on checked tensors and through the public C++ interface.
#pragma once

#include <optional>

#include "base/tensors.h"
#include "fieldcast/dynamics_state.h"
#include "fieldcast/stations.h"
#include "fieldcast/steady.h"

namespace fieldcast::embed {

/// [Q, outputs]. The deviations may be undefined if they were not asked for.
struct Prediction {
  Tensor means, deviations;
};

class SteadyState {
 public:
  explicit SteadyState(SteadyModel model) : model_(std::move(model)), signature_(model_.signature()) {}

  void give(const Tensor& points, const Tensor& fields, const Tensor& parameters);
  [[nodiscard]] Prediction predict(const Tensor& points, Observer& observer) const;

 private:
  SteadyModel model_;
  Signature signature_;
  std::optional<Cases> given_;
};

/// Its points [N, axes + covariates] have no names, so a station is known by its position.
class StationsState {
 public:
  explicit StationsState(StationsModel model) : model_(std::move(model)), signature_(model_.signature()) {}

  void give(const Tensor& points, const Tensor& times, const Tensor& values, Observer& observer);
  void advance(double seconds);
  [[nodiscard]] Prediction predict(const Tensor& points, Observer& observer) const;

 private:
  [[nodiscard]] const Readings& given() const;
  /// A row for each of the `points` and `times`, and each variable.
  [[nodiscard]] Table table_at(const std::string& source, const Tensor& points, const Tensor& times) const;
  [[nodiscard]] TableReading reading() const;

  StationsModel model_;
  Signature signature_;
  std::optional<Readings> given_;
  double elapsed_ = 0;
};

}  // namespace fieldcast::embed
