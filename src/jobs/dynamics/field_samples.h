#pragma once

#include "jobs/dynamics/code_table.h"

namespace fieldcast::dynamics {

/// What the field should give: `values` [B, n, V] at `unit` [1 or B, n, axes] for `codes` [B, d].
struct FieldSample {
  Tensor unit, codes, values;
};

/// Makes the field's training samples, with whatever more the data can teach it: shifted copies, values between the
/// sites, and frames made of modes. Samples are made on the workload's device, from indices there.
class FieldSamples {
 public:
  FieldSamples(const Workload& work, const Anomalies& anomalies, const Symmetry& symmetry, const CodeTable& table);

  /// Frames [B] at points [1 or B, n], as they are.
  [[nodiscard]] FieldSample plain(const Tensor& frames, const Tensor& points) const;
  /// On the host: frames and points as for `plain`, with the random choices of how to vary them.
  [[nodiscard]] Tensors draw(const Tensor& frames, const Tensor& points, const Random& random) const;
  [[nodiscard]] FieldSample varied(const Tensors& draws) const;

 private:
  void choose_points_between(const Workload& work);
  void add_modes(const FieldSample& sample, const Tensor& rows, const Tensors& draws) const;

  Anomalies anomalies_;
  Tensor codes_;    ///< [K, all frames, d]
  Tensor reach_;    ///< [d], on the host: the deviations of the modes that are added
  Tensor offsets_;  ///< [K, axes]
  Tensor unit_;     ///< [sites + points between them, axes]
  Kriging::Stencils
      between_;   ///< from the sites to those points; none with shifts, which fall between the sites anyway
  Tensor modes_;  ///< [sites + points between them, V, d], per unit of code
};

}  // namespace fieldcast::dynamics
