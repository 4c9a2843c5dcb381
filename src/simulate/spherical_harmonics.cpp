#include "simulate/spherical_harmonics.h"

#include <cmath>

namespace fieldcast {
namespace {

constexpr int64_t kOrdersPerBand = 16;
constexpr double kNegligible = 1e-15;  // smaller entries lead to denormal numbers, which are slow

// ε in sin θ · P(l) = ε(l + 1) P(l + 1) + ε(l) P(l − 1).
Tensor coupling(const Tensor& l, const Tensor& m) { return ((l.square() - m.square()) / (4 * l.square() - 1)).sqrt(); }

}  // namespace

// The nodes are the eigenvalues of multiplying by sin θ (Golub and Welsch).
GaussLatitudes::GaussLatitudes(int64_t count) {
  const auto [values, vectors] = at::linalg_eigh(coupling(at::arange(1, count, at::kDouble), at::zeros({1})).diag(-1));
  sines = values.flip(0);
  weights = 2 * vectors[0].flip(0).square();
}

LegendreTables::LegendreTables(int64_t highest_degree, const Tensor& sines) {
  const int64_t count = (highest_degree + 2) / 2 * 2;
  const Tensor m = at::arange(highest_degree + 1, at::kDouble).view({-1, 1, 1});
  const Tensor cosines = (1 - sines.square()).sqrt().unsqueeze(1);
  const Tensor l = m + at::arange(count);
  const auto epsilon = [&](int64_t n) { return coupling(m + n, m); };

  std::vector<Tensor> columns{(0.5 * ((2 * m + 1) / (2 * m).clamp_min(1)).cumprod(0)).sqrt() * cosines.pow(m)};
  columns.insert(columns.begin(), at::zeros_like(columns[0]));
  for (int64_t n = 0; n < count; ++n)
    columns.push_back((sines.unsqueeze(1) * columns[n + 1] - epsilon(n) * columns[n]) / epsilon(n + 1));
  const Tensor all = at::cat(columns, 2);  // from n = −1 to n = count
  const Tensor kept = l <= highest_degree;
  degrees = l.mT();
  scalars = all.narrow(2, 1, count) * kept;

  const Tensor scale = kept / ((l * (l + 1)).clamp_min(1).sqrt() * cosines);
  const Tensor along = m * scalars * scale;
  const Tensor across =
      ((l + 1) * coupling(l, m) * all.narrow(2, 0, count) - l * coupling(l + 1, m) * all.narrow(2, 2, count)) * scale;
  const Tensor even = at::arange(count) % 2 == 0;
  flows = at::cat({at::where(even, along, across), at::where(even, across, along)}, 1);
}

OrderMatrices::OrderMatrices(const Tensor& matrices, at::ScalarType precision) : rows_(matrices.size(1)) {
  for (const Tensor& band : matrices.split(kOrdersPerBand)) {
    const Tensor used = band.abs() > kNegligible;
    const auto extent = [&](int64_t other) { return indices_where(used.any(other).any(0)).max().item<int64_t>() + 1; };
    bands_.push_back((band * used)
                         .slice(1, 0, extent(2))
                         .slice(2, 0, extent(1))
                         .to(band.is_complex() ? c10::toComplexType(precision) : precision)
                         .contiguous());
  }
}

Tensor OrderMatrices::operator()(const Tensor& spectra) const {
  Tensor result = at::empty({spectra.size(0), rows_, spectra.size(2)}, spectra.options());
  // A real matrix treats the real and imaginary parts as further runs.
  const auto operand = [&](const Tensor& all) {
    return bands_[0].is_complex() ? all : at::view_as_real(all).flatten(2);
  };
  const std::vector<Tensor> inputs = operand(spectra).split(kOrdersPerBand);
  const std::vector<Tensor> outputs = operand(result).split(kOrdersPerBand);
  for (size_t b = 0; b < bands_.size(); ++b) {
    Tensor filled = outputs[b].slice(1, 0, bands_[b].size(1));
    at::bmm_out(filled, bands_[b], inputs[b].slice(1, 0, bands_[b].size(2)));
    outputs[b].slice(1, bands_[b].size(1)).zero_();
  }
  return result;
}

Tensor around_circles(const Tensor& coefficients, int64_t longitudes) {
  const Tensor padded =
      at::zeros({coefficients.size(1), coefficients.size(2), longitudes / 2 + 1}, coefficients.options());
  padded.slice(2, 0, coefficients.size(0)).copy_(coefficients.permute({1, 2, 0}));
  return at::fft_irfft(padded, longitudes, -1, "forward");
}

Tensor by_order(const Tensor& values, int64_t orders) {
  return at::fft_rfft(values, {}, -1, "forward").slice(2, 0, orders).permute({2, 0, 1}).contiguous();
}

}  // namespace fieldcast
