#pragma once

#include "jobs/dynamics/code_table.h"

namespace fieldcast::dynamics {

/// What the field should give: `values` [B, n, V] at `unit` [1 or B, n, axes] for `codes` [B, d].
struct FieldSample {
  Tensor unit, codes, values;
};

/// Makes the field's training samples, with whatever more the data can teach it: shifted copies, values between the
/// sites, and frames made of modes. It keeps references to its arguments.
class FieldSamples {
 public:
  FieldSamples(const Workload& work, const Anomalies& anomalies, const Symmetry& symmetry, const CodeTable& table);

  /// Frames [B] at points [1 or B, n], as they are.
  [[nodiscard]] FieldSample plain(const Tensor& frames, const Tensor& points) const;
  /// The same, varied.
  [[nodiscard]] FieldSample varied(const Tensor& frames, const Tensor& points, const Random& random) const;

 private:
  void add_modes(const FieldSample& sample, const Tensor& rows, int64_t count, const Random& random) const;

  const Anomalies& anomalies_;
  const CodeTable& table_;
  Tensor offsets_;  ///< [K, axes]
  Tensor unit_;     ///< [sites + points between them, axes]
  Kriging::Stencils
      between_;   ///< from the sites to those points; none with shifts, which fall between the sites anyway
  Tensor modes_;  ///< [sites + points between them, V, d], per unit of code
};

}  // namespace fieldcast::dynamics
