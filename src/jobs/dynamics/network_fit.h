#pragma once

#include "jobs/dynamics/stages.h"

namespace fieldcast::dynamics {

/// What a whole fit may spend. With neither, its stages run the epochs in the settings.
struct Allowance {
  std::optional<int64_t> steps;  ///< per stage
  std::optional<Moment> deadline;
};

/// Takes a network through its stages, and shares the allowance among them.
class NetworkFit {
 public:
  /// Chooses the sizes, and writes them to the settings. With a `start`, it goes on from a copy of that.
  NetworkFit(Settings& settings, const Workload& work, const Allowance& allowance, Trainer& trainer, Observer& observer,
             const Network* start = nullptr);

  /// On the training frames. Leaves time for scoring and for `rejoin`.
  void train();
  /// Goes on with the validation frames too, until the deadline.
  void rejoin();

  [[nodiscard]] const Network& network() const { return network_; }
  [[nodiscard]] int64_t field_points() const { return field_points_; }

 private:
  [[nodiscard]] Network initial_network();
  [[nodiscard]] Network inherited_network();
  /// Runs a stage for a `share` of the time that is left, and for no more than `useful_steps` of it.
  Outcome run(const Stage& stage, const Lesson& lesson, double share, int64_t useful_steps,
              const std::string& epochs_key);
  void train_field(const Lesson& lesson, double share);
  Outcome train_dynamics(const Lesson& lesson, double share, int64_t most_steps);
  void train_dynamics_from_start(double share);
  void encode_frames();
  void start_as_linear(const Tensor& frames);

  Settings& settings_;
  const Workload& work_;
  Allowance allowance_;
  Trainer& trainer_;
  Observer& observer_;
  const Network* start_;
  bool meta_;
  Symmetry symmetry_;
  Anomalies anomalies_;
  std::optional<CodeTable> table_;
  Network network_;
  std::optional<FieldSamples> samples_;
  Tensor states_;                         ///< [K, all frames, d]
  std::optional<Autoregression> linear_;  ///< that the ODE started as
  int64_t useful_dynamics_steps_ = 0;
  bool shifts_hold_ = true;
  int64_t field_points_ = 0;
};

}  // namespace fieldcast::dynamics
