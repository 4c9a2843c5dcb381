#pragma once

#include "fieldcast/runs.h"

namespace fieldcast {

/// One steady problem: a shape, and the fields on it.
struct Case {
  std::string name;   ///< its file's name without the extension, or else its run's label
  Domain domain;      ///< its points, all finite; cases on one set of points share the tensor
  at::Tensor values;  ///< [N, fields], float32 or float64. NaN is missing.
};

/// Cases with the same axes, fields and parameters. Their point counts and orders may differ.
struct Cases {
  std::string source;
  std::vector<Variable> fields;  ///< none for bare shapes
  Parameters parameters;
  std::vector<Case> cases;

  [[nodiscard]] int64_t count() const { return std::ssize(cases); }
};

/// Finds the shapes, fields and parameters in data sets and joins them. Throws `InputError` rather than guess.
Cases to_cases(std::vector<Dataset> datasets, const Reading& reading, Observer& observer);

/// Whether data sets can only be cases: they have no times, and are meshes or give each run its own points.
bool holds_cases(const std::vector<Dataset>& datasets, const Reading& reading);

/// The inverse of `to_cases`: fields over (run, ...) and parameters over (run). Shorter cases are padded with NaN.
Dataset to_dataset(const Cases& cases);

/// What was understood: cases, point counts, axes, fields and parameters.
Json describe(const Cases& cases);

}  // namespace fieldcast
