#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "fieldcast/fit_plan.h"
#include "fieldcast/readings.h"
#include "fieldcast/signature.h"

namespace fieldcast {

const std::vector<Option>& stations_options();

/// The settings of `default`, `paper`, `paper:climsim` or `paper:epa`.
Settings stations_settings(const std::string& preset = "default");

struct StationsRequest {
  int64_t lead = 0;  ///< seconds: a prediction uses no reading later than its time less this
  std::vector<double> quantiles{0.05, 0.95};
  std::map<std::string, double> thresholds;  ///< by variable, for the chance of exceeding them
};

/// Where and when a map is made.
struct MapRequest {
  Domain grid;
  Dataset covariates = {};                  ///< arrays over the grid's dimensions, if the model has covariates
  std::vector<int64_t> times = {};          ///< as in `Readings`; by default the last reading's time plus the lead
  std::vector<std::string> variables = {};  ///< by default all
};

struct BlockedDataset;
class RowPredictor;
struct StationsParts;
struct Findings;

/// Predicts any of a sensor network's variables at any place and time. A model never changes, so threads may share it.
class StationsModel {
 public:
  /// With `targets`, the published network learns those fields from the readings, in place of the readings themselves.
  static StationsModel fit(const Readings& readings, const Runs* targets, const Settings& settings, const FitPlan& plan,
                           Observer& observer);
  /// A new model that goes on from this one. `settings` are this one's, with any changes to how it trains.
  [[nodiscard]] StationsModel fine_tuned(const Readings& readings, const Runs* targets, const Settings& settings,
                                         const FitPlan& plan, Observer& observer) const;
  static StationsModel load(const std::filesystem::path& path, c10::Device device = c10::kCPU);
  void save(const std::filesystem::path& path) const;

  /// A row for each query: `mean`, `std`, a column such as `q05` for each quantile, and `exceeds` if any is asked for.
  /// Where some rows have no recent readings to go by, `flag` marks them.
  [[nodiscard]] std::vector<Column> predict(const Readings& given, const Queries& queries,
                                            const StationsRequest& request, Observer& observer) const;
  /// The column `mean`, as float64 [Q] on autograd's graph of the `arguments`, whose rows are the queries'.
  [[nodiscard]] at::Tensor mean(const Readings& given, const Queries& queries, const StationsRequest& request,
                                const Arguments& arguments, Observer& observer) const;
  /// `predict` over (time, grid): for a variable `u`, the arrays `u`, `u_std`, `u_q05` and so on.
  [[nodiscard]] Dataset map(const Readings& given, const MapRequest& where, const StationsRequest& request,
                            Observer& observer) const;
  /// `predict` and `map` for more than memory holds; see blocks.h. `observer` must outlive the result.
  [[nodiscard]] RowPredictor predict_in_blocks(const Readings& given, const StationsRequest& request,
                                               Observer& observer) const;
  [[nodiscard]] BlockedDataset map_in_blocks(const Readings& given, const MapRequest& where,
                                             const StationsRequest& request, Observer& observer) const;

  /// Errors beside the baselines', at stations that the model has not seen and in forecasts, on the times after its
  /// training. The lead is in seconds, and by default the shortest that was trained. `findings` is for `write_report`.
  [[nodiscard]] Json evaluate(const Readings& readings, std::optional<int64_t> lead, Observer& observer,
                              Findings* findings = nullptr) const;

  /// The fit's validation scores, the method that answers for each variable, and the resolved settings.
  [[nodiscard]] Json summary() const;
  [[nodiscard]] Settings settings() const;
  [[nodiscard]] Signature signature() const;
  [[nodiscard]] std::vector<std::string> variables() const;
  [[nodiscard]] std::vector<std::string> covariates() const;
  /// The variables that are directions, for `TableReading::circular`.
  [[nodiscard]] std::vector<std::string> circular() const;

 private:
  explicit StationsModel(std::shared_ptr<const StationsParts> parts) : parts_(std::move(parts)) {}

  std::shared_ptr<const StationsParts> parts_;
};

}  // namespace fieldcast
