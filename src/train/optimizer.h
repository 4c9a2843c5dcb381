#pragma once

#include <optional>

#include "train/group.h"
#include "train/replay.h"

namespace fieldcast {

class Optimizer {
 public:
  Optimizer(Rule rule, const std::vector<Group>& groups);

  [[nodiscard]] const Tensors& parameters() const { return parameters_; }
  /// All that it remembers. Writing into these tensors restores an earlier state.
  [[nodiscard]] Tensors state() const;
  /// Ranks share the work of SOAP, and each keeps up only its part of the state. This gives all of it to all of them.
  void gather_state() const;
  void reset();
  [[nodiscard]] int64_t steps() const { return steps_.item<int64_t>(); }

  /// Moves the parameters against `gradients`, which it may overwrite, with each rate times `rate_factor`.
  /// A GPU replays the steps whose gradients lie in the same memory.
  void step(const Tensors& gradients, double rate_factor);

 private:
  /// One side of a stack of matrices: the running mean of G Gᵀ or Gᵀ G, and its eigenvectors as columns.
  struct Side {
    Tensor factor, basis;
  };
  struct Slot {
    std::string name;
    Tensor parameter;
    double rate, decay, clamp;
    Tensor mean, square;                ///< Adam's moments, in the eigenbasis
    Side left, right;                   ///< undefined for Adam, a vector or a long side
    std::optional<int64_t> layer = {};  ///< set if this views one matrix of a stack
    int64_t owner = 0;                  ///< the rank that updates it
  };

  [[nodiscard]] static Tensors state_of(const Slot& slot);
  void share_among_ranks();
  /// [shares, 3]: the step's number from 1, the rate, and what the decay leaves. A replay can change only tensors.
  [[nodiscard]] Tensor controls(double rate_factor) const;
  void update(Slot& slot, const Tensor& gradient, const Tensor& controls, int64_t step) const;
  void update_all(const Tensors& gradients, const Tensor& controls, int64_t step);
  static void refresh_bases(Slot& slot, bool first);

  Rule rule_;
  Tensors parameters_;
  std::vector<Slot> slots_;
  std::vector<Slot> shares_;  ///< the slots as they are updated, the largest first
  bool shared_ = false;
  Tensor steps_;  ///< on the host
  Replay replay_{c10::kCPU};
};

}  // namespace fieldcast
