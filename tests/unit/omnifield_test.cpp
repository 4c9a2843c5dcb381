#include <torch/csrc/autograd/autograd.h>

#include "base/check.h"
#include "fieldcast/stations.h"
#include "golden.h"
#include "jobs/stations/tokens.h"
#include "omnifield/network.h"
#include "ops/attention.h"
#include "support.h"

namespace fieldcast::omnifield {
namespace {

Network golden_network(const Tensors& g) {
  Tensors weights{{"B_space", g.at("B_space")}, {"B_time", g.at("B_time")}};
  for (const char* prefix : {"mlp.", "dec."}) add_prefixed(weights, prefix, under(g, prefix));
  for (int64_t k = 0; k < 3; ++k) {
    for (const auto& [name, all] : under(g, "enc.")) weights[fmt::format("enc{}.{}", k, name)] = all.select(1, k);
    for (const auto& [name, all] : under(g, "trunk."))
      weights[fmt::format("trunk{}.{}", k, name)] = all.narrow(0, k, 1);
    if (k == 0) continue;
    weights[fmt::format("enc{}.G", k)] = g.at("G").select(1, k - 1).mT();
    weights[fmt::format("enc{}.b", k)] = g.at("b").select(1, k - 1);
  }
  return {{.latents = 5, .width = 8, .cross = {2, 5}, .self = {3, 4}, .space_features = 4, .time_features = 3},
          weights};
}

class OmnifieldGolden : public testing::TestWithParam<at::ScalarType> {};

// One ragged batch holds both cases, with NaN as padding.
TEST_P(OmnifieldGolden, AllVariablesAndOneAbsent) {
  const Tensors g = golden("omnifield", GetParam());
  const Tensor inputs = at::full({3, 2, 11, 3}, NAN, GetParam());
  for (int64_t m = 0; const char* name : {"readings_T", "readings_H", "readings_W"}) {
    const Tensor readings = g.at(name).clone();
    readings.select(1, 2).sub_(g.at("mean")[m]).div_(g.at("std")[m]);
    inputs[m++].slice(1, 0, readings.size(0)).copy_(readings);
  }
  inputs[1][1].fill_(NAN);
  const Network network = golden_network(g);
  const Latents latents = network.encode({inputs, inputs.slice(3, 0, 2), inputs.select(3, 0).isfinite()});
  const Tensor y =
      network.decode(latents, g.at("queries").expand({2, -1, -1}), g.at("tau").reshape({1}).expand({2})).squeeze(3);
  const double tolerance = GetParam() == at::kDouble ? 1e-11 : 2e-5;
  EXPECT_LT(relative_error(latents.rows[0], g.at("h_all")), tolerance);
  EXPECT_LT(relative_error(rows_at(latents.rows[1], indices_where(latents.present[1])), g.at("h_no_H")), tolerance);
  EXPECT_LT(relative_error(y.select(1, 0).t(), g.at("y_all")), tolerance);
  EXPECT_LT(relative_error(y.select(1, 1).t() * g.at("std") + g.at("mean"), g.at("out_no_H")), tolerance);
  EXPECT_LT(relative_error(y.select(1, 1).t(), g.at("y_no_H")), tolerance);
}
INSTANTIATE_TEST_SUITE_P(Types, OmnifieldGolden, testing::Values(at::kDouble, at::kFloat));

TEST(Omnifield, PresetsHaveThePublishedParameterCounts) {
  for (const auto& [preset, variables, count] :
       {std::tuple("paper:climsim", 3, 25'533'027), std::tuple("paper:epa", 6, 2'854'918)}) {
    int64_t total = 0;
    const Network network(stations::omnifield_shape(stations_settings(preset), variables), {}, Random(0));
    for (const auto& [name, parameter] : network.parameters()) total += parameter.numel();
    EXPECT_EQ(total, count) << preset;
  }
}

TEST(Omnifield, StartsAsPublished) {
  const Shape shape{.variables = 1, .latents = 6, .width = 8, .cross = {1, 4}, .self = {1, 4}, .space_features = 2000};
  const auto weights = [&](const Start& start) { return Network(shape, start, Random(0)).weights(); };
  const Tensor table = weights({}).at("enc1.L")[0];
  EXPECT_NEAR(as_number(table[5][2]), std::sin(5 * 0.1), 1e-6);
  EXPECT_NEAR(as_number(table[5][5]), std::cos(5 * 0.01), 1e-6);
  EXPECT_NEAR(as_number(weights({}).at("B_space").std()), 15, 0.5);
  EXPECT_NEAR(as_number(weights({Start::Latents::kUnitSine}).at("enc0.L")[0][3].norm()), 1, 1e-6);
  EXPECT_GT(as_number(weights({Start::Latents::kRandom}).at("enc0.L").abs().max()), 1.2);
  const Tensor bands = weights({.gaussian = false, .space_sigma = 3}).at("B_space").slice(1, 0, 4);
  EXPECT_EQ(to_vector<double>(bands), (std::vector<double>{3, 0, 6, 0, 0, 3, 0, 6}));
}

// The specification's equations for one sample, with nothing folded, stacked or padded.
class Reference {
 public:
  explicit Reference(const Network& network) : shape_(network.shape()), weights_(network.weights()) {}

