#include "baselines/zonal_kriging.h"

#include <torch/csrc/autograd/autograd.h>

#include <algorithm>
#include <numeric>

#include "baselines/zonal_stencils.h"
#include "data/sphere.h"
#include "train/optimizer.h"

namespace fieldcast {
namespace {

using zonal::Stencils;
using Sheets = ZonalKriging::Sheets;

constexpr int64_t kSystemsPerBlock = 2048;
constexpr int64_t kMostSitesJudged = 512;
constexpr int64_t kBatch = 48;
constexpr double kRate = 0.08;
// Ratios of squared errors at sites that are left out.
constexpr double kMirrorGain = 0.8;
constexpr double kGuideGain = 0.25;
constexpr double kGainOverPlain = 0.7;

// Guides come first, because the others need their estimates.
std::vector<int64_t> in_turn(const std::vector<int64_t>& guides) {
  std::vector<int64_t> order(guides.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int64_t v) { return guides[v]; });
  return order;
}

// For the `variables`, in turn, of `joined_values`.
ZonalKriging::Estimates estimate_all(const ZonalKriging& kriging, const Stencils& stencils, const Tensor& values,
                                     const std::vector<int64_t>& variables) {
  const ZonalKriging::Layout& layout = kriging.layout;
  const int64_t queries = stencils.queries.size(0);
  const Tensor all = at::empty({2, values.size(1), queries, values.size(0)}, at::kFloat);
  const Tensor cases = at::arange(values.size(1)).unsqueeze(1);
  for (const Tensor& block : at::arange(queries).split(std::max<int64_t>(1, kSystemsPerBlock / values.size(1)))) {
    const Stencils some = stencils.rows(block);
    const Tensor found = all.narrow(2, block[0].item<int64_t>(), block.size(0));
    for (const int64_t v : variables) {
      const int64_t guide = layout.guides[v];
      const Tensor gaps = guide < 0 ? Tensor() : some.read(layout, guide, values, cases) - found[0].narrow(2, guide, 1);
      const auto [means, variances] =
          zonal::estimate(layout, kriging.knots[v], some, some.read(layout, v, values, cases), gaps);
      found.select(3, v).copy_(at::stack({means, variances}));
    }
  }
  return {all[0], all[1]};
}

Stencils around_sites(const ZonalKriging& kriging, const Sheets& sheets, const Tensor& chosen) {
  return Stencils::find(sheets, rows_at(sheets[0].sites, chosen), !kriging.layout.parities.empty(), chosen);
}

// [V]
Tensor errors_at(const ZonalKriging& kriging, const Sheets& sheets, const Tensor& chosen) {
  return (kriging.left_out(sheets, chosen).values - sheets[0].values.index_select(1, chosen))
      .square()
      .flatten(0, 1)
      .nanmean(0);
}

// A mirror must suit every variable, in one parity or the other. Returns the errors [V] that are left.
Tensor choose_parities(ZonalKriging& kriging, const Sheets& sheets, const Tensor& chosen) {
  std::vector<Tensor> errors{errors_at(kriging, sheets, chosen)};
  for (const int64_t parity : {1, -1}) {
    kriging.layout.parities.assign(errors[0].size(0), parity);
    errors.push_back(errors_at(kriging, sheets, chosen));
  }
  Tensor mirrored = at::minimum(errors[1], errors[2]);
  kriging.layout.parities = to_vector<int64_t>(at::where(errors[1] <= errors[2], 1, -1));
  if (count_true(mirrored <= kMirrorGain * errors[0]) == mirrored.size(0)) return mirrored;
  kriging.layout.parities.clear();
  return errors[0];
}

// Fits one variable's knots to the sites `targets`. A step moves all the knots together as well as each by itself.
void descend(const ZonalKriging& kriging, int64_t variable, const Sheets& sheets, const Tensor& targets, int64_t steps,
             const Random& random) {
  const ZonalKriging::Layout& layout = kriging.layout;
  const Stencils stencils = around_sites(kriging, sheets, targets);
  const Tensor values = zonal::joined_values(sheets);
  const Tensor truth = values[variable].index_select(1, targets);
  const int64_t guide = layout.guides[variable];
  const Tensor guide_there =
      guide < 0 ? Tensor() : estimate_all(kriging, stencils, values, {guide}).values.select(2, guide);
  // Lively sites are drawn more often, since the error is mostly theirs.
  const Tensor shares = ((truth - truth.nanmean(0)).square().nanmean(0).nan_to_num(0).sqrt() + 1e-9).cumsum(0);

  const Tensor start = kriging.knots[variable].clone();
  const Tensor common = at::zeros_like(start[0]).requires_grad_();
  const Tensor apart = at::zeros_like(start).requires_grad_();
  Optimizer optimizer(Rule::kAdam, {{{{"common", common}}, kRate}, {{{"apart", apart}}, kRate / 2}});
  for (int64_t step = 0; step < steps; ++step) {
    const Tensor rows = at::searchsorted(shares, (random[step]["sites"].uniform({kBatch}, 0.5) + 0.5) * shares[-1]);
    const Tensor frames = random[step]["frames"].integers(kBatch, truth.size(0)).unsqueeze(0);
    const Stencils some = stencils.rows(rows);
    const Tensor gaps = guide < 0
                            ? Tensor()
                            : some.read(layout, guide, values, frames) - guide_there.index({frames, rows}).unsqueeze(2);
    const Tensor errors =
        zonal::estimate(layout, start + common + apart, some, some.read(layout, variable, values, frames), gaps)
            .values -
        truth.index({frames, rows});
    const Tensor loss = (errors.masked_fill(errors.isnan(), 0).square().sum() + 1e-12).log();
    const std::vector<Tensor> gradients = torch::autograd::grad({loss}, {common, apart});
    optimizer.step({{"common", gradients[0]}, {"apart", gradients[1]}},
                   1 - static_cast<double>(step) / static_cast<double>(steps));
  }
  kriging.knots[variable].copy_((start + common + apart).detach());
}

}  // namespace

