#pragma once

#include "jobs/steady/network.h"
#include "jobs/steady/workload.h"

namespace fieldcast::steady {

/// Every problem's points, ready for the default network to draw batches from.
class Lessons {
 public:
  Lessons(const Settings& settings, const Workload& work, const Network& network);

  /// Trains `network` on some problems. Both must outlive the stage.
  [[nodiscard]] Stage stage(const std::string& name, const Tensor& problems, double rate_factor) const;
  /// In proportion to the mean relative L2 error at some of the validation cases' points.
  [[nodiscard]] double validation_error() const;

  /// From now on, draws points by the network's present errors, and not by their distance from the mean.
  void refocus();
  [[nodiscard]] double refocusing_flops() const;

 private:
  /// The coordinates, departures and weights in rows of `numbers_`.
  [[nodiscard]] std::vector<Tensor> columns_of(const Tensor& numbers) const;
  /// Sets a problem's chances and weights from errors [length, targets].
  void focus(int64_t problem, const Tensor& errors);
  /// For problems [B] and their rows [B, n].
  [[nodiscard]] std::pair<Sample, ops::Targets> sample(const Tensor& problems, const Tensor& rows) const;
  /// Rows [B, n] of problems [B], for numbers [B, n] in (0, 1).
  [[nodiscard]] Tensor rows_of(const Tensor& problems, const Tensor& shares) const;

  const Settings& settings_;
  const Workload& work_;
  const Network& network_;
  int64_t length_;  ///< rows for each problem
  Tensor codes_, images_;
  Tensor weights_;     ///< [problems, targets], on the host
  Tensor features_;    ///< [problems · length, F] float16
  Tensor numbers_;     ///< [problems · length, axes + 2 targets]: coordinates, departures and weights
  Tensor cumulative_;  ///< [problems · length] float64, on the host: the problem's number plus its rows' chances so far
};

}  // namespace fieldcast::steady
