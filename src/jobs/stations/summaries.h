// From questions to what a user gets: the mean, the deviation, quantiles and chances, in the user's units.
#pragma once

#include "fieldcast/stations.h"
#include "jobs/stations/answers.h"

namespace fieldcast::stations {

inline constexpr int64_t kAnswersAtOnce = 1 << 18;

struct Summaries {
  Tensor values;  ///< [W, columns, N]
  Tensor blind;   ///< [N] bool: answered by the climatology, for want of recent readings
};

/// A model with its readings and a request, for any number of sets of questions.
class Summariser {
 public:
  /// Throws `InputError` for a request that the model cannot meet.
  Summariser(std::shared_ptr<const StationsParts> parts, const Readings& given, StationsRequest request,
             Observer& observer);

  [[nodiscard]] const Survey& survey() const { return parts_->survey; }
  [[nodiscard]] const StationsRequest& request() const { return request_; }
  [[nodiscard]] const std::vector<std::string>& columns() const { return columns_; }

  /// Whether any of the times, as in `Readings`, would be blind.
  [[nodiscard]] bool any_blind(const Tensor& times) const;
  [[nodiscard]] Summaries summarise(const Questions& questions, const std::vector<int64_t>& variables,
                                    at::ScalarType type) const;

 private:
  std::shared_ptr<const StationsParts> parts_;
  StationsRequest request_;
  std::vector<std::string> columns_;
  Record record_;
  Observer& observer_;  ///< asked before each block whether to stop
};

/// [2] int64, which add up over blocks: the blind questions, and the places far outside the fit's stations.
Tensor limits_of(const Survey& survey, const Tensor& positions, const Tensor& blind);
void note_limits(const Tensor& limits, Observer& observer);

}  // namespace fieldcast::stations
