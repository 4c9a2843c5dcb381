#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "fieldcast/cases.h"
#include "fieldcast/fit_plan.h"
#include "fieldcast/signature.h"

namespace fieldcast {

const std::vector<Option>& steady_options();

/// The settings of `default`, `paper` (which is `paper:elasticity`), `paper:naca` or `paper:pipe`.
Settings steady_settings(const std::string& preset = "default");

struct SteadyRequest {
  std::optional<Domain> places;  ///< by default each case's own points
  std::vector<double> quantiles{0.05, 0.95};
};

struct BlockedDataset;
struct SteadyParts;
struct Findings;

/// Gives the solution of a new case from its shape, input fields and parameters. A model never changes, so threads may
/// share it.
class SteadyModel {
 public:
  /// Learns the fields named in `targets`. Every other field and parameter is an input, and so is the shape. Cases
  /// that are moved in are freed as the fit goes.
  static SteadyModel fit(Cases cases, const std::vector<std::string>& targets, Settings settings, const FitPlan& plan,
                         Observer& observer);
  /// A new model that goes on from this one. `settings` are this one's, with any changes to how it trains.
  [[nodiscard]] SteadyModel fine_tuned(Cases cases, Settings settings, const FitPlan& plan, Observer& observer) const;
  static SteadyModel load(const std::filesystem::path& path, c10::Device device = c10::kCPU);
  void save(const std::filesystem::path& path) const;

  /// For each target u: the fields u, u_std and its quantiles, and the parameter u_error, the expected relative L2
  /// error. The parameter outside_range is 1 for a case unlike those of the fit, and a note says how it differs.
  [[nodiscard]] Cases predict(const Cases& given, const SteadyRequest& request, Observer& observer) const;
  /// `to_dataset` of that, to be computed block by block; see blocks.h. The request must have places, and `observer`
  /// must outlive the result.
  [[nodiscard]] BlockedDataset predict_in_blocks(const Cases& given, const SteadyRequest& request,
                                                 Observer& observer) const;

  /// The targets alone, as float64 [cases, Q, outputs] on autograd's graph of the `arguments`. Without their `points`,
  /// it is at the cases' own, which must be equally many.
  [[nodiscard]] at::Tensor mean(const Cases& given, const Arguments& arguments, Observer& observer) const;

  /// Errors beside the classical methods'. `findings` is for `write_report`.
  [[nodiscard]] Json evaluate(const Cases& cases, Observer& observer, Findings* findings = nullptr) const;

  /// The fit's validation scores, the method that answers for each target, and the resolved settings.
  [[nodiscard]] Json summary() const;
  [[nodiscard]] Settings settings() const;
  [[nodiscard]] Signature signature() const;
  /// The names of the fields that it learned.
  [[nodiscard]] std::vector<std::string> targets() const;
  /// Those, and the names of its input fields.
  [[nodiscard]] std::vector<std::string> fields() const;
  /// The fit's axes, and whether it was at the cells of meshes; no points. `read_cases` reads new meshes alike.
  [[nodiscard]] Domain places() const;

 private:
  explicit SteadyModel(std::shared_ptr<const SteadyParts> parts) : parts_(std::move(parts)) {}

  std::shared_ptr<const SteadyParts> parts_;
};

}  // namespace fieldcast
