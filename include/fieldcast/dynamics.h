#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "fieldcast/fit_plan.h"
#include "fieldcast/runs.h"
#include "fieldcast/signature.h"

namespace fieldcast {

const std::vector<Option>& dynamics_options();

/// The settings of `default`, `paper`, `paper:navier-stokes` or `paper:shallow-water`.
Settings dynamics_settings(const std::string& preset = "default");

/// With neither `steps` nor `leads`, a forecast goes to the validated horizon.
struct ForecastRequest {
  std::optional<int64_t> steps;    ///< gives steps + 1 frames, the start's reconstruction first
  std::vector<std::string> leads;  ///< times after the start, such as `0.5` or `36h`
  std::optional<Domain> places;    ///< by default the given points
  std::optional<Dataset> forcing;  ///< series over (time) or (run, time), where the given runs' own do not reach
  std::optional<std::vector<double>> quantiles;  ///< by default 0.05 and 0.95
  std::map<std::string, double> thresholds;      ///< by variable, for the chance of exceeding them
};

struct BlockedDataset;
struct DynamicsParts;
struct Findings;

/// Forecasts a field at any point and time. A model never changes, so threads may share it.
class DynamicsModel {
 public:
  static DynamicsModel fit(const Runs& runs, Settings settings, const FitPlan& plan, Observer& observer);
  /// A new model that goes on from this one. `settings` are this one's, with any changes to how it trains.
  [[nodiscard]] DynamicsModel fine_tuned(const Runs& runs, Settings settings, const FitPlan& plan,
                                         Observer& observer) const;
  static DynamicsModel load(const std::filesystem::path& path, c10::Device device = c10::kCPU);
  void save(const std::filesystem::path& path) const;

  /// Starts each run from its last frame with readings. Variables are over (run, time, ...), and beside a
  /// variable `u` are `u_std`, `u_q05` and so on.
  [[nodiscard]] Dataset forecast(const Runs& given, const ForecastRequest& request, Observer& observer) const;
  /// The same, to be computed block by block; see blocks.h. `observer` must outlive the result.
  [[nodiscard]] BlockedDataset forecast_in_blocks(const Runs& given, const ForecastRequest& request,
                                                  Observer& observer) const;

  /// The same forecast's mean as float64 [runs, leads, Q, outputs], on autograd's graph of the `arguments`.
  [[nodiscard]] at::Tensor mean(const Runs& given, const ForecastRequest& request, const Arguments& arguments,
                                Observer& observer) const;

  /// Errors by lead beside the baselines', and the coverage of the 90% interval. By default, several runs are each
  /// forecast from first frame to last, and a single run over the validated horizon from every frame.
  /// `findings` is for `write_report`.
  [[nodiscard]] Json evaluate(const Runs& runs, std::optional<int64_t> horizon, Observer& observer,
                              Findings* findings = nullptr) const;

  /// The fit's validation scores, the method that answers for each variable, and the resolved settings.
  [[nodiscard]] Json summary() const;
  [[nodiscard]] Settings settings() const;
  [[nodiscard]] Signature signature() const;

 private:
  friend class DynamicsState;

  explicit DynamicsModel(std::shared_ptr<const DynamicsParts> parts) : parts_(std::move(parts)) {}

  std::shared_ptr<const DynamicsParts> parts_;
};

}  // namespace fieldcast
