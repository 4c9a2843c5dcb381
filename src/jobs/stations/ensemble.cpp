#include "jobs/stations/ensemble.h"

#include "jobs/stations/distribution.h"

namespace fieldcast::stations {
namespace {

constexpr double kExamplesToCalibrate = 60;
constexpr double kEvidenceToTrust = 6;  // a squared t statistic
constexpr double kWeightOfCrossVariable = 0.2;

// The factor on the distance from the median to the 5% or 95% quantile that leaves 5% outside.
double covering_factor(const Tensor& misses, const Tensor& distances) {
  const double factor = std::clamp(as_number((misses / distances).nan_to_num().quantile(0.95)), 0.6, 4.);
  const auto count = static_cast<double>(misses.numel());
  return std::lerp(1., factor, count / (count + kExamplesToCalibrate));
}

}  // namespace

Tensor task_cells(const Evidence& evidence) {
  const int64_t variables = evidence.situations.size(1);
  const Tensor tasks = ((evidence.situations >= kStale) * int64_t{kCrossVariable})
                           .masked_fill(evidence.leads.unsqueeze(1) > 0, int64_t{kForecast});
  return tasks * variables + at::arange(variables);
}

std::vector<omnifield::Latents> Ensemble::encode(const Scenes& scenes, const Places& sites) const {
  std::vector<omnifield::Latents> latents;
  for (const Hybrid& member : members) latents.push_back(member.encode(scenes, sites));
  return latents;
}

Correction Ensemble::uncalibrated(const std::vector<omnifield::Latents>& latents, const Places& places,
                                  const Evidence& evidence) const {
  Correction sum = members[0].correct(latents[0], places, evidence);
  for (size_t m = 1; m < members.size(); ++m) {
    const Correction one = members[m].correct(latents[m], places, evidence);
    sum = {sum.shifts + one.shifts, sum.quantiles + one.quantiles};
  }
  return {sum.shifts.cpu() / std::ssize(members), sum.quantiles.cpu() / std::ssize(members)};
}

Correction Ensemble::calibrated(const Correction& correction, const Evidence& evidence) const {
  const Tensor cells = task_cells(evidence);
  const auto factor = [&](const Tensor& table) { return rows_at(table.flatten(), cells); };
  const Tensor median = correction.quantiles.narrow(2, kMedian, 1);
  const Tensor stretch =
      at::where(at::arange(kLevels) < kMedian, factor(lower).unsqueeze(2), factor(upper).unsqueeze(2));
  return {correction.shifts * factor(trust), median + (correction.quantiles - median) * stretch};
}

double Ensemble::calibrate(const Correction& correction, const Tensor& errors, const Tensor& cells,
                           const std::array<double, kTasks>& independent) {
  const int64_t variables = errors.size(1);
  trust = at::zeros({kTasks, variables});
  lower = at::ones_like(trust);
  upper = at::ones_like(trust);
  double sum = 0;
  double weight = 0;
  for (int64_t cell = 0; cell < trust.numel(); ++cell) {
    const int64_t v = cell % variables;
    const Tensor rows = indices_where((cells.select(1, v) == cell) & errors.select(1, v).isfinite());
    if (rows.numel() < 10) continue;
    const Tensor error = rows_at(errors.select(1, v), rows);
    const Tensor shift = rows_at(correction.shifts.select(1, v), rows);
    const Tensor quantiles = rows_at(correction.quantiles.select(1, v), rows);
    // The slope of the errors on the shifts, less as much as luck could have given it.
    const double fitted = std::clamp(as_number(error.dot(shift)) / (as_number(shift.dot(shift)) + 1e-12), 0., 1.);
    const double gain = fitted * as_number(error.dot(shift)) / (as_number(error.dot(error)) + 1e-12);
    const double evidence = gain * std::min(independent[cell / variables], static_cast<double>(rows.numel()));
    const double slope = fitted * evidence / (evidence + kEvidenceToTrust);
    const Tensor left = error - slope * shift;
    const Tensor median = quantiles.select(1, kMedian);
    trust.view(-1)[cell] = slope;
    lower.view(-1)[cell] = covering_factor(left - median, quantiles.select(1, kLow) - median);
    upper.view(-1)[cell] = covering_factor(left - median, quantiles.select(1, kHigh) - median);
    const double share = cell / variables == kCrossVariable ? kWeightOfCrossVariable : 1;
    sum += share * std::sqrt((as_number(left.dot(left)) + 1e-12) / (as_number(error.dot(error)) + 1e-12));
    weight += share;
  }
  return weight > 0 ? sum / weight : 1;
}

}  // namespace fieldcast::stations
