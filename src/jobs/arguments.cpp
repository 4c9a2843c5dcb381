#include "jobs/arguments.h"

#include "base/check.h"
#include "base/gradients.h"
#include "data/sheets.h"
#include "data/variables.h"

namespace fieldcast {
namespace {

Tensor finite_doubles(const Tensor& values, const std::string& what) {
  Tensor doubles = values.to(at::kCPU, at::kDouble);
  if (const int64_t bad = count_true(~doubles.isfinite()); bad > 0)
    reject("{} must be finite, and {} value(s) are not", what, bad);
  return doubles;
}

}  // namespace

std::vector<Axis> axes_of(const Space& space) {
  std::vector<Axis> axes;
  axes.reserve(space.axes.size());
  for (const SpaceAxis& axis : space.axes)
    axes.push_back({axis.name, axis.role, axis.units, axis.periodic ? axis.extent : 0});
  return axes;
}

Domain domain_at(const std::vector<Axis>& axes, const Tensor& points, const std::string& what) {
  if (points.dim() != 2 || points.size(0) == 0 || points.size(1) != std::ssize(axes)) {
    reject("{} must have a row for each point and the {} column(s) {}, not the shape [{}]", what, axes.size(),
           fmt::join(names_of(axes), ", "), fmt::join(points.sizes(), ", "));
  }
  return {axes, finite_doubles(points, what), {{"point", points.size(0)}}};
}

std::shared_ptr<const FrameSource> frames_holding(const Tensor& values) {
  Sheets sheets;
  std::vector<Tensor> numbers;
  for (const Tensor& field : values.unbind(3)) numbers.push_back(sheets.add(field, "the frames"));
  return frames_of(std::move(sheets), at::stack(numbers, 2));
}

Parameters with_arguments(const Parameters& own, int64_t rows, const Arguments& arguments,
                          const std::vector<Variable>& known) {
  if (arguments.parameters.empty()) return own;
  Parameters joined;
  std::vector<Tensor> columns;
  for (const auto& [name, values] : arguments.parameters) {
    const auto found = std::ranges::find(known, name, &Variable::name);
    if (found == known.end()) {
      reject("the model does not respond to {}; it responds to {}", name,
             known.empty() ? "no parameter" : fmt::to_string(fmt::join(names_of(known), ", ")));
    }
    if (!values.defined() || (values.numel() != 1 && (values.dim() != 1 || values.numel() != rows)))
      reject("{} must be one number or a list of {}, not the shape [{}]", name, rows, fmt::join(values.sizes(), ", "));
    joined.variables.push_back(*found);
    columns.push_back(finite_doubles(values, name).flatten().expand({rows}));
  }
  for (int64_t p = 0; p < std::ssize(own.variables); ++p) {
    if (arguments.parameters.contains(own.variables[p].name)) continue;
    joined.variables.push_back(own.variables[p]);
    columns.push_back(own.values.select(1, p));
  }
  joined.values = at::stack(columns, 1);
  return joined;
}

void require_constant(at::TensorList given, const std::string& source) {
  if (needs_gradient(given))
    reject("{} requires a gradient, but derivatives are only by points, parameters and shapes; detach it", source);
}

}  // namespace fieldcast