  [[nodiscard]] Tensor predict(const std::map<int64_t, Tensor>& readings, const Tensor& places,
                               const Tensor& lead) const {
    Tensor h;
    for (int64_t k = 0; k < shape_.stages; ++k) {
      std::vector<Tensor> rows;
      for (const auto& [m, own] : readings) rows.push_back(encode(m, k, own, k > 0 ? h.mean(0) : Tensor()));
      h = at::cat(rows);
      for (int64_t l = 0; l < shape_.trunk_layers; ++l) h = block(of(fmt::format("trunk{}.", l), 0), h);
    }
    const Tensor q = at::cat({fourier_features(places, weights_.at("B_space")),
                              fourier_features(lead.expand({places.size(0), 1}), weights_.at("B_time"))},
                             1);
    std::vector<Tensor> outputs;
    for (int64_t m = 0; m < shape_.variables; ++m) {
      const Tensors w = of("dec.", m);
      Tensor x = q + attention(under(w, "att."), q, h, shape_.cross);
      if (shape_.decoder_feed_forward) x = x + feed(under(w, "ff."), x);
      outputs.push_back(at::mm(x, w.at("W_out")) + w.at("b_out"));
    }
    return at::stack(outputs);
  }

 private:
  [[nodiscard]] Tensors of(const std::string& prefix, int64_t group) const {
    Tensors found = under(weights_, prefix);
    for (auto& [name, weight] : found) weight = weight[std::min(group, weight.size(0) - 1)];
    return found;
  }
  static Tensor norm(const Tensors& w, const std::string& name, const Tensor& x) {
    return at::layer_norm(x, x.size(1), w.at(name + "_g"), w.at(name + "_b"));
  }
  static Tensor attention(const Tensors& w, const Tensor& x, const Tensor& context, Heads heads) {
    const Tensor c = context.defined() ? norm(w, "lnc", context) : norm(w, "ln", x);
    const auto split = [&](const Tensor& rows, const char* name) {
      return at::mm(rows, w.at(name)).unflatten(1, {heads.count, -1}).transpose(0, 1);
    };
    const Tensor scores = at::bmm(split(norm(w, "ln", x), "Wq"), split(c, "Wk").mT()) / std::sqrt(heads.width);
    return at::mm(at::bmm(scores.softmax(2), split(c, "Wv")).transpose(0, 1).flatten(1), w.at("Wo")) + w.at("bo");
  }
  static Tensor feed(const Tensors& w, const Tensor& x) {
    const auto halves = (at::mm(norm(w, "ln", x), w.at("W1")) + w.at("b1")).chunk(2, 1);
    return at::mm(halves[0] * at::gelu(halves[1]), w.at("W2")) + w.at("b2");
  }
  [[nodiscard]] Tensor block(const Tensors& w, Tensor h) const {
    h = h + attention(under(w, "self."), h, {}, shape_.self);
    return h + feed(under(w, "ff."), h);
  }
  [[nodiscard]] Tensor encode(int64_t m, int64_t k, const Tensor& own, const Tensor& z) const {
    const Tensors mlp = of("mlp.", m);
    const Tensor tokens =
        at::cat({at::mm(at::gelu(at::mm(own, mlp.at("W1")) + mlp.at("b1")), mlp.at("W2")) + mlp.at("b2"),
                 fourier_features(own.slice(1, 0, 2), weights_.at("B_space"))},
                1);
    const Tensors w = of(fmt::format("enc{}.", k), m);
    Tensor a = w.at("L") + attention(under(w, "att."), w.at("L"), tokens, shape_.cross);
    if (k > 0 && shape_.feedback == Feedback::kAdded) return block(w, a) + z;
    if (k > 0) a = a + (at::matmul(z, w.at("G")) + w.at("b")).view_as(a);
    return block(w, a);
  }

