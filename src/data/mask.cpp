#include "data/mask.h"

#include "data/neighbours.h"

namespace fieldcast {

bool forms_regions(const Tensor& places, const Tensor& observed) {
  const Tensor around = nearest(places, places, 3).indices.slice(1, 1);
  const double unlike = as_number((observed.take(around) != observed.unsqueeze(1)).to(at::kDouble).mean());
  const double share = as_number(observed.to(at::kDouble).mean());
  const double by_chance = 2 * share * (1 - share);
  // A few unobserved points among many are islands or dead sensors. Leaving them missing invents nothing.
  return share > 0.9 || unlike < 0.75 * by_chance;
}

}  // namespace fieldcast