std::optional<ZonalKriging> ZonalKriging::fit(const Sheets& sheets, Layout layout, const Kriging& plain, int64_t steps,
                                              const Random& random) {
  const Tensor& sites = sheets[0].sites;
  const int64_t variables = sheets[0].values.size(2);
  layout.guides.assign(variables, -1);
  ZonalKriging kriging{std::move(layout), zonal::initial_knots().repeat({variables, 1, 1})};
  const Tensor places = on_sphere(sites.slice(1, 0, 1), sites.slice(1, 1));
  const Tensor targets = uncrowded(places);
  const Tensor order = random["sites"].subset(targets.size(0), targets.size(0));
  const Tensor shuffled = targets.take(order);
  Sheets few = sheets;
  for (Sheet& sheet : few) sheet.values = thinned(sheet.values, 12);
  const std::vector<double> errors =
      to_vector<double>(choose_parities(kriging, few, thinned(shuffled, kMostSitesJudged)));
  const int64_t smoothest = std::ranges::min_element(errors) - errors.begin();
  for (int64_t v = 0; v < variables; ++v)
    kriging.layout.guides[v] = errors[smoothest] < kGuideGain * errors[v] ? smoothest : -1;

  // A short trial, judged at sites that it did not aim for.
  const int64_t held = std::min(shuffled.size(0) / 3, kMostSitesJudged);
  const auto train = [&](const Tensor& chosen, int64_t length, const Random& own) {
    for (const int64_t v : in_turn(kriging.layout.guides)) descend(kriging, v, sheets, chosen, length, own[v]);
  };
  train(shuffled.slice(0, held), steps / 4, random["trial"]);
  const Tensor judged = order.slice(0, 0, held);
  const Tensor now = few[0].values.index_select(1, targets);
  const Tensor ratios = errors_at(kriging, few, targets.take(judged)) /
                        plain.errors_left_out(rows_at(places, targets), now, judged).nanmean(at::IntArrayRef{0, 1});
  if (!(as_number(ratios.log().mean().exp()) < kGainOverPlain && as_number(ratios.max()) < 1)) return std::nullopt;
  train(shuffled, steps - steps / 4, random["all"]);
  return kriging;
}

ZonalKriging::Estimates ZonalKriging::interpolate(const Sheets& sheets, const Tensor& queries) const {
  return estimate_all(*this, Stencils::find(sheets, queries, !layout.parities.empty()), zonal::joined_values(sheets),
                      in_turn(layout.guides));
}

ZonalKriging::Estimates ZonalKriging::left_out(const Sheets& sheets, const Tensor& chosen) const {
  return estimate_all(*this, around_sites(*this, sheets, chosen), zonal::joined_values(sheets), in_turn(layout.guides));
}

}  // namespace fieldcast
