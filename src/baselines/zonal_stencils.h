// The kriging systems of `ZonalKriging`, for both its use and its training.
#pragma once

#include "baselines/zonal_kriging.h"

namespace fieldcast::zonal {

/// [knots, parameters]: where training starts.
Tensor initial_knots();

/// The M readings around each of Q queries, over all the sheets. Some may be mirror images.
struct Stencils {
  Tensor queries;    ///< [Q, 2]
  Tensor positions;  ///< [Q, M, 2]
  Tensor sources;    ///< [Q, M]: which of the sheets' sites, counted through all of them
  Tensor mirrored;   ///< [Q, M] bool
  Tensor barred;     ///< [Q, M] bool: those of a site that is left out
  Tensor times;      ///< [M]

  /// `own` [Q] are the sites to leave out, if it is defined.
  static Stencils find(const ZonalKriging::Sheets& sheets, const Tensor& queries, bool mirror, const Tensor& own = {});
  [[nodiscard]] Stencils rows(const Tensor& chosen) const;

  /// A variable's readings [F, Q, M] in the cases [F, 1 or Q], from `joined_values`.
  [[nodiscard]] Tensor read(const ZonalKriging::Layout& layout, int64_t variable, const Tensor& values,
                            const Tensor& cases) const;
};

/// [V, cases, the sites of all the sheets]
Tensor joined_values(const ZonalKriging::Sheets& sheets);

/// Estimates and variances [F, Q] from readings [F, Q, M]. `gaps` is the guide there less the guide at the query,
/// or undefined. They are differentiable if `knots` [knots, parameters] asks for it.
ZonalKriging::Estimates estimate(const ZonalKriging::Layout& layout, const Tensor& knots, const Stencils& stencils,
                                 const Tensor& readings, const Tensor& gaps);

}  // namespace fieldcast::zonal
