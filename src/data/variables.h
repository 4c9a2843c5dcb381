// Arrays as variables, and vectors and tensors as their components.
#pragma once

#include "fieldcast/runs.h"

namespace fieldcast {

Variable variable_of(const Array& array);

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
