// The network's stages of training, as the one loop takes them. Each keeps references to its arguments.
#pragma once

#include "jobs/dynamics/field_samples.h"
#include "train/trainer.h"

namespace fieldcast::dynamics {

/// One pass of training over some frames.
struct Lesson {
  std::string name;
  Tensor frames;        ///< [runs, T] bool
  bool shifted = true;  ///< under all the symmetry's shifts, or only as they are
  bool polish = false;  ///< goes on from trained weights, at a low rate
};

/// The field learns to decode stored codes, by first-order steps.
Stage decoder_stage(const Lesson& lesson, const Settings& settings, const Workload& work, const FieldSamples& samples,
                    const marble::Field& field);

/// The field learns together with its gradient-descent encoder, as published.
Stage meta_stage(const Lesson& lesson, const Settings& settings, const Workload& work, const Anomalies& anomalies,
                 const Network& network);

/// The ODE learns to carry `states` [K, all frames, d] from frame to frame.
Stage dynamics_stage(const Lesson& lesson, const Settings& settings, const Workload& work, const Tensor& states,
                     const Network& network);

}  // namespace fieldcast::dynamics
