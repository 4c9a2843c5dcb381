// Finding the nodes of a morphing mesh in a case whose points come in another order, or from another mesh.
#pragma once

#include "jobs/steady/reference.h"

namespace fieldcast::steady {

struct Registration {
  Tensor sites;             ///< [R, e] float64
  double misfit = 0;        ///< the root mean square distance between those walls and its own
  double beside_slack = 0;  ///< the same over the probes' slack
  bool exact = true;  ///< each is one of the case's points; otherwise they are the known move that fits its walls best
};

/// Whether places [R, e], taken as the sites in their order, are a way in which the mesh is known to move.
bool is_a_move(const Reference& reference, const Tensor& places);

Registration registered(const Reference& reference, const Tensor& places);

}  // namespace fieldcast::steady
