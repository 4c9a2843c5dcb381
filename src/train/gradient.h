#pragma once

#include "train/replay.h"
#include "train/trainer.h"

namespace fieldcast {

/// What a step's batch gave.
struct Measures {
  double sum, count, points;
  double norm;  ///< of the gradient, before clipping

  /// From a result of `Gradient::find`. This waits for the device.
  static Measures read(const Tensor& measures);

  [[nodiscard]] bool empty() const { return !(count > 0) || sum == 0; }
  /// The bound is far beyond any useful gradient, and still safe to square in float32.
  [[nodiscard]] bool diverged() const { return !empty() && !(std::isfinite(sum) && norm < 1e15); }
};

/// The gradient of a stage's loss, found without waiting for the device. Parameters need gradients while this lives.
class Gradient {
 public:
  Gradient(const Stage& stage, const Tensors& parameters);
  Gradient(const Gradient&) = delete;
  Gradient& operator=(const Gradient&) = delete;
  ~Gradient();

  /// Overwrites `values` with the gradient of a step's batch, and returns its `Measures` on the device. Each rank
  /// scores a slice of the batch, and all get the whole result.
  Tensor find(const Step& step);
  /// Always in the same memory. They are 0 after an empty batch.
  [[nodiscard]] const Tensors& values() const { return values_; }

 private:
  /// Fills `values` with the gradient of the sum over this rank's slice, and returns its sum, count and points.
  Tensor summed(const Batch& batch);
  /// From the gradient of the whole batch's sum to that of its loss.
  Tensor normalised(const Tensor& totals);

  const Stage& stage_;
  std::vector<Tensor> parameters_;
  Tensor all_;      ///< flat
  Tensors values_;  ///< views of it
  Replay replay_;
};

}  // namespace fieldcast
