// Each fused operator against its plain form in float64, on every SIMD target that the machine has and on a GPU.
#include <ATen/Parallel.h>
#include <torch/csrc/autograd/autograd.h>
#include <torch/csrc/autograd/function.h>

#ifdef FIELDCAST_SIMD
#include <hwy/targets.h>
#endif

#include "base/random.h"
#include "ops/field_plain.h"
#include "ops/product.h"
#include "support.h"

namespace fieldcast::ops {
namespace {

// One set of kernels.
struct Target {
  std::string name, device;
  double rounding;   // of a product's factors
  int64_t simd = 0;  // Highway's
};

std::vector<Target> all_targets() {
  std::vector<Target> targets{{"Cuda", "cuda", 0x1p-19}};
#ifdef FIELDCAST_SIMD
  for (const int64_t simd : hwy::SupportedAndGeneratedTargets()) {
    targets.push_back({hwy::TargetName(simd), "cpu", 0x1p-23, simd});
  }
#endif
  return targets;
}

// 0 restores the machine's own.
void choose_simd([[maybe_unused]] int64_t simd) {
#ifdef FIELDCAST_SIMD
  hwy::SetSupportedTargetsForTest(simd);
#endif
}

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

  [[nodiscard]] Problem as(at::ScalarType type, c10::Device device = c10::kCPU) const {
    const auto real = [&](const Tensor& tensor) { return tensor.to(device, type); };
    const auto variable = [&](const Tensor& tensor) { return real(tensor.detach()).clone().requires_grad_(); };
    Problem copy = *this;
    for (Tensor& weight : copy.layers.weights) weight = variable(weight);
    for (Tensor& bias : copy.layers.biases) bias = variable(bias);
    copy.grids = variable(grids);
    copy.points = {real(points.inputs), points.nodes.to(device), real(points.shares)};
    copy.targets = {real(targets.values), real(targets.weights)};
    return copy;
  }

  [[nodiscard]] std::vector<Tensor> variables() const {
    std::vector<Tensor> all = layers.weights;
    all.insert(all.end(), layers.biases.begin(), layers.biases.end());
    all.push_back(grids);
    return all;
  }
};

class FusedField : public DeviceTest, public testing::WithParamInterface<std::tuple<Sizes, Target>> {
 protected:
  void SetUp() override {
    choose_simd(target().simd);
    at::set_num_threads(sizes().threads);
    use(target().device);
  }
  void TearDown() override {
    choose_simd(0);
    at::set_num_threads(threads_before_);
  }

  static const Sizes& sizes() { return std::get<0>(GetParam()); }
  static const Target& target() { return std::get<1>(GetParam()); }
  // A sine passes on its argument's rounding error, and each later layer magnifies that.
  static double tolerance() {
    return (target().rounding + 0x1p-23 * 10 * sizes().largest_shift) * 16 * static_cast<double>(sizes().layers);
  }

  // The value and the gradients under a random cotangent.
  template <class Operator>
  void expect_like_plain(const Problem& problem, const Operator& fused, const Operator& plain) const {
    const Problem single = problem.as(at::kFloat, device());
    const Problem exact = problem.as(at::kDouble);
    const Tensor actual = fused(single.layers, single.points, single.grids, single.targets);
    const Tensor expected = plain(exact.layers, exact.points, exact.grids, exact.targets);
    EXPECT_THAT(actual.grad_fn()->name(), testing::HasSubstr("CppNode")) << "the kernels did not run";
    EXPECT_LT(relative_error(actual, expected), tolerance());
    const Tensor cotangent = Random(1).normal(expected.sizes());
    const auto slopes = torch::autograd::grad({actual}, single.variables(), {cotangent.to(device())});
    const auto expected_slopes = torch::autograd::grad({expected}, exact.variables(), {cotangent.to(at::kDouble)});
    for (size_t i = 0; i < slopes.size(); ++i)
      EXPECT_LT(relative_error(slopes[i], expected_slopes[i]), 4 * tolerance()) << i;
  }

