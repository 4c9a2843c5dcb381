// Many problems look the same in a mirror. Then each case teaches twice, and each answer can be asked for twice.
#pragma once

#include "jobs/steady/survey.h"

namespace fieldcast::steady {

struct Mirror {
  int64_t axis = 0, other = 0;  ///< reverses `axis` if they are equal, and else swaps the two
  double centre = 0.5;          ///< of a reversal, in unit coordinates
  Tensor partners;              ///< [R]: for a shared mesh, the site whose image takes each site's place
  Tensor signs;                 ///< [targets] float64

  /// The mirror whose images best help a quick regression to predict other cases, if any helps at all.
  static std::optional<Mirror> find(const Survey& survey, const std::vector<Problem>& problems, const Tensor& training);

  /// Of unit points [n, axes].
  [[nodiscard]] Tensor reflected(const Tensor& unit) const;
  /// Scaled values [..., targets] with their signs in the mirror.
  [[nodiscard]] Tensor signed_values(const Survey& survey, const Tensor& values) const;
  [[nodiscard]] Problem image(const Survey& survey, const Problem& problem) const;
  [[nodiscard]] std::string description(const Space& space) const;
};

}  // namespace fieldcast::steady
