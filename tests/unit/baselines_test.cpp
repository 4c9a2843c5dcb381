#include "baselines/autoregression.h"
#include "baselines/components.h"
#include "baselines/kriging.h"
#include "support.h"

namespace fieldcast {
namespace {

Tensor scattered(int64_t count, uint64_t seed) { return Random(seed).uniform({count, 2}, 0.5).to(at::kDouble); }

// [frames, points, 1]
Tensor waves(const Tensor& places) {
  return (at::mm(6 * Random(9).normal({8, 2}), places.t().to(at::kFloat)) + 1).sin().unsqueeze(2);
}

TEST(Kriging, FollowsASmoothFieldAndKeepsItsSites) {
  const Tensor sites = scattered(500, 1);
  const Tensor queries = 0.9 * scattered(100, 2);
  const Tensor values = waves(sites);
  const Kriging kriging = Kriging::fit(sites, values);
  EXPECT_LT(relative_error(kriging.interpolate(sites, values, queries), waves(queries)), 5e-3);
  EXPECT_TRUE(kriging.interpolate(sites, values, sites.slice(0, 7)).equal(values.slice(1, 7)));

  const Tensor gappy = values.masked_fill(Random(3).uniform(values.sizes(), 1) > 0.7, NAN);
  EXPECT_LT(as_number((kriging.interpolate(sites, gappy, sites) - values).square().mean()), 1e-4);
  EXPECT_LT(as_number(kriging.interpolate(sites, values, 30 * queries).abs().max()), 3) << "far outside";
}

TEST(Kriging, SmoothsNoise) {
  const Tensor sites = scattered(500, 1);
  EXPECT_GE(Kriging::fit(sites, waves(sites) + 0.5 * Random(3).normal({8, 500, 1})).nugget, 1e-2);
}

Components components_of(const Tensor& rows, int64_t rank) {
  const std::vector<Tensor> blocks = rows.split(37);
  return Components::fit(std::ssize(blocks), [&](int64_t b) { return blocks[b]; }, rank, Random(0));
}

TEST(Components, MatchTheSingularValueDecomposition) {
  const Tensor rows = at::mm(Random(1).normal({200, 60}) * at::logspace(0, -6, 60), Random(2).normal({60, 150}));
  const Components found = components_of(rows, 20);
  const Tensor exact = at::linalg_svdvals(rows.to(at::kDouble)).square() / rows.numel();
  EXPECT_LT(relative_error(found.variances / exact.slice(0, 0, 20), at::ones({20})), 1e-2);
  const double left = as_number((at::mm(found.encode(rows), found.modes.t()) - rows).square().mean());
  EXPECT_NEAR(left / as_number(exact.slice(0, 20).sum()), 1, 0.01);
  EXPECT_NEAR(found.rest / left, 1, 0.05);
}

TEST(Components, FillGaps) {
  const Tensor rows = at::mm(Random(1).normal({150, 5}), Random(2).normal({5, 120}));
  const Tensor gappy = rows.masked_fill(Random(3).uniform(rows.sizes(), 1) > 0.4, NAN);
  const Components found = components_of(gappy, 16);
  EXPECT_LT(as_number((at::mm(found.encode(gappy), found.modes.t()) - rows).square().mean() / rows.var()), 1e-3);
}

TEST(Autoregression, RecoversARotationAndDropsNoise) {
  const Tensor angles = 0.3 * at::arange(200, at::kFloat);
  const Tensor table = at::cat({at::stack({angles.cos(), angles.sin()}, 1), 0.05 * Random(1).normal({200, 30})}, 1);
  const CodeWindows validation = CodeWindows::around(table, 200, at::arange(150, 198), 1, 5);
  EXPECT_TRUE(std::isnan(as_number(validation.future[-1][-1][0]))) << "past the end of the run";
  const Autoregression model =
      Autoregression::select(CodeWindows::around(table, 200, at::arange(149), 1, 1), validation, {1, 2, 32});
  EXPECT_EQ(model.rank(), 2);
  EXPECT_LT(relative_error(model.forecast(table[0].view({1, 1, -1}), {50}).flatten(), table[50].slice(0, 0, 2)), 1e-2);
}

}  // namespace
}  // namespace fieldcast