 private:
  int threads_before_ = at::get_num_threads();
};

TEST_P(FusedField, Decodes) {
  const at::NoGradGuard no_grad;
  const Problem p = Problem(sizes()).as(at::kFloat, device());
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

TEST_P(FusedField, RepeatsExactly) {
  const Problem p = Problem(sizes()).as(at::kFloat, device());
  const auto gradients = [&] {
    const Tensor slope = grid_gradient(p.layers, p.points, p.grids, p.targets);
    return torch::autograd::grad({squared_error(p.layers, p.points, p.grids, p.targets) + slope.square().sum()},
                                 p.variables());
  };
  const std::vector<Tensor> first = gradients();
  const std::vector<Tensor> second = gradients();
  for (size_t i = 0; i < first.size(); ++i) EXPECT_TRUE(first[i].equal(second[i])) << i;
}

TEST_P(FusedField, FormsNormalEquations) {
  const at::NoGradGuard no_grad;
  const Problem p = Problem(sizes()).as(at::kFloat, device());
  const Problem exact = p.as(at::kDouble);
  const GridSlope slope{Random(2).normal({sizes().layers, 5, sizes().nodes, sizes().width}),
                        Random(3).normal({sizes().layers * 5, 16})};
  const Tensor actual =
      normal_equations(p.layers, p.points, p.grids, p.targets, {slope.bases.to(device()), slope.map.to(device())});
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

std::string name_of(const testing::TestParamInfo<FusedField::ParamType>& info) {
  return std::get<0>(info.param).name + std::get<1>(info.param).name;
}

INSTANTIATE_TEST_SUITE_P(EveryTarget, FusedField,
                         testing::Combine(testing::ValuesIn(kSizes), testing::ValuesIn(all_targets())), name_of);

// More tiles than a GPU holds at once, so that its blocks take several, of several samples; and its largest sizes.
INSTANTIATE_TEST_SUITE_P(Large, FusedField,
                         testing::Combine(testing::Values(Sizes{"ManyTiles", 101, 777, 3, 64, 4, 1, 144, 4, true},
                                                          Sizes{"Widest", 2, 150, 2, 256, 2, 1, 32, 4},
                                                          Sizes{"MostInputsAndOutputs", 2, 150, 2, 64, 15, 16, 32, 4}),
                                          testing::Values(all_targets().front())),
                         name_of);

class FusedSine : public DeviceTest, public testing::WithParamInterface<Target> {
 protected:
  void SetUp() override {
    choose_simd(GetParam().simd);
    use(GetParam().device);
  }
  void TearDown() override { choose_simd(0); }

  // f = sin(shift), one sample for each argument.
  [[nodiscard]] Tensor sine(const Tensor& arguments) const {
    const Tensor one = at::ones({1, 1, 1}, device());
    const Tensor zero = at::zeros_like(one);
    return decode({{zero[0], one[0]}, {zero[0][0], zero[0][0]}, 1}, {zero, zero.to(at::kLong), one},
                  arguments.to(device()).view({1, -1, 1, 1}))
        .flatten()
        .cpu();
  }
};

TEST_P(FusedSine, IsAsAccurateAsItsArgumentAndAlwaysBounded) {
  const Tensor arguments = at::cat({at::linspace(-7, 7, 4001), at::logspace(1, 6, 999), -at::logspace(1, 6, 999)});
  const Tensor errors = (sine(arguments) - arguments.to(at::kDouble).sin()).abs();
  // A GPU's own sine is a bit less exact.
  EXPECT_LT(as_number((errors / (2 + arguments.abs())).max()), device().is_cpu() ? 0x1p-23 : 0x1p-22);
  EXPECT_LE(as_number(sine(at::logspace(6, 38, 500)).abs().max()), 1 + 1e-6);
  EXPECT_TRUE(std::isnan(as_number(sine(at::full({1}, NAN)))));
}

INSTANTIATE_TEST_SUITE_P(EveryTarget, FusedSine, testing::ValuesIn(all_targets()),
                         [](const auto& info) { return info.param.name; });

using CudaField = GpuTest;

TEST_F(CudaField, LocatesLikeThePlainForm) {
  // Sixty-fourths, in and around the box, have exact places on these grids.
  const Tensor unit = (Random(5).integers(2 * 200 * 3, 128).view({2, 200, 3}) - 32) / 64;
  for (const std::vector<Axis>& axes : {std::vector<Axis>{{5, false, 2}, {4, true, 3}, {2, true, 1}},
                                        std::vector<Axis>{{1, true, 1}, {1, false, 1}, {8, false, 1}}}) {
    const Points actual = locate(unit.to(device()), axes);
    const Points expected = plain::locate(unit.to(at::kDouble), axes);
    EXPECT_LT(relative_error(actual.inputs, expected.inputs), 1e-6);
    EXPECT_TRUE(actual.nodes.cpu().equal(expected.nodes));
    EXPECT_LT(relative_error(actual.shares, expected.shares), 1e-6);
  }
}

TEST_F(CudaField, LeavesOtherSizesToThePlainForm) {
  for (const Sizes& sizes : {Sizes{"Wide", 2, 20, 2, 257, 2, 1, 4, 4}, Sizes{"Fine", 2, 20, 2, 32, 2, 1, 5000, 4}}) {
    const Problem p = Problem(sizes).as(at::kFloat, device());
    const Problem exact = p.as(at::kDouble);
    const Tensor loss = squared_error(p.layers, p.points, p.grids, p.targets);
    EXPECT_THAT(loss.grad_fn()->name(), testing::HasSubstr("Sum")) << sizes.name;
    EXPECT_LT(relative_error(loss, plain::squared_error(exact.layers, exact.points, exact.grids, exact.targets)), 1e-5);
  }
}

TEST_F(CudaField, GivesNaNForANodeOutsideTheGrid) {
  const at::NoGradGuard no_grad;
  const Problem p = Problem(kSizes[2]).as(at::kFloat, device());
  p.points.nodes[0][3][1].fill_(27);
  const Tensor spoilt = decode(p.layers, p.points, p.grids).isnan().any(2).any(0);
  EXPECT_THAT(to_vector<int64_t>(indices_where(spoilt)), testing::ElementsAre(3));
}

TEST_F(CudaField, LongProductsMatchBatchedOnesToSecondOrder) {
  const auto results = [](const auto& product, c10::Device device) {
    const Tensor mixes = Random(1).normal({3, 5, 4}).to(device, at::kDouble).requires_grad_();
    const Tensor bases = Random(2).normal({3, 4, 2000}).to(device, at::kDouble).requires_grad_();
    const Tensor back = product(bases, product(mixes, bases).sin().mT());
    const Tensor slope = torch::autograd::grad({back.square().sum()}, {mixes}, {}, true, true)[0];
    return std::array{back, slope, torch::autograd::grad({slope.square().sum()}, {bases})[0]};
  };
  const auto actual = results(long_product, device());
  const auto expected = results([](const Tensor& left, const Tensor& right) { return left.bmm(right); }, c10::kCPU);
  for (size_t i = 0; i < actual.size(); ++i) EXPECT_LT(relative_error(actual[i], expected[i]), 1e-10) << i;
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
