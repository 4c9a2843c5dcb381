// A small U-Net from input fields on a grid to the field's shifts on the same grid. A code of a few modes cannot hold
// a rough input, such as a permeability, and convolutions learn its local effects from every part of every case.
#pragma once

#include "marble/field.h"

namespace fieldcast::marble {

/// The matrix [N, nodes] that interpolates from a grid over the unit box to points [N, axes].
Tensor interpolation(const std::vector<FieldAxis>& axes, const Tensor& unit);

class Lattice {
 public:
  Lattice(const std::vector<FieldAxis>& axes, int64_t channels, int64_t width, const FieldShape& field,
          const Random& random);
  Lattice(std::vector<FieldAxis> axes, Tensors weights, const FieldShape& field);

  [[nodiscard]] const std::vector<FieldAxis>& axes() const { return levels_[0].axes; }
  [[nodiscard]] const Tensors& weights() const { return weights_; }

  /// [G, channels]: at each node, the mean of the values [N, channels] at the points [N, axes] around it.
  [[nodiscard]] Tensor gathered(const Tensor& unit, const Tensor& values) const;
  /// The shifts [S, B, G, C] for gathered values [B, G, channels], added to the field's own coarser `grids`.
  [[nodiscard]] Tensor shifts(const Tensor& values, const Tensor& grids) const;

 private:
  struct Level {
    std::vector<FieldAxis> axes;
    Tensor up, down;  ///< from and to the next coarser
  };

  [[nodiscard]] Tensor convolved(const std::string& name, const Tensor& hidden, size_t level) const;
  [[nodiscard]] Tensor refined(Tensor hidden, size_t level) const;

  Tensors weights_;
  std::vector<Level> levels_;
  Tensor positions_;   ///< [G, axes], about 0
  Tensor from_field_;  ///< [G, the field's nodes]
  double gain_;
};

}  // namespace fieldcast::marble
