#pragma once

#include <functional>

#include "base/tensors.h"

namespace fieldcast {

/// Takes states [B, K, d], oldest first, to the state [B, d] a fraction of a step after the newest. Steps count from 0.
using Advance = std::function<Tensor(const Tensor& history, int64_t step, double fraction)>;

struct Trajectory {
  Tensor states;                ///< [B, leads, d]
  double held_from = INFINITY;  ///< the first lead at which a state had to be pulled back to the radius
};

/// The states at `leads`, which are in steps and in any order. None gets further than `radius` from 0, so any roll-out
/// stays finite. A fractional lead is a side branch, and does not change the whole steps. One that goes on from an
/// earlier roll-out gives the state [B, d] that was its `start`.
Trajectory roll_out(Tensor history, const std::vector<double>& leads, double radius, const Advance& advance,
                    const Tensor& start = {});

/// `history` with its oldest state dropped and `next` appended.
Tensor shifted_in(const Tensor& history, const Tensor& next);

}  // namespace fieldcast
