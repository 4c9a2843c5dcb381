// Each fused operator against its plain form in float64, on every SIMD target that the machine has.
#include <ATen/Parallel.h>
#include <hwy/targets.h>
#include <torch/csrc/autograd/autograd.h>

#include "base/random.h"
#include "ops/field_plain.h"
#include "support.h"

namespace fieldcast::ops {
namespace {

struct Sizes {
  const char* name;
  int64_t samples, points, layers, width, inputs, outputs, nodes, corners;
  bool own_points = false;
  double largest_shift = 0.1;
  int threads = 2;
};

struct Problem {
  Layers layers;
  Points points;
  Tensor grids;
  Targets targets;

  explicit Problem(const Sizes& s) {
    const Random random(7);
    layers.omega = 10;
    for (int64_t l = 0; l <= s.layers; ++l) {
      const int64_t in = l == 0 ? s.inputs : s.width;
      const int64_t out = l == s.layers ? s.outputs : s.width;
      layers.weights.push_back(random["W"][l].uniform({out, in}, std::sqrt(6. / static_cast<double>(in)) / 10));
      layers.biases.push_back(random["b"][l].uniform({out}, 0.1));
    }
    const int64_t sets = s.own_points ? s.samples : 1;
    // Few distinct cells, so that some neighbouring points share theirs and some do not.
    const Tensor cells = random["cells"].integers(sets * s.points, 5).view({sets, s.points, 1});
    points = {random["x"].uniform({sets, s.points, s.inputs}, 1),
              (cells * 3 + at::arange(s.corners)).remainder(s.nodes),
              random["shares"].uniform({sets, s.points, s.corners}, 1).softmax(2)};
    grids = random["grids"].uniform({s.layers, s.samples, s.nodes, s.width}, s.largest_shift);
    targets = {random["values"].uniform({s.samples, s.points, s.outputs}, 1),
               (random["weights"].uniform({s.samples, s.points, s.outputs}, 1) + 0.6).clamp_min(0)};
  }

  [[nodiscard]] Problem as(at::ScalarType type) const {
    const auto variable = [&](const Tensor& tensor) { return tensor.detach().to(type).clone().requires_grad_(); };
    Problem copy = *this;
    for (Tensor& weight : copy.layers.weights) weight = variable(weight);
    for (Tensor& bias : copy.layers.biases) bias = variable(bias);
    copy.grids = variable(grids);
    copy.points = {points.inputs.to(type), points.nodes, points.shares.to(type)};
    copy.targets = {targets.values.to(type), targets.weights.to(type)};
    return copy;
  }

  [[nodiscard]] std::vector<Tensor> variables() const {
    std::vector<Tensor> all = layers.weights;
    all.insert(all.end(), layers.biases.begin(), layers.biases.end());
    all.push_back(grids);
    return all;
  }
};

class FusedField : public testing::TestWithParam<std::tuple<Sizes, int64_t>> {
 protected:
  void SetUp() override {
    hwy::SetSupportedTargetsForTest(std::get<1>(GetParam()));
    at::set_num_threads(sizes().threads);
  }
  void TearDown() override {
    hwy::SetSupportedTargetsForTest(0);
    at::set_num_threads(threads_before_);
  }

  static const Sizes& sizes() { return std::get<0>(GetParam()); }
  // A sine passes on its argument's rounding error, and each later layer magnifies that.
  static double tolerance() {
    return 0x1p-23 * (1 + 10 * sizes().largest_shift) * 16 * static_cast<double>(sizes().layers);
  }

  // The value and the gradients under a random cotangent.
  template <class Operator>
  static void expect_like_plain(const Problem& problem, const Operator& fused, const Operator& plain) {
    const Problem single = problem.as(at::kFloat);
    const Problem exact = problem.as(at::kDouble);
    const Tensor actual = fused(single.layers, single.points, single.grids, single.targets);
    const Tensor expected = plain(exact.layers, exact.points, exact.grids, exact.targets);
    EXPECT_THAT(actual.grad_fn()->name(), testing::HasSubstr("CppNode")) << "the kernels did not run";
    EXPECT_LT(relative_error(actual, expected), tolerance());
    const Tensor cotangent = Random(1).normal(expected.sizes());
    const auto slopes = torch::autograd::grad({actual}, single.variables(), {cotangent});
    const auto expected_slopes = torch::autograd::grad({expected}, exact.variables(), {cotangent.to(at::kDouble)});
    for (size_t i = 0; i < slopes.size(); ++i)
      EXPECT_LT(relative_error(slopes[i], expected_slopes[i]), 4 * tolerance()) << i;
  }

