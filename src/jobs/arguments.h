// Plain tensors, checked and put into the forms that the jobs take. They stay on autograd's graph.
#pragma once

#include "data/space.h"
#include "fieldcast/signature.h"

namespace fieldcast {

std::vector<Axis> axes_of(const Space& space);

/// A list of places. Throws `InputError`, which calls them `what`, unless they are finite and [N, axes] with N > 0.
Domain domain_at(const std::vector<Axis>& axes, const Tensor& points, const std::string& what);

/// A source of `values` [runs, T, N, variables].
std::shared_ptr<const FrameSource> frames_holding(const Tensor& values);

/// `own`, which has `rows` rows, with the columns of `arguments` in place of its own. Throws `InputError` for a name
/// that is not among the `known`.
Parameters with_arguments(const Parameters& own, int64_t rows, const Arguments& arguments,
                          const std::vector<Variable>& known);

/// Throws `InputError` if any of these is on autograd's graph, since its derivatives would be incomplete.
void require_constant(at::TensorList given, const std::string& source);

}  // namespace fieldcast
