// OmniField as published: the last step's z-scores and raw positions in, z-scores out.
#pragma once

#include "jobs/stations/record.h"
#include "omnifield/network.h"

namespace fieldcast::stations {

struct Conventions {
  double degree = 1;  ///< in the unit of the Fourier features
  double step = 1;    ///< a step of lead, in the unit of τ
  std::string fusion = "refine";
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Conventions, degree, step, fusion)

struct Published {
  omnifield::Network network;
  Conventions conventions;

  static Published make(const Survey& survey, const Settings& settings, const Random& random, at::Device device);

  /// From scaled values [B, S, V], where NaN is missing.
  [[nodiscard]] omnifield::Latents encode(const Survey& survey, const Tensor& values, const Places& sites) const;
  /// Z-scores [B, Q, V] on the weights' device, for B Q places and `leads` [B] in steps.
  [[nodiscard]] Tensor decode(const Survey& survey, const omnifield::Latents& latents, const Places& places,
                              const Tensor& leads) const;
};

/// [V] float32: from scaled values to z-scores.
Tensor z_factors(const Survey& survey);

}  // namespace fieldcast::stations
