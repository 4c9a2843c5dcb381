#include "jobs/dynamics/long_waves.h"

#include <algorithm>
#include <numbers>

namespace fieldcast::dynamics {
namespace {

// A product of one factor per axis. On a periodic axis, index i has ⌈i / 2⌉ turns and is a sine when odd.
struct Wave {
  std::vector<int64_t> indices;
  double squared_wavenumber = 0;
};

double wavenumber(const SpaceAxis& axis, int64_t index) {
  return std::numbers::pi * static_cast<double>(axis.periodic ? index + index % 2 : index);
}

std::vector<Wave> longest_waves(const Space& space, size_t count) {
  std::vector<Wave> waves{{}};
  for (const SpaceAxis& axis : space.axes) {
    std::vector<Wave> products;
    for (const Wave& wave : waves) {
      for (size_t index = 0; index < count; ++index) {
        Wave& product = products.emplace_back(wave);
        product.indices.push_back(static_cast<int64_t>(index));
        product.squared_wavenumber += std::pow(wavenumber(axis, product.indices.back()) / axis.length, 2);
      }
    }
    std::ranges::stable_sort(products, {}, &Wave::squared_wavenumber);
    products.resize(count);
    waves = products;
  }
  return waves;
}

Tensor values_of(const Wave& wave, const Survey& survey) {
  Tensor values = at::ones({survey.sites.count()}, at::kDouble);
  for (size_t a = 0; a < wave.indices.size(); ++a) {
    const SpaceAxis& axis = survey.space.axes[a];
    const Tensor angles = survey.sites.unit.select(1, static_cast<int64_t>(a)) * wavenumber(axis, wave.indices[a]);
    values.mul_(axis.periodic && wave.indices[a] % 2 == 1 ? angles.sin() : angles.cos());
  }
  return values;
}

}  // namespace

LongWaves LongWaves::fit(const Survey& survey, int64_t most) {
  const int64_t variables = std::ssize(survey.variables);
  const int64_t sites = survey.sites.count();
  const int64_t count = std::min(std::max<int64_t>(most / variables, 7), sites / 3);
  const std::vector<Wave> waves = longest_waves(survey.space, count + 1);
  LongWaves found;
  for (int64_t size = 2; size <= count; ++size) {
    if (waves[size].squared_wavenumber > 1.1 * waves[size - 1].squared_wavenumber)
      found.sizes.push_back(size * variables);
  }
  if (found.sizes.empty()) return found;

  std::vector<Tensor> columns(found.sizes.back() / variables);
  for (size_t w = 0; w < columns.size(); ++w) columns[w] = values_of(waves[w], survey);
  const Tensor orthogonal =
      std::get<0>(at::linalg_qr(at::stack(columns, 1))).contiguous() * std::sqrt(sites * variables);
  found.basis = {at::kron(orthogonal.to(at::kFloat), at::eye(variables)), at::ones({found.sizes.back()}), 1};
  return found;
}

}  // namespace fieldcast::dynamics
