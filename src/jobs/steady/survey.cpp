#include "jobs/steady/survey.h"

#include <algorithm>

#include "base/check.h"
#include "base/parallel.h"

namespace fieldcast::steady {
namespace {

constexpr int64_t kMostShapeModes = 32;
constexpr int64_t kMostInputModes = 128;
constexpr double kLeastVariance = 1e-6;
constexpr int64_t kValuesPerBlock = 1 << 22;
// A new case may exceed the fit's strangest by these factors. The distance from the span is the less certain of the
// two, since the span was fitted to most of those cases.
constexpr double kDeviationMargin = 1.15;
constexpr double kSpanMargin = 3;
constexpr double kGapMargin = 1.3;
constexpr int64_t kCasesForGaps = 32;

}  // namespace

Modes Modes::fit(const std::vector<Tensor>& fields, int64_t most, double least, const Random& random) {
  const int64_t count = std::ssize(fields);
  const int64_t size = fields[0].numel();
  Tensor sum = at::zeros_like(fields[0], at::kDouble);
  for (const Tensor& field : fields) sum += field;
  Modes modes{(sum / count).to(at::kFloat), {at::empty({size, 0}, at::kFloat), at::empty({0}, at::kFloat)}};
  if (size == 0) return modes;
  const int64_t each = std::max<int64_t>(1, kValuesPerBlock / size);
  const auto block = [&](int64_t b) {
    return at::stack(at::TensorList(fields).slice(b * each, std::min(each, count - b * each)))
        .sub_(modes.mean)
        .flatten(1);
  };
  const Components all = Components::fit((count + each - 1) / each, block, most, random);
  const double first = as_number(all.variances[0]);
  modes.basis = all.leading(count_true(all.variances > std::max(least * first, 2e-12)));
  modes.gain = 1 / std::sqrt(first);
  return modes;
}

Tensor Modes::encode(const Tensor& fields) const {
  return at::mm((fields - mean).flatten(1), basis.modes) *
         (gain / static_cast<double>(std::max<int64_t>(mean.numel(), 1)));
}

Tensor Modes::decode(const Tensor& codes) const {
  return at::mm(codes.to(at::kFloat) / gain, basis.modes.t()).view({codes.size(0), mean.size(0), mean.size(1)}) + mean;
}

double Modes::left_by(int64_t count) const {
  if (rank() == 0) return 0;
  return (basis.rest + as_number(basis.variances.slice(0, count).sum())) /
         (basis.rest + as_number(basis.variances.sum()));
}

Tensor Modes::strangeness(const Tensor& field) const {
  const Tensor code = encode(field.unsqueeze(0));
  const Tensor deviations = code[0] / gain / basis.variances.sqrt();
  // The weak modes of a curved family of shapes have long tails, so they count for less.
  const Tensor trust = (basis.variances * gain * gain * 100).clamp_max(1);
  return at::stack(
      {(deviations.square() * trust).sum().sqrt(), (decode(code)[0] - field).square().mean().nan_to_num(0).sqrt()});
}

Tensor Survey::channels_of(const Tensor& fields) const {
  return schema.inputs_gap ? at::cat({fields.nan_to_num(0), fields.isnan().to(at::kFloat)}, 1) : fields;
}

Tensor Survey::code_of(const Problem& problem) const {
  if (!strangest.defined()) return {};
  return at::cat({shapes.encode(problem.placement.shape.unsqueeze(0))[0], inputs.encode(problem.inputs.unsqueeze(0))[0],
                  problem.specimen.parameters});
}

Problem Survey::pose(Specimen specimen, bool of_the_fit) const {
  const Placement placement = reference.place(schema.space.places(specimen.unit), of_the_fit);
  const Tensor at_sites = channels_of(placement.to_sites.apply(specimen.inputs));
  Problem problem{std::move(specimen), placement, at_sites};
  problem.code = code_of(problem);
  return problem;
}

void Survey::fit_codes(std::vector<Problem>& problems, const Tensor& training, const Random& random) {
  if (!strangest.defined()) {
    shapes = Modes::fit(collected(problems, training, [](const Problem& one) { return one.placement.shape; }),
                        kMostShapeModes, kLeastVariance, random["shapes"]);
    inputs = Modes::fit(collected(problems, training, [](const Problem& one) { return one.inputs; }), kMostInputModes,
                        kLeastVariance, random["inputs"]);
    strangest = at::zeros({2, 2}, at::kFloat);
  }
  if (reference.meshing == Meshing::kFree) {
    const std::vector<int64_t> some = to_vector<int64_t>(thinned(training, kCasesForGaps));
    widest_gap = std::max(widest_gap, std::ranges::max(made_in_parallel<double>(std::ssize(some), [&](int64_t c) {
                            const Problem& one = problems[some[c]];
                            return reference.widest_gap(schema.space.places(one.specimen.unit), one.placement);
                          })));
  }
  for (Problem& problem : problems) {
    problem.code = code_of(problem);
    if (problem.mirrored) continue;
    strangest =
        strangest.maximum(at::stack({shapes.strangeness(problem.placement.shape), inputs.strangeness(problem.inputs)}));
  }
}

std::vector<std::string> Survey::oddities(const Problem& problem) const {
  const auto is_odd = [&](const Modes& modes, const Tensor& field, const Tensor& largest) {
    const std::vector<double> own = to_vector<double>(modes.strangeness(field));
    const double rounding = 0.01 / (modes.rank() > 0 ? modes.gain : 1);
    return own[0] > kDeviationMargin * as_number(largest[0]) || own[1] > kSpanMargin * as_number(largest[1]) + rounding;
  };
  std::vector<std::string> found;
  const Tensor& unit = problem.specimen.unit;
  const double size = as_number((unit.amax(0) - unit.amin(0)).max());
  const bool has_own_mesh = !problem.placement.on_mesh || reference.meshing == Meshing::kFree;
  if (size > 10 || size < 0.1) {
    found.push_back(fmt::format("it is {:.3g} times the size of the fit's cases, so check the unit of length", size));
  } else if (schema.space.count_outside(unit) > 0 || is_odd(shapes, problem.placement.shape, strangest[0]) ||
             !problem.placement.fits ||
             (has_own_mesh &&
              reference.widest_gap(schema.space.places(unit), problem.placement) > kGapMargin * widest_gap)) {
    found.emplace_back("its shape is unlike any in the fit");
  }
  if (is_odd(inputs, problem.inputs, strangest[1])) found.emplace_back("its input fields are unlike any in the fit");
  return found;
}

std::vector<Tensor> collected(const std::vector<Problem>& problems, const Tensor& chosen,
                              const std::function<Tensor(const Problem&)>& get) {
  std::vector<Tensor> all;
  for (const int64_t c : to_vector<int64_t>(chosen)) all.push_back(get(problems[c]));
  return all;
}

}  // namespace fieldcast::steady
