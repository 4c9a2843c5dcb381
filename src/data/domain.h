#pragma once

#include <set>

#include "base/tensors.h"
#include "fieldcast/runs.h"

namespace fieldcast {

/// The places of a data set, from the coordinates that do not vary along `other_dimensions`.
Domain find_domain(const Dataset& dataset, const std::vector<std::string>& other_dimensions,
                   const std::map<std::string, double>& periods, Observer& observer);

/// The same, leaving out the points whose coordinates are all NaN.
Domain find_padded_domain(const Dataset& dataset, const std::vector<std::string>& other_dimensions,
                          const std::map<std::string, double>& periods, Observer& observer);

/// The names of coordinates, bounds and other arrays that describe the fields.
std::set<std::string> descriptive_arrays(const Dataset& dataset, const Domain& domain);

/// Whether an array varies along all of `dimensions`; a note says so if not. Throws `InputError` if it has others.
bool is_field_over(const Array& array, const std::vector<Dimension>& dimensions, const Dataset& dataset,
                   Observer& observer);

/// An array's values with its axes in the order of `dimensions`, repeated along those it lacks.
/// Any other axis of the array must have length 1.
Tensor arranged(const Array& array, const std::vector<Dimension>& dimensions);

/// The coordinate arrays that describe a domain: the inverse of `find_domain`.
std::vector<Array> coordinate_arrays(const Domain& domain);

}  // namespace fieldcast