 private:
  int threads_before_ = at::get_num_threads();
};

TEST_P(FusedField, Decodes) {
  const Problem p(sizes());
  const Problem exact = p.as(at::kDouble);
  EXPECT_LT(relative_error(decode(p.layers, p.points, p.grids), plain::decode(exact.layers, exact.points, exact.grids)),
            tolerance());
}

TEST_P(FusedField, TakesFirstOrderStep) { expect_like_plain(Problem(sizes()), squared_error, plain::squared_error); }

TEST_P(FusedField, DifferentiatesItsGradient) {
  expect_like_plain(Problem(sizes()), grid_gradient, plain::grid_gradient);
}

TEST_P(FusedField, DifferentiatesItsGradientFromSharedGrids) {
  Problem p(sizes());
  p.grids = p.grids.narrow(1, 0, 1);
  expect_like_plain(p, grid_gradient, plain::grid_gradient);
}

TEST_P(FusedField, FormsNormalEquations) {
  const Problem p(sizes());
  const Problem exact = p.as(at::kDouble);
  const GridSlope slope{Random(2).normal({sizes().layers, 5, sizes().nodes, sizes().width}),
                        Random(3).normal({sizes().layers * 5, 16})};
  const Tensor actual = normal_equations(p.layers, p.points, p.grids, p.targets, slope);
  const Tensor expected = plain::normal_equations(exact.layers, exact.points, exact.grids, exact.targets,
                                                  {slope.bases.to(at::kDouble), slope.map.to(at::kDouble)});
  EXPECT_LT(relative_error(actual, expected), tolerance());
  EXPECT_LT(relative_error(actual.select(1, 16), expected.select(1, 16)), 4 * tolerance());
}

constexpr std::array kSizes{Sizes{"Published", 2, 96, 3, 128, 2, 1, 64, 4},
                            Sizes{"OfOne", 1, 1, 1, 1, 1, 1, 1, 1},
                            Sizes{"Ragged", 3, 103, 2, 37, 3, 3, 27, 8},
                            Sizes{"OwnPoints", 5, 49, 4, 17, 1, 2, 7, 2, true},
                            Sizes{"OneSampleOnThreeThreads", 1, 333, 2, 20, 4, 1, 9, 4, false, 0.1, 3},
                            Sizes{"OneThread", 3, 56, 3, 48, 2, 7, 1, 1, false, 0.1, 1},
                            Sizes{"LargeArguments", 2, 61, 2, 33, 2, 1, 6, 2, false, 100}};

INSTANTIATE_TEST_SUITE_P(EveryTarget, FusedField,
                         testing::Combine(testing::ValuesIn(kSizes),
                                          testing::ValuesIn(hwy::SupportedAndGeneratedTargets())),
                         [](const auto& info) {
                           return std::string(std::get<0>(info.param).name) + hwy::TargetName(std::get<1>(info.param));
                         });

// f = sin(shift), one sample for each argument.
Tensor fused_sine(const Tensor& arguments) {
  const Layers layers{{at::zeros({1, 1}), at::ones({1, 1})}, {at::zeros({1}), at::zeros({1})}, 1};
  return decode(layers, {at::zeros({1, 1, 1}), at::zeros({1, 1, 1}, at::kLong), at::ones({1, 1, 1})},
                arguments.view({1, -1, 1, 1}))
      .flatten();
}

TEST(FusedSine, IsAsAccurateAsItsArgumentAndAlwaysBounded) {
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    const Tensor arguments = at::cat({at::linspace(-7, 7, 4001), at::logspace(1, 6, 999), -at::logspace(1, 6, 999)});
    const Tensor errors = (fused_sine(arguments) - arguments.to(at::kDouble).sin()).abs();
    EXPECT_LT(as_number((errors / (2 + arguments.abs())).max()), 0x1p-23) << hwy::TargetName(target);
    EXPECT_LE(as_number(fused_sine(at::logspace(6, 38, 500)).abs().max()), 1 + 1e-6) << hwy::TargetName(target);
    EXPECT_TRUE(std::isnan(as_number(fused_sine(at::full({1}, NAN)))));
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(PlainField, GridGradientAndNormalEquationsAgreeWithAutograd) {
  const Problem p = Problem(kSizes[2]).as(at::kDouble);
  const Tensor loss = plain::squared_error(p.layers, p.points, p.grids, p.targets);
  EXPECT_LT(relative_error(plain::grid_gradient(p.layers, p.points, p.grids, p.targets),
                           torch::autograd::grad({loss}, {p.grids})[0]),
            1e-12);

  // The normal matrix's quadratic form is the weighted square of the outputs' derivative.
  const GridSlope slope{Random(2).normal({2, 5, 27, 37}).to(at::kDouble), Random(3).normal({10, 4}).to(at::kDouble)};
  const Tensor move = Random(4).normal({4}).to(at::kDouble);
  const Tensor shift =
      1e-7 * at::einsum("sm,smgc->sgc", {at::mv(slope.map, move).view({2, 5}), slope.bases}).unsqueeze(1);
  const Tensor change =
      (plain::decode(p.layers, p.points, p.grids + shift) - plain::decode(p.layers, p.points, p.grids - shift)) / 2e-7;
  const Tensor linearised = plain::decode(p.layers, p.points, p.grids) + change - p.targets.values;
  const Tensor extended = at::cat({move, at::ones({1}, at::kDouble)});
  EXPECT_LT(relative_error(
                at::matmul(at::matmul(plain::normal_equations(p.layers, p.points, p.grids, p.targets, slope), extended),
                           extended),
                (linearised.square() * p.targets.weights).sum({1, 2})),
            1e-7);
}

TEST(FieldOperators, GiveHigherDerivativesThroughThePlainForm) {
  const auto second_derivatives = [](const Problem& p) {
    const Tensor slope = torch::autograd::grad({squared_error(p.layers, p.points, p.grids, p.targets)},
                                               {p.layers.weights[0]}, {}, true, true)[0];
    return torch::autograd::grad({slope.square().sum()}, {p.grids})[0];
  };
  const Problem p(kSizes[2]);
  EXPECT_LT(relative_error(second_derivatives(p.as(at::kFloat)), second_derivatives(p.as(at::kDouble))), 1e-4);
}

TEST(FieldOperators, RefuseWrongShapesAndNodes) {
  Problem p(kSizes[2]);
  EXPECT_THROW(decode(p.layers, p.points, p.grids.slice(3, 1)), c10::Error);
  EXPECT_THROW(squared_error(p.layers, p.points, p.grids, {p.targets.values.slice(1, 1), p.targets.weights}),
               c10::Error);
  p.points.nodes = p.points.nodes + 27;
  EXPECT_THROW(decode(p.layers, p.points, p.grids), c10::Error);
}

}  // namespace
}  // namespace fieldcast::ops
