#pragma once

#include "data/coupling.h"

namespace fieldcast {

/// Stretches of codes to forecast and to compare with.
struct CodeWindows {
  Tensor history;  ///< [B, K, d]
  Tensor future;   ///< [B, H, d]; NaN where a frame is missing
  Tensor drives;   ///< [B, H, C], of the step that leads to each; may be undefined

  /// From a table [runs · T, d] with NaN for missing frames, around `starts`, each the last frame of a history.
  /// `drives` [runs · T, C] is for the step from each frame.
  static CodeWindows around(const Tensor& table, int64_t run_length, const Tensor& starts, int64_t history,
                            int64_t horizon, const Tensor& drives = {});

  /// One number for forecasts [B, H, d' ≤ d], whose further entries count as 0: the geometric mean over leads of the
  /// squared error, so that no lead drowns the others.
  [[nodiscard]] double error_of(const Tensor& forecasts) const;
  /// 1, 2, ..., H.
  [[nodiscard]] std::vector<double> leads() const;
};

/// next = [history, terms in the drive, 1] · map, fitted by ridge regression: dynamic mode decomposition with an
/// offset, delays and control.
struct Autoregression {
  Tensor map;  ///< [K · rank + terms + 1, rank]
  double ridge = 0;
  double radius = 0;  ///< that no state may leave
  Coupling coupling;
  bool curved = true;  ///< a cubic joins whole steps, and not a straight line
  /// Added to each step where they are defined: a Gaussian of the distance from each of some histories, times its row.
  struct Bends {
    Tensor histories, rows;  ///< [n, K · rank] and [n, rank], float64
    double sharpness = 0;
  } bends = {};

  /// On the leading `rank` entries of windows with one future frame.
  static Autoregression fit(const CodeWindows& steps, int64_t rank, double ridge, const Coupling& coupling = {});
  /// With the ridge, the rank among `ranks`, and one of the `couplings` or none, that forecast `validation` best.
  static Autoregression select(const CodeWindows& steps, const CodeWindows& validation,
                               const std::vector<int64_t>& ranks, const std::vector<Coupling>& couplings = {});

  [[nodiscard]] int64_t rank() const { return map.size(1); }
  /// [B, leads, rank] from a history [B, K, ≥ rank], under drives [B, steps, C]. `start` is as for `roll_out`.
  [[nodiscard]] Tensor forecast(const Tensor& history, const std::vector<double>& leads, const Tensor& drives = {},
                                const Tensor& start = {}) const;
};

/// A bound on the size of states: well beyond all of `states` [..., d].
double safe_radius(const Tensor& states);

}  // namespace fieldcast