  Shape shape_;
  Tensors weights_;
};

class Folds : public testing::TestWithParam<Shape> {};

TEST_P(Folds, KeepValuesAndGradientsWhateverTheOrderAndPadding) {
  Tensors weights = Network(GetParam(), {.space_sigma = 2}, Random(1)).weights();
  for (auto& [name, weight] : weights) weight = (weight + Random(2)[name].uniform(weight.sizes(), 0.2)).to(at::kDouble);
  const Network network(GetParam(), weights);
  std::vector<Tensor> parameters;
  for (const auto& [name, parameter] : network.parameters()) parameters.push_back(parameter.requires_grad_());
  const Tensor inputs = Random(3).normal({3, 2, 9, 3}).to(at::kDouble);
  const Tensor present = Random(4).uniform({3, 2, 9}, 1) > -0.3;
  present[0][1].fill_(false);
  const Tensor places = Random(5).normal({2, 20000, 2}).to(at::kDouble);  // enough for several tiles
  const Tensor leads = at::tensor({0.3, 0.8}, at::kDouble);

  const Tensor padded = inputs.masked_fill(~present.unsqueeze(3), NAN);
  const Latents latents = network.encode({padded, padded.slice(3, 0, 2), present});
  const Tensor ours = network.decode(latents, places, leads);
  std::vector<Tensor> samples;
  for (int64_t b = 0; b < 2; ++b) {
    std::map<int64_t, Tensor> readings;
    for (int64_t m = b; m < 3; ++m) readings[m] = rows_at(inputs[m][b], indices_where(present[m][b]).flip(0));
    samples.push_back(Reference(network).predict(readings, places[b], leads[b]));
  }
  const Tensor expected = at::stack(samples, 1);
  EXPECT_LT(relative_error(ours, expected), 1e-11);
  const auto gradient = [&](const Tensor& outputs) {
    std::vector<Tensor> parts = torch::autograd::grad({outputs.sin().sum()}, parameters);
    for (Tensor& part : parts) part = part.flatten();
    return at::cat(parts);
  };
  EXPECT_LT(relative_error(gradient(ours), gradient(expected)), 1e-10);
  const at::NoGradGuard no_grad;
  EXPECT_LT(relative_error(network.decode(latents, places, leads, 2)[0], expected[2]), 1e-11);
}

Shape small(Heads heads, Feedback feedback, bool feed_forward, int64_t stages) {
  return {.embedding = 6,
          .latents = 7,
          .width = 6,
          .cross = heads,
          .self = heads,
          .stages = stages,
          .trunk_layers = 2,
          .space_features = 2,
          .time_features = 2,
          .feedback = feedback,
          .decoder_feed_forward = feed_forward,
          .outputs = 2};
}
INSTANTIATE_TEST_SUITE_P(Shapes, Folds,
                         testing::Values(small({2, 8}, Feedback::kOwnMap, true, 3),
                                         small({2, 3}, Feedback::kSharedMap, false, 3),
                                         small({3, 7}, Feedback::kAdded, false, 2),
                                         small({2, 3}, Feedback::kOwnMap, true, 1)));

TEST(SummedAttention, KernelMatchesItsDefinition) {
  for (const auto& [query_heads, outputs, rows, count] :
       {std::tuple(1, 1, 5, 1), std::tuple(3, 2, 37, 101), std::tuple(1, 21, 64, 50)}) {
    const auto draw = [](int64_t key, at::IntArrayRef shape) { return Random(key).normal(shape).requires_grad_(); };
    const std::vector inputs{draw(0, {2, count, query_heads, 7}), draw(1, {2, 3, 7, rows}),
                             draw(2, {2, 3, rows, outputs})};
    const Tensor biases = (at::arange(rows) % 3 != 1).to(at::kFloat).log().repeat({2, 1});
    const Tensor ours = ops::summed_attention(inputs[0], {inputs[1], inputs[2], biases});
    const Tensor expected = ops::plain::summed_attention(
        inputs[0].to(at::kDouble), {inputs[1].to(at::kDouble), inputs[2].to(at::kDouble), biases});
    EXPECT_LT(relative_error(ours, expected), 5e-6);
    const auto slopes = torch::autograd::grad({ours.sin().sum()}, inputs);
    const auto expected_slopes = torch::autograd::grad({expected.sin().sum()}, inputs);
    for (size_t i = 0; i < inputs.size(); ++i) EXPECT_LT(relative_error(slopes[i], expected_slopes[i]), 2e-5) << i;
  }
}

TEST(Omnifield, ASampleWithoutReadingsIsAnError) {
  const Network network(small({1, 4}, Feedback::kAdded, false, 1), {}, Random(0));
  const Tensor present = at::tensor({1, 0}).to(at::kBool).view({1, 2, 1}).expand({3, 2, 4});
  EXPECT_THAT(([&] { std::ignore = network.encode({at::zeros({3, 2, 4, 3}), at::zeros({3, 2, 4, 2}), present}); }),
              rejects("no reading"));
}

}  // namespace
}  // namespace fieldcast::omnifield
