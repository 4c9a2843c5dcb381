#pragma once

#include "base/tensors.h"
#include "fieldcast/settings.h"

namespace fieldcast {

/// Ordinary kriging from each query's nearest sites. It carries values from one set of places to another, in time that
/// grows linearly with both. Places are float64, from `Space::places`.
struct Kriging {
  enum class Family : uint8_t { kExponential, kMatern, kMultiquadric };

  Family family = Family::kExponential;
  double range = 2;  ///< in radii of the neighbourhood, so that it suits graded meshes
  double nugget = 1e-8;
  double error = 0;        ///< the mean squared error at a site that is left out
  bool spherical = false;  ///< the places are on a sphere, and only its `uncrowded` sites serve as neighbours

  /// Chooses the covariance that best predicts left-out sites of values [F, N, V]. NaN is missing.
  static Kriging fit(const Tensor& sites, const Tensor& values, bool spherical = false);

  /// Squared errors [chosen, F, V] of values [F, N, V], at each of the `chosen` sites from the others.
  [[nodiscard]] Tensor errors_left_out(const Tensor& sites, const Tensor& values, const Tensor& chosen) const;

  /// Each query's nearest sites [Q, k], and their float32 weights.
  struct Stencils {
    Tensor indices, weights;
  };
  [[nodiscard]] Stencils stencils(const Tensor& sites, const Tensor& queries) const;
  /// The sparse float32 matrix [Q, N] from sites to queries. A query at a site takes that site's value.
  [[nodiscard]] Tensor map(const Tensor& sites, const Tensor& queries) const;

  /// How values at some sites reach some queries.
  struct Route {
    Tensor closest, at_site;  ///< [Q]: each query's nearest site, and whether it is at it
    Tensor between;           ///< [M]: the queries that have stencils
    Stencils around;
  };
  /// The routes to one set of queries from the sites that were last used.
  struct Memory {
    std::vector<std::pair<Tensor, Route>> routes;
  };
  /// Values [F, N, V] at the queries, as [F, Q, V]. Each frame and variable uses the sites where it is not NaN, and is
  /// NaN if there are none.
  [[nodiscard]] Tensor interpolate(const Tensor& sites, const Tensor& values, const Tensor& queries,
                                   Memory* memory = nullptr) const;
};
NLOHMANN_JSON_SERIALIZE_ENUM(Kriging::Family, {{Kriging::Family::kExponential, "exponential"},
                                               {Kriging::Family::kMatern, "matern-5/2"},
                                               {Kriging::Family::kMultiquadric, "inverse-multiquadric"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Kriging, family, range, nugget, error, spherical)

/// A matrix from `Kriging::map` applied to values [F, N, V].
Tensor mapped(const Tensor& map, const Tensor& values);

}  // namespace fieldcast
