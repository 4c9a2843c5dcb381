#pragma once

#include "base/random.h"
#include "baselines/kriging.h"

namespace fieldcast {

/// Kriging on a sphere whose sites are too sparse for their field. Its covariance is learned, and changes with latitude
/// alone. It draws on four things that plain kriging cannot:
/// - patterns that are long from west to east, or tilted;
/// - their drift, which lets a site's earlier and later frames stand in for its neighbours;
/// - a mirror at the equator, which doubles the sites;
/// - a smooth variable whose contours the others follow, as vorticity follows a streamfunction.
/// Positions are [N, 2] float64: longitude and latitude in radians.
struct ZonalKriging {
  struct Layout {
    double spacing = 1;             ///< the usual distance between sites, and the unit of the covariances' lengths
    double south = 0, north = 0;    ///< of the outer knots
    int64_t lag = 0;                ///< the steps between the sheets that it learned from; 0 if it had one
    std::vector<int64_t> parities;  ///< for each variable, 1 or −1 in the mirror; empty if there is none
    std::vector<double> zeros;      ///< what a parity of −1 turns each variable about
    std::vector<int64_t> guides;    ///< for each variable, the one that it follows, or −1
  };
  /// Readings at one time, for each of F cases.
  struct Sheet {
    Tensor sites;
    Tensor values;    ///< [F, N, V]; NaN is missing
    double time = 0;  ///< in lags
  };
  using Sheets = std::vector<Sheet>;
  /// Each [F, Q, V]. The variances are comparable only between estimates at one place.
  struct Estimates {
    Tensor values, variances;
  };

  Layout layout;
  Tensor knots;  ///< [V, knots, parameters]

  /// By `steps` of gradient descent on the error at sites that are left out. There is none unless it clearly beats the
  /// `plain` kriging. Here and in `left_out`, the sheets share their sites, and the first is at time 0.
  static std::optional<ZonalKriging> fit(const Sheets& sheets, Layout layout, const Kriging& plain, int64_t steps,
                                         const Random& random);

  /// At time 0. An estimate is NaN if no reading is near.
  [[nodiscard]] Estimates interpolate(const Sheets& sheets, const Tensor& queries) const;
  /// The same at each of the `chosen` sites, from the others.
  [[nodiscard]] Estimates left_out(const Sheets& sheets, const Tensor& chosen) const;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ZonalKriging::Layout, spacing, south, north, lag, parities, zeros, guides)

}  // namespace fieldcast
