// Arrays as variables, and vectors and tensors as their components.
#pragma once

#include "base/tensors.h"
#include "fieldcast/runs.h"

namespace fieldcast {

Variable variable_of(const Array& array);

/// Of variables, arrays and the like.
template <typename Named>
std::vector<std::string> names_of(const std::vector<Named>& all) {
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const Named& one : all) names.push_back(one.name);
  return names;
}

/// Where each of `wanted` is in `own`. Throws `InputError` unless they are the same variables in the same units.
Tensor order_of(const std::vector<Variable>& wanted, const std::vector<Variable>& own, const std::string& wanted_source,
                const std::string& own_source);

/// Throws `InputError` if a variable of `source` names other units than the model's did.
void require_units(const Variable& given, const Variable& learned, const std::string& source);

/// An array for each entry along `axis`, such as U_x, U_y and U_z. Their attributes are `component_of` (U),
/// `component` (x) and `components` (3).
std::vector<Array> components_of(const Array& array, int64_t axis);

/// The inverse, along a new last axis, wherever all the components are there. U_x_std and its like give U_std.
std::vector<Array> with_components_joined(const std::vector<Array>& arrays);

/// `reading`, with each vector among its variables and targets replaced by its components.
Reading naming_components(Reading reading, const std::vector<Dataset>& datasets);

}  // namespace fieldcast
