#pragma once

#include "base/tensors.h"

namespace fieldcast {

/// Parameters that share their optimiser settings.
struct Group {
  Tensors parameters;
  double rate = 0;
  double decay = 0;  ///< decoupled, as in AdamW
  double clamp = 0;  ///< bound on each gradient element; 0 for none
};

enum class Rule : uint8_t {
  kAdam,
  kSoap,  ///< Adam in the eigenbasis of Shampoo's two factors (Vyas et al. 2024)
};

class Optimizer {
 public:
  Optimizer(Rule rule, const std::vector<Group>& groups);

  [[nodiscard]] const Tensors& parameters() const { return parameters_; }
  /// All that it remembers. Writing into these tensors restores an earlier state.
  [[nodiscard]] Tensors state() const;
  void reset();

  /// Moves the parameters against `gradients`, which it may overwrite, with each rate times `rate_factor`.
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
    Tensor mean, square;  ///< Adam's moments, in the eigenbasis
    Side left, right;     ///< undefined for Adam, a vector or a long side
  };

  void update(Slot& slot, const Tensor& gradient, double rate, int64_t step) const;
  static void refresh_bases(Slot& slot, bool first);

  Rule rule_;
  Tensors parameters_;
  std::vector<Slot> slots_;
  Tensor steps_;
};

}  // namespace fieldcast
