// The best linear use of the evidence, for each lead, situation and variable. At lead 0 it is kriging of anomalies, and
// later an autoregression. The network learns only what this leaves.
#pragma once

#include "jobs/stations/lessons.h"

namespace fieldcast::stations {

struct Regression {
  Tensor coefficients;  ///< [leads · situations · V, terms] float32
  Tensor scales;        ///< [leads · situations · V] float32, the deviation of what is left

  static Regression fit(const Survey& survey, const Lessons& lessons, const Random& random, int64_t queries);

  struct Estimate {
    Tensor anomalies, scales;  ///< [N, V]
  };
  [[nodiscard]] Estimate estimate(const Evidence& evidence) const;
};

}  // namespace fieldcast::stations
