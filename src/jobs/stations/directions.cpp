#include "jobs/stations/directions.h"

#include "base/gradients.h"

#include <algorithm>

namespace fieldcast::stations {
namespace {

constexpr const char* kPartOf = "east_part_of";

// Rounded to what float32 parts resolve, so that north does not come back as 359.99999.
Tensor as_written(const Tensor& degrees) {
  return with_slopes_of((degrees * 1e3).round().remainder(360e3) / 1e3, degrees);
}

}  // namespace

bool is_east_part(const Variable& variable) { return variable.attributes.contains(kPartOf); }

std::vector<std::string> directions_among(const std::vector<Variable>& variables) {
  std::vector<std::string> names;
  for (const Variable& variable : variables) {
    if (is_direction(variable)) names.push_back(variable.name);
  }
  return names;
}

Readings in_parts(const Readings& readings, const std::vector<std::string>& directions) {
  Readings result = readings;
  result.variables.clear();
  std::vector<int64_t> firsts;
  std::vector<int64_t> widths;
  for (const Variable& variable : readings.variables) {
    firsts.push_back(std::ssize(result.variables));
    widths.push_back(1 + std::ranges::count(directions, variable.name));
    result.variables.push_back(variable);
    if (widths.back() == 2) result.variables.push_back({variable.name + " (east part)", {{kPartOf, variable.name}}});
  }
  if (result.variables.size() == readings.variables.size()) return result;
  const Tensor width = at::tensor(widths, at::kLong).index_select(0, readings.variable);
  const Tensor rows = at::repeat_interleave(width);
  const Tensor east = rows.diff(1, 0, rows.slice(0, 0, 1) - 1) == 0;
  const Tensor value = rows_at(readings.value, rows);
  const Tensor angle = value * kRadiansPerDegree;
  result.site = rows_at(readings.site, rows);
  result.time = rows_at(readings.time, rows);
  result.variable = rows_at(at::tensor(firsts, at::kInt), rows_at(readings.variable, rows)) + east;
  result.value = at::where(east, angle.sin(), at::where(rows_at(width, rows) == 2, angle.cos(), value));
  return result;
}

Tensor joined_parts(const Survey& survey, int64_t v, const Tensor& north, const Tensor& east) {
  const auto unscaled = [](const Tensor& part, const Traits& traits) {
    return part.to(at::kDouble) * traits.scale + traits.mean;
  };
  return at::atan2(unscaled(east, survey.traits[v + 1]), unscaled(north, survey.traits[v])) / kRadiansPerDegree;
}

Tensor turns_between(const Tensor& from, const Tensor& to) { return (to - from + 180).remainder(360) - 180; }

// If the parts have the mean m and the variances sum to V, the mean cosine of the turn is R = |m| / √(|m|² + V). The
// turn is taken as normal with σ² = −2 ln R, as a wrapped normal has, within ±180°. It becomes uniform as R falls to 0.
Bearings Bearings::of(const StationsParts& parts, const Answers& answers, int64_t w, const Tensor& methods) {
  const int64_t v = answers.variables[w];
  const std::array both{
      answers.by(parts, w, methods),
      answers.by(parts, std::ranges::find(answers.variables, v + 1) - answers.variables.begin(), methods)};
  Tensor length = at::full_like(both[0].means, 1e-12);  // squared
  Tensor variance = at::zeros_like(length);
  for (int64_t part = 0; part < 2; ++part) {
    const Traits& traits = parts.survey.traits[v + part];
    length = length + (both.at(part).means * traits.scale + traits.mean).square();
    variance = variance + (both.at(part).deviations() * traits.scale).square();
  }
  const Tensor sigma = (variance / length).detach().log1p().sqrt().unsqueeze(1) / kRadiansPerDegree;
  const Tensor inside = at::special_ndtr(180 / sigma) - 0.5;
  return {joined_parts(parts.survey, v, both[0].means, both[1].means),
          {at::zeros_like(length), sigma * at::special_ndtri(0.5 + (2 * levels() - 1) * inside),
           at::full_like(length, -180), 180}};
}

Tensor Bearings::summary(const std::vector<double>& levels) const {
  return at::cat({as_written(means).unsqueeze(0), turns.deviations().to(at::kDouble).unsqueeze(0),
                  as_written(means + turns.at_levels(levels).t())});
}

// E|turn from Θ to the truth| − ½ E|turn from Θ to Θ'|, with Θ at evenly spaced levels.
Tensor Bearings::scores(const Tensor& truth) const {
  constexpr int64_t kDraws = 24;
  const Tensor draws = turns.at_levels(to_vector<double>((at::arange(kDraws, at::kDouble) + 0.5) / kDraws));
  Tensor total = turns_between(draws, (truth - means).to(at::kFloat).unsqueeze(1)).abs().mean(1);
  for (int64_t shift = 1; shift < kDraws; ++shift)
    total = total - turns_between(draws, draws.roll(shift, 1)).abs().mean(1) / (2 * kDraws);
  return total;
}

}  // namespace fieldcast::stations
