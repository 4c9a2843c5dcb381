#pragma once

#include <functional>

#include "baselines/zonal_kriging.h"
#include "jobs/dynamics/classical.h"

namespace fieldcast::dynamics {

/// The way in and out of a model whose sites on a sphere are too sparse for their field. Methods then forecast at the
/// sites, where they were validated, and learned kriging does the rest.
struct SparseSites {
  /// How much a start is taken to resemble the training frames.
  struct Likeness {
    int64_t analogues = 0;  ///< the frames nearest to it, whose codes give its prior a mean and a covariance
    double freedom = 1;     ///< the share of the components' own variances that adds to that covariance
    double noise = 1;       ///< a factor on the variances of kriged values, whose errors are not independent
  };
  /// A method's forecast [B, leads, sites, V].
  using Forecast = std::function<Tensor(const std::vector<double>& leads)>;

  ZonalKriging kriging;
  Tensor noises;   ///< [sites, V]: the squared error of a kriged value, for each unit of its variance
  Tensor library;  ///< [frames, rank]: codes of the training frames
  Likeness likeness;
  Tensor
      errors;  ///< [sites, V]: the squared error of kriging each from the others, with their earlier and later frames

  /// There is none unless the sites are sparse and the learned kriging validates better. `classical` saw the training
  /// frames alone, and `final` is the one that the model keeps.
  static std::optional<SparseSites> fit(const Workload& work, const Classical& classical, const Classical& final,
                                        std::optional<int64_t> asked_steps, Observer& observer);

  /// A start at other points, as whole frames at the sites.
  [[nodiscard]] Given at_sites(const Survey& survey, const Classical& classical, const Given& given) const;
  /// A forecast [B, leads, Q, V] at any points. Soon after the start, it also draws on the `given` readings.
  [[nodiscard]] Tensor at_query(const Survey& survey, const Given& given, const Query& query,
                                const Forecast& forecast) const;
  /// Persistence's `plain` forecast, with the learned kriging away from the given points.
  [[nodiscard]] Tensor persisted(const Given& given, const Query& query, const Tensor& plain) const;
  /// The usual distance between sites, in the units of their places.
  [[nodiscard]] double spacing(const Survey& survey) const {
    return kriging.layout.spacing * survey.space.sphere.radius;
  }
  /// [Q, V]: what the kriging adds to the variance of a forecast.
  [[nodiscard]] Tensor variances_at(const Survey& survey, const Sites& sites) const;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SparseSites::Likeness, analogues, freedom, noise)

}  // namespace fieldcast::dynamics
