// OmniField's building blocks. Weights are stacked along a first axis of G groups: one per variable, or a single one
// that all share. Matrices are [G, in, out], and activations [G, B, rows, width].
#pragma once

#include "base/random.h"

namespace fieldcast::omnifield {

struct Heads {
  int64_t count = 1, width = 1;

  [[nodiscard]] int64_t total() const { return count * width; }
};

/// Draws initial weights into a table.
struct Initialiser {
  Tensors& weights;
  int64_t groups;
  Random random;

  /// Uniform in ±1/√in. An empty `bias` gives none.
  void linear(const std::string& matrix, const std::string& bias, int64_t in, int64_t out) const;
  void norm(const std::string& name, int64_t width) const;
  /// A `context` width of 0 gives self-attention, with one norm.
  void attention(const std::string& prefix, int64_t width, Heads heads, int64_t context) const;
  void feed_forward(const std::string& prefix, int64_t width) const;
};

/// x · matrix + bias, if there is a bias.
Tensor affine(const Tensor& x, const Tensor& matrix, const Tensor& bias = {});
/// The layer norm with `name`_g and `name`_b.
Tensor normed(const Tensor& x, const Tensors& weights, const std::string& name);
/// [G, B, rows, H e] as [G B, H, rows, e].
Tensor by_head(const Tensor& x, int64_t heads);
/// Attention of each head, joined as [G, B, rows, H e]. `present` is [G B, keys], or undefined for all.
Tensor attend(const Tensor& queries, const Tensor& keys, const Tensor& values, const Tensor& present, double scale,
              int64_t groups);
/// a · GELU(g) for the halves (a, g) of the feed-forward's first linear layer.
Tensor gated(const Tensor& x, const Tensors& weights);

/// h += Self(h); h += FF(h), with the weights under `self.` and `ff.`.
class Block {
 public:
  /// `rows` is how many rows of one group will pass through it in all.
  Block(const Tensors& weights, Heads heads, int64_t rows);

  Tensor operator()(const Tensor& h, const Tensor& present = {}) const;

 private:
  Tensors self_, feed_;
  Heads heads_;
  Tensor to_queries_, from_values_;  ///< Wq Wkᵀ and Wv Wo of each head, where that is less work
};

}  // namespace fieldcast::omnifield
