#include "jobs/dynamics/outputs.h"

#include <algorithm>

#include "base/check.h"
#include "jobs/quantiles.h"

namespace fieldcast::dynamics {

Outputs::Outputs(const DynamicsParts& parts, const ForecastRequest& request) : parts_(parts) {
  if (!parts.spread) {
    if (request.quantiles || !request.thresholds.empty())
      reject("the model is from a release that kept no spread, so it gives no quantiles or chances; fit it again");
    return;
  }
  levels_ = request.quantiles.value_or(std::vector{1 - kUpperLevel, kUpperLevel});
  endings_ = quantile_names(levels_);
  endings_.insert(endings_.begin(), "std");
  if (request.thresholds.empty()) return;
  endings_.emplace_back("exceeds");
  const std::vector<Variable>& variables = parts.survey.variables;
  thresholds_ = at::full({std::ssize(variables)}, NAN, at::kDouble);
  for (const auto& [name, threshold] : request.thresholds) {
    const auto found = std::ranges::find(variables, name, &Variable::name);
    if (found == variables.end())
      reject("--exceed names {}, which is no variable of the model; `fieldcast inspect MODEL` lists them", name);
    thresholds_[found - variables.begin()].fill_(threshold);
  }
}

void Outputs::fill(const Tensor& to, const Tensor& means, const Tensor& deviations,
                   const std::vector<double>& leads) const {
  const Scaling& scaling = parts_.survey.scaling;
  const Tensor values = scaling.restored(means);
  to[0].copy_(values);
  if (!parts_.spread) return;
  const ErrorCurve& curve = parts_.spread->curve;
  const Tensor widths = deviations * scaling.spread;
  to[1].copy_(widths);
  for (int64_t q = 0; q < std::ssize(levels_); ++q)
    to[2 + q].copy_(values + widths * curve.quantile(levels_[q], leads));
  if (!thresholds_.defined()) return;
  // With no width, a value that equals the threshold does not exceed it.
  to[-1].copy_(
      curve.chance_above(((thresholds_ - values) / widths).nan_to_num(1e6).clamp(-1e6, 1e6).to(at::kFloat), leads));
}

std::vector<Array> Outputs::arrays(int64_t index, const Variable& variable, const Tensor& values) const {
  std::vector<Array> arrays{{variable.name, {}, values[0], variable.attributes}};
  arrays[0].attributes["method"] = parts_.summary.at("method").at(parts_.survey.variables[index].name);
  Json shared = variable.attributes;
  for (const char* const own : {"long_name", "standard_name"}) shared.erase(own);
  for (int64_t e = 0; e < std::ssize(endings_); ++e) {
    Array array{variable.name + "_" + endings_[e], {}, values[1 + e], shared};
    if (endings_[e] == "exceeds") {
      if (std::isnan(as_number(thresholds_[index]))) continue;
      array.attributes = {{"units", "1"}, {"threshold", as_number(thresholds_[index])}};
    }
    arrays.push_back(array);
  }
  return arrays;
}

}  // namespace fieldcast::dynamics
