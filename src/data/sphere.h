// Places on a sphere: rows that begin with x, y and z about its centre, with z towards the north pole.
#pragma once

#include "base/tensors.h"

namespace fieldcast {

/// [..., 3] on the unit sphere, from radians [..., 1]. No circle of latitude gets a radius below `least_ring`.
Tensor on_sphere(const Tensor& longitudes, const Tensor& latitudes, double least_ring = 0);

/// [N, 2]: the longitudes and latitudes of places, in radians.
Tensor angles_of(const Tensor& places);

/// The rising indices of all the places but those that repeat another, or that crowd a circle of latitude near a pole.
/// On a grid, the nearest neighbours of a point would otherwise all lie in one row there.
Tensor uncrowded(const Tensor& places);

}  // namespace fieldcast
