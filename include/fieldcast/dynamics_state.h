#pragma once

#include "fieldcast/dynamics.h"

namespace fieldcast {

/// One forecast for a solver's time loop: it is encoded once, and then advanced and asked at points in turn. Its values
/// are those of `DynamicsModel::forecast`. Tensors are in the user's units and in the order of the model's `Signature`.
/// A state serves one thread at a time, and a call that throws `InputError` leaves it as it was.
class DynamicsState {
 public:
  explicit DynamicsState(const DynamicsModel& model);
  DynamicsState(DynamicsState&&) noexcept;
  DynamicsState& operator=(DynamicsState&&) noexcept;
  ~DynamicsState();

  /// Begins anew from `frames` [history, N, inputs] at `points` [N, axes]. NaN is missing. The frames are a step apart,
  /// and the last is at `time`. `parameters` may be undefined if the model has none.
  void start(const at::Tensor& points, const at::Tensor& frames, const at::Tensor& parameters, double time,
             Observer& observer);
  /// Adds `values` [T, forcings] at rising `times` [T] to this forecast. Whole steps that were taken stay as they are.
  void add_forcing(const at::Tensor& times, const at::Tensor& values);
  /// By any duration in the model's time units. How it is divided among calls changes nothing.
  void advance(double duration, Observer& observer);
  [[nodiscard]] double time() const;

  /// Float64 [Q, outputs] at `points` [Q, axes]. What depends on the points alone is kept until others are asked for.
  [[nodiscard]] at::Tensor mean(const at::Tensor& points, Observer& observer);
  /// The same for the expected error.
  [[nodiscard]] at::Tensor deviations(const at::Tensor& points, Observer& observer);

 private:
  struct Forecast;
  struct Places;

  [[nodiscard]] Forecast& started() const;
  const Places& places_at(const at::Tensor& points, Observer& observer);
  [[nodiscard]] at::Tensor masked(const at::Tensor& values);

  std::shared_ptr<const DynamicsParts> parts_;
  Signature signature_;
  std::unique_ptr<Forecast> forecast_;
  std::unique_ptr<Places> places_;
};

}  // namespace fieldcast
