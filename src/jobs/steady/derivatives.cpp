#include "base/check.h"
#include "base/gradients.h"
#include "base/one_thread.h"
#include "jobs/arguments.h"
#include "jobs/steady/parts.h"
#include "jobs/tuning.h"

namespace fieldcast {
namespace {

void take_shapes(Cases& cases, const Tensor& shape, const Signature& signature) {
  if (shape.dim() == 3 && shape.size(0) != cases.count())
    reject("the shape is for {} case(s), and {} has {}", shape.size(0), cases.source, cases.count());
  for (int64_t c = 0; c < cases.count(); ++c) {
    Case& one = cases.cases[c];
    one.domain = domain_at(signature.axes, shape.dim() == 3 ? shape[c] : shape, "the shape");
    if (!signature.inputs.empty() && one.values.defined() && one.values.size(0) != one.domain.points.size(0)) {
      reject("the shape has {} points, and the input fields of the case {} have {}", one.domain.points.size(0),
             one.name, one.values.size(0));
    }
  }
}

// Each of these has a search or an inner descent between the shape and the answer, which autograd does not see.
void require_slopes_by_shape(const SteadyParts& parts, const steady::Problem& problem, bool with_network) {
  if (parts.survey.reference.meshing == steady::Meshing::kFixed)
    reject("all the cases of the fit had one shape, so the model has no derivatives by the shape; detach it");
  if (with_network && parts.published)
    reject("the published network has no derivatives by the shape; detach it, or fit the default preset");
  if (!problem.placement.on_mesh) {
    reject("the case {} is not on the fit's mesh, so it has no derivatives by its shape; give it on that mesh",
           problem.specimen.name);
  }
}

}  // namespace

Settings SteadyModel::settings() const { return settings_in(parts_->summary, steady_options()); }

Signature SteadyModel::signature() const {
  const steady::Schema& schema = parts_->survey.schema;
  return {axes_of(schema.space), schema.targets.variables, schema.inputs.variables, schema.parameters.variables};
}

Tensor SteadyModel::mean(const Cases& given, const Arguments& arguments, Observer& observer) const {
  const OneThread recording_in_order;
  const SteadyParts& parts = *parts_;
  const steady::Schema& schema = parts.survey.schema;
  const Signature own = signature();
  if (given.count() == 0) reject("{} has no cases to predict", given.source);
  for (const Case& one : given.cases) require_constant({one.domain.points, one.values}, given.source);
  std::vector<Variable> varied;
  for (const int64_t p : to_vector<int64_t>(indices_where(schema.parameters.scaling.spread > 0)))
    varied.push_back(own.parameters[p]);
  Cases cases = given;
  cases.parameters = with_arguments(given.parameters, given.count(), arguments, varied);
  if (arguments.shape.defined()) take_shapes(cases, arguments.shape, own);
  cases = parts.on_own_points(std::move(cases));
  const Tensor unit = arguments.points.defined()
                          ? schema.to_unit(domain_at(own.axes, arguments.points, "the points"), "the points")
                          : Tensor();

  const bool with_network = count_true(parts.choice == +steady::kMarble) > 0;
  std::vector<Tensor> means;
  for (int64_t c = 0; c < cases.count(); ++c) {
    const steady::Problem problem = parts.survey.pose(schema.scaled(cases, c, false));
    if (needs_gradient({arguments.shape})) require_slopes_by_shape(parts, problem, with_network);
    if (const std::vector<std::string> oddities = parts.oddities(cases, c, problem); !oddities.empty())
      observer.note(steady::warning_about(cases.cases[c].name, oddities));
    means.push_back(
        parts.answer(problem, unit.defined() ? unit : problem.specimen.unit, with_network).of(parts.choice));
    if (means[c].size(0) != means[0].size(0))
      reject("the cases of {} differ in their point counts; give points, or one case at a time", cases.source);
  }
  return schema.targets.scaling.restored(at::stack(means));
}

}  // namespace fieldcast
