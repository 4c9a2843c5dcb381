#include <torch/csrc/autograd/autograd.h>

#include "golden.h"
#include "marble/encoders.h"
#include "marble/latent_ode.h"
#include "support.h"

namespace fieldcast::marble {
namespace {

// float64 takes the plain forms, and float32 the kernels.
class Golden : public testing::TestWithParam<at::ScalarType> {
 protected:
  static double tolerance() { return GetParam() == at::kDouble ? 1e-11 : 5e-5; }

  static void expect_field_matches(const std::string& name, Modulation modulation) {
    const Tensors g = golden(name, GetParam());
    Tensors weights;
    for (const auto& [key, slope] : under(g, "grad_")) {
      weights[key] = (key == "Phi" ? g.at(key).flatten(2) : g.at(key)).clone().requires_grad_();
    }
    const Field field({modulation, {{5}, {3}}, g.at("f").size(2), 3, 16, 4, 6, as_number(g.at("omega"))}, weights);
    const ops::Points points = field.locate(g.at("x"));
    {
      const at::NoGradGuard no_grad;
      EXPECT_LT(relative_error(field.decode(points, g.at("z")), g.at("f")), tolerance());
      EXPECT_LT(relative_error(field.decode(field.locate(g.at("x_outside")), g.at("z")), g.at("f_outside")),
                tolerance());
      const Tensor codes =
          encode_by_descent(field, points, averaged_by_sample(targets_of(g.at("target"))), weights["alpha"], 3);
      EXPECT_LT(relative_error(codes, g.at("z_3")), tolerance());
    }
    const Tensor loss = meta_loss(field, points, g.at("target"), weights["alpha"], 3) / 3;
    EXPECT_LT(relative_error(loss, g.at("loss")), tolerance());
    loss.backward();
    ASSERT_EQ(weights.size(), modulation == Modulation::kGridMix ? 12 : 11);
    for (const auto& [key, weight] : weights) {
      EXPECT_LT(relative_error(weight.grad().flatten(), g.at("grad_" + key).flatten()), tolerance()) << key;
    }
  }
};

TEST_P(Golden, GridMix) { expect_field_matches("marble_gridmix", Modulation::kGridMix); }
TEST_P(Golden, Global) { expect_field_matches("marble_global", Modulation::kGlobal); }

TEST_P(Golden, LatentOde) {
  const Tensors g = golden("marble_ode", GetParam());
  const LatentOde ode({.code_size = 6, .width = 16}, g);
  EXPECT_LT(relative_error(ode.velocity(g.at("z_0")), g.at("g")), tolerance());
  Tensor state = g.at("z_0");
  for (const Tensor& expected : g.at("z").unbind()) {
    state = ode.advance(state.unsqueeze(1), 1);
    EXPECT_LT(relative_error(state, expected), tolerance());
  }
}

INSTANTIATE_TEST_SUITE_P(Precisions, Golden, testing::Values(at::kDouble, at::kFloat));

int64_t parameter_count(Modulation modulation, int64_t width, int64_t code_size) {
  const Field field({.modulation = modulation, .axes = {{}, {}}, .width = width, .code_size = code_size}, Random(0));
  int64_t count = 0;
  for (const auto& [name, weight] : field.weights()) count += weight.numel();
  return count;
}

TEST(Field, HasThePublishedParameterCounts) {
  EXPECT_EQ(parameter_count(Modulation::kGlobal, 128, 128), 83'073);
  EXPECT_EQ(parameter_count(Modulation::kGlobal, 512, 128), 725'505);
  EXPECT_EQ(parameter_count(Modulation::kGlobal, 768, 128), 1'481'473);
  EXPECT_EQ(parameter_count(Modulation::kGridMix, 128, 32), 823'137);
  EXPECT_EQ(parameter_count(Modulation::kGridMix, 128, 128), 832'353);
}

TEST(Field, StartsWithThePublishedRanges) {
  const Field field({.axes = {{}, {}}}, Random(0));
  const std::map<std::string, double> bounds{{"W_1", 0.5},
                                             {"b_1", 0.5},
                                             {"W_2", std::sqrt(6. / 128) / 10},
                                             {"W_out", std::sqrt(6. / 128) / 10},
                                             {"A", 1 / std::sqrt(32.)}};
  for (const auto& [name, bound] : bounds)
    EXPECT_NEAR(as_number(field.weights().at(name).abs().max()) / bound, 0.97, 0.0301) << name;
  EXPECT_NEAR(as_number(field.weights().at("Phi").std()), 1, 0.01);
}

TEST(Field, InterpolatesScalarGridsLinearlyInEveryDimension) {
  for (const size_t dimensions : {1, 2, 3}) {
    // Grids that hold a linear function of the node's position shift by that function of the point.
    const std::vector<FieldAxis> axes{{4}, {3}, {5}};
    const Field field({Modulation::kSpatial, {axes.begin(), axes.begin() + static_cast<int>(dimensions)}, 1, 1, 8},
                      Random(1));
    std::vector<Tensor> lines;
    lines.reserve(dimensions);
    for (const FieldAxis& axis : field.shape().axes) lines.push_back(at::linspace(0, 1, axis.nodes));
    const Tensor slope = Random(2).uniform({std::ssize(lines)}, 0.3);
    const Tensor code = at::matmul(at::stack(at::meshgrid(lines, "ij"), -1), slope).view({1, -1});
    const Tensor x = Random(3).uniform({50, std::ssize(lines)}, 0.5) + 0.5;
    const Tensors& w = field.weights();
    const Tensor hidden = (10 * (at::linear(x, w.at("W_1"), w.at("b_1")) + at::mv(x, slope).unsqueeze(1))).sin();
    EXPECT_LT(relative_error(field.decode(field.locate(x), code)[0], at::linear(hidden, w.at("W_out"), w.at("b_out"))),
              1e-4);
  }
}

TEST(Field, SingleChannelIsGridMixWithEqualChannelsAndSumIsAScaledMean) {
  FieldShape shape{Modulation::kSingleChannel, {{3}, {4}}, 2, 2, 8, 5, 6};
  const Field single(shape, Random(1));
  Tensors weights = single.weights();
  weights["Phi"] = weights["Phi"].repeat_interleave(8, 2) / 5;
  shape.modulation = Modulation::kGridMix;
  shape.sum_bases = true;
  const ops::Points points = single.locate(Random(2).uniform({30, 2}, 1));
  const Tensor codes = Random(3).normal({2, 6});
  EXPECT_LT(relative_error(single.decode(points, codes), Field(shape, weights).decode(points, codes)), 1e-4);
}

TEST(Field, PullBackAndSlopeAreTheDerivativeOfTheGrids) {
  for (const Modulation modulation :
       {Modulation::kGlobal, Modulation::kSpatial, Modulation::kSingleChannel, Modulation::kGridMix}) {
    const Field field({modulation, {{3}, {2}}, 1, 2, 8, 5, 6}, Random(1));
    const Tensor codes = Random(2).normal({3, field.shape().code_size}).requires_grad_();
    const Tensor grids = field.grids(codes);
    const Tensor cotangent = Random(3).normal(grids.sizes());
    const Tensor expected = torch::autograd::grad({grids}, {codes}, {cotangent})[0];
    EXPECT_LT(relative_error(field.pull_back(cotangent), expected), 1e-5);
    const ops::GridSlope slope = field.slope();
    EXPECT_LT(
        relative_error(at::mm(at::einsum("smgc,sbgc->bsm", {slope.bases, cotangent}).flatten(1), slope.map), expected),
        1e-5);
  }
}

TEST(Field, RepeatsAlongAPeriodicAxis) {
  const Field field({.axes = {{4, true, 2}, {3}}, .width = 16}, Random(1));
  const Tensor x = Random(2).uniform({40, 2}, 1);
  const Tensor codes = Random(3).normal({2, 32});
  const auto moved = [&](float dx, float dy) { return field.decode(field.locate(x + at::tensor({dx, dy})), codes); };
  EXPECT_LT(relative_error(moved(1, 0), moved(0, 0)), 1e-3);
  EXPECT_GT(relative_error(moved(0, 1), moved(0, 0)), 0.1);
}

TEST(LeastSquaresEncoder, RecoversCodesThroughGaps) {
  const Field field({.axes = {{4}, {4}}, .outputs = 2, .width = 32, .code_size = 6}, Random(1));
  const Tensor x = Random(2).uniform({200, 2}, 0.5) + 0.5;
  const Tensor codes = 0.5 * Random(3).normal({4, 6});
  const Tensor values = field.decode(field.locate(x), codes);
  values.masked_fill_(Random(4).uniform(values.sizes(), 1) > 0.3, NAN);
  const CodePrior prior{0.5 * Random(5).normal({64, 6}), at::full({6}, 0.25), 1e-10};
  EXPECT_LT(relative_error(encode_by_least_squares(field, x, values, prior, 20), codes), 1e-3);
}

TEST(LatentOde, BothRulesAreOfFourthOrder) {
  for (const RungeKutta rule : {RungeKutta::kClassical, RungeKutta::kThreeEighths}) {
    // dz/dt = −z², whose solution from 1 is 1 / (1 + t).
    Tensors weights = LatentOde({Velocity::kQuadratic, rule, 1, 1}, Random(0)).weights();
    for (auto& [name, weight] : weights)
      weight = at::full_like(weight, name == "W_P" || name == "W_Q" ? 1 : (name == "W" ? -1 : 0), at::kDouble);
    const LatentOde ode({Velocity::kQuadratic, rule, 1, 1}, weights);
    const auto error = [&](int steps) {
      Tensor z = at::ones({1, 1}, at::kDouble);
      for (int step = 0; step < steps; ++step) z = ode.advance(z.unsqueeze(1), 1. / steps);
      return std::abs(as_number(z) - 0.5);
    };
    EXPECT_NEAR(std::log2(error(32) / error(64)), 4, 0.2);
  }
}

TEST(LatentOde, ImitatesALinearMapWithHistory) {
  LatentOde ode({Velocity::kQuadratic, RungeKutta::kClassical, 5, 8, 2}, Random(0));
  const Tensor map = 0.4 * Random(1).normal({11, 5});
  ode.imitate(map);
  const Tensor history = Random(2).normal({7, 2, 5});
  EXPECT_LT(relative_error(ode.advance(history, 1), at::addmm(map[10], history.flatten(1), map.slice(0, 0, 10))), 1e-4);
}

TEST(ScheduledSampling, ScoresARestartAndGoesOnFromTheTruth) {
  const LatentOde ode({.code_size = 3, .width = 8}, Random(0));
  const Tensor states = Random(1).normal({2, 4, 3});
  const auto error = [&](int64_t first, int64_t stop) {
    return as_number(ode.window_error(states.slice(1, first, stop), 1));
  };
  EXPECT_NEAR(as_number(ode.window_error(states, 1, at::arange(4) == 1)), error(0, 2) + error(1, 4), 1e-4);
  EXPECT_DOUBLE_EQ(restart_chance(0.99, 9), 0.99 * 0.99);
  EXPECT_DOUBLE_EQ(restart_chance(0.99, 10), std::pow(0.99, 3));
  EXPECT_GT(restart_chance(0.99, 6850), 0);
  EXPECT_EQ(restart_chance(0.99, 6860), 0);
}

}  // namespace
}  // namespace fieldcast::marble
