// The definitions of field.h's operators: their fallback, test oracle and source of higher derivatives.
#pragma once

#include "ops/field.h"

namespace fieldcast::ops::plain {

Points locate(const Tensor& unit, const std::vector<Axis>& axes);
Tensor decode(const Layers& layers, const Points& points, const Tensor& grids);
Tensor squared_error(const Layers& layers, const Points& points, const Tensor& grids, const Targets& targets);
Tensor grid_gradient(const Layers& layers, const Points& points, const Tensor& grids, const Targets& targets);
Tensor normal_equations(const Layers& layers, const Points& points, const Tensor& grids, const Targets& targets,
                        const GridSlope& slope);

}  // namespace fieldcast::ops::plain
