// Many problems look the same in a mirror, and then each case teaches twice.
#pragma once

#include "jobs/steady/survey.h"

namespace fieldcast::steady {

struct Mirror {
  int64_t axis = 0, other = 0;  ///< reverses `axis` if they are equal, and else swaps the two
  double centre = 0.5;          ///< of a reversal, in unit coordinates
  Tensor rows;                  ///< [N]: for a shared mesh, the point whose image takes each point's place
  Tensor signs;                 ///< [targets]

  /// The mirror whose images best help a quick regression to predict other cases, if any helps at all.
  static std::optional<Mirror> find(const Survey& survey, const std::vector<Problem>& problems, const Tensor& training);

  [[nodiscard]] Problem image(const Survey& survey, const Problem& problem) const;
  [[nodiscard]] std::string description(const Space& space) const;
};

}  // namespace fieldcast::steady
