// Spherical harmonics up to a degree, for fields that are mirrored in the equator. A spectrum is complex, and
// [orders m, n, runs] for the degree l = m + n. A harmonic is even about the equator when n is even, so a mirrored
// scalar holds only every second n.
#pragma once

#include "base/tensors.h"

namespace fieldcast {

/// Gauss-Legendre nodes as sines of latitude, from north to south, with weights that sum to 2.
struct GaussLatitudes {
  Tensor sines, weights;

  explicit GaussLatitudes(int64_t count);
};

/// Each harmonic's dependence on latitude, as float64 [m, latitudes, n]. It is 0 beyond the highest degree.
struct LegendreTables {
  Tensor degrees;  ///< [m, n, 1]
  Tensor scalars;  ///< P, with ∫ P² d(sin θ) = 1
  /// [m, 2 · latitudes, n]: u, and then i v, of orthonormal flows. With q = l (l + 1), an even n has no vorticity and
  /// the divergence i √q P. An odd n has no divergence and the vorticity √q P.
  Tensor flows;

  LegendreTables(int64_t highest_degree, const Tensor& sines);
};

/// A matrix for each order. High orders have few degrees, and it skips the rows and columns that they leave empty.
class OrderMatrices {
 public:
  OrderMatrices() = default;
  /// From [m, rows, columns], real or complex, for spectra whose parts are of the type `precision`.
  OrderMatrices(const Tensor& matrices, at::ScalarType precision);

  /// [m, rows, runs] from complex [m, columns, runs].
  [[nodiscard]] Tensor operator()(const Tensor& spectra) const;

 private:
  int64_t rows_ = 0;
  std::vector<Tensor> bands_;
};

/// Values [rows, runs, longitudes] from their Fourier coefficients [m, rows, runs].
Tensor around_circles(const Tensor& coefficients, int64_t longitudes);
/// The inverse, for the first `orders`.
Tensor by_order(const Tensor& values, int64_t orders);

}  // namespace fieldcast
