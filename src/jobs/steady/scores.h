#pragma once

#include "jobs/steady/parts.h"

namespace fieldcast::steady {

/// One case's errors in the user's units, [3, methods, targets] float64: the relative L2 error, the same with points
/// weighted by their sizes (NaN if unknown), and the mean squared error.
Tensor errors_of(const Schema& schema, const Specimen& specimen, const Tensor& by_method);

/// The method with the least mean of errors [cases, 3, methods, targets], for each target.
Tensor best_methods(const Tensor& errors);

/// The means of those errors by target and method, and the method that answers.
Json report(const SteadyParts& parts, const Tensor& errors);

}  // namespace fieldcast::steady
