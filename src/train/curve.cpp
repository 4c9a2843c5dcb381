#include "train/curve.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace fieldcast {
namespace {

constexpr size_t kMostBins = 64;

Json point(double step, double value) { return {std::llround(step), Json::parse(fmt::format("{:.5g}", value))}; }

}  // namespace

void Curve::add_loss(int64_t step, double sum, double count) {
  const auto add = [&](double last, double more, double counted) {
    const auto bin_of = [&](double at) { return (std::llround(at) - 1) / width; };
    if (bins.empty() || bin_of(bins.back()[0]) != bin_of(last)) bins.emplace_back();
    bins.back() = {last, bins.back()[1] + more, bins.back()[2] + counted};
  };
  add(static_cast<double>(step), sum, count);
  if (bins.size() <= kMostBins) return;
  width *= 2;
  for (const auto& [last, more, counted] : std::exchange(bins, {})) add(last, more, counted);
}

void Curve::add_validation(int64_t step, double error) {
  if (std::isfinite(error)) validations.push_back({static_cast<double>(step), error});
}

Json Curve::points() const {
  Json all = {{"loss", Json::array()}, {"validation", Json::array()}};
  for (const auto& [step, sum, count] : bins) all["loss"].push_back(point(step, sum / count));
  for (const auto& [step, error] : validations) all["validation"].push_back(point(step, error));
  return all;
}

}  // namespace fieldcast
