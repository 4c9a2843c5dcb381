#pragma once

#include "jobs/stations/ensemble.h"
#include "jobs/stations/regression.h"
#include "train/trainer.h"

namespace fieldcast::stations {

/// Trains default networks on one set of readings.
class HybridFit {
 public:
  HybridFit(const Survey& survey, const Record& record, const Lessons& lessons, const Regression& regression,
            const Settings& settings, at::Device device);

  /// `name` keys its randomness and its place in the checkpoint. With a `start`, it goes on from a copy of that.
  std::pair<Hybrid, Outcome> train(const std::string& name, const Budget& budget, Trainer& trainer,
                                   const Random& random, const Hybrid* start = nullptr) const;
  /// Calibrates on held-back lessons, and returns the share of the regression's error that is left.
  double calibrate(Ensemble& ensemble, const std::vector<Lesson>& held_back) const;

  /// Steps that show each site and moment once.
  [[nodiscard]] double steps_per_epoch() const;

 private:
  [[nodiscard]] Loss loss(const Hybrid& network, const Lesson& lesson, const Tensor& dropout) const;

  const Survey& survey_;
  const Record& record_;
  const Lessons& lessons_;
  const Regression& regression_;
  const Settings& settings_;
  at::Device device_;
  int64_t batch_;
};

}  // namespace fieldcast::stations
