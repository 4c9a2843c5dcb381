#include "jobs/dynamics/places.h"

#include "base/check.h"
#include "data/pieces.h"

namespace fieldcast::dynamics {

void check_places(const Survey& survey, const Domain& domain, const std::string& source, Observer& observer) {
  constexpr int64_t kPointsAtOnce = 1 << 18;
  std::ignore = survey.space.to_unit(corners_of(domain), source);
  int64_t outside = 0;
  for (const IndexRange points : ranges_of(domain.points.size(0), kPointsAtOnce))
    outside += survey.space.count_outside(survey.space.to_unit(points_in(domain, points), source));
  if (outside == 0) return;
  observer.note(fmt::format("{} of the {} points of {} lie outside the training domain; values there are extrapolated",
                            outside, domain.points.size(0), source));
}

}  // namespace fieldcast::dynamics
