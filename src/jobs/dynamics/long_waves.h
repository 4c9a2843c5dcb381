#pragma once

#include "baselines/components.h"
#include "jobs/dynamics/survey.h"

namespace fieldcast::dynamics {

/// The longest waves that fit the domain, for each variable: sines and cosines on periodic axes, and half cosines on
/// others. A shift only turns them into each other, and they locate a sharp feature far better than its principal
/// components do, which are an arbitrary mix of many equally strong waves.
struct LongWaves {
  Components basis;            ///< orthogonal on the sites, longest first, with variances of 1
  std::vector<int64_t> sizes;  ///< the counts of modes at which a wavelength is complete

  /// Whole wavelengths, up to about `most` modes. There are none if the sites are too few.
  static LongWaves fit(const Survey& survey, int64_t most);
};

}  // namespace fieldcast::dynamics
