#include "jobs/dynamics/sparse_sites.h"

#include <algorithm>

#include "base/check.h"
#include "base/gradients.h"
#include "data/neighbours.h"
#include "data/sphere.h"
#include "jobs/dynamics/anomalies.h"

namespace fieldcast::dynamics {
namespace {

using Likeness = SparseSites::Likeness;

constexpr double kSparseError = 0.01;  // of the variance, for plain kriging at a site that is left out
constexpr int64_t kFewestSites = 100;
constexpr int64_t kFewestSteps = 80;
constexpr int64_t kMostSteps = 400;
constexpr double kFlopsPerStep = 6e8;
constexpr double kFlopsPerEstimate = 2e5;
constexpr double kLeastCorrelation = 0.6;  // between frames a lag apart
constexpr int64_t kLongestLag = 12;
constexpr int64_t kLargestLibrary = 4096;
constexpr double kLagsOfMemory = 2;  // for so long, the start's own readings add to what the sites say

// The longest at which frames are still alike, and which leaves some frames one on either side.
int64_t useful_lag(const Workload& work, const Anomalies& anomalies) {
  // Lags reach beyond the forecast that is asked for, and forcing may not.
  if (!work.survey.drivers.forcings.empty() || !work.survey.drivers.cycles.empty()) return 0;
  int64_t lag = 0;
  for (; lag < kLongestLag && window_starts(work.split.training, 2 * lag + 4).numel() > 0; ++lag) {
    const Tensor firsts = thinned(window_starts(work.split.training, lag + 2), 16);
    const Tensor before = anomalies.rows(firsts);
    const Tensor after = anomalies.rows(firsts + lag + 1);
    if (!(as_number((before * after).sum() / (before.norm() * after.norm())) >= kLeastCorrelation)) break;
  }
  return lag;
}

ZonalKriging::Layout layout_for(const Workload& work, const Tensor& positions, int64_t lag) {
  const Tensor& places = work.survey.sites.places;
  const Tensor around = nearest(places, thinned(places, 512), 5).distances.select(1, -1);
  const Scaling& scaling = work.survey.scaling;
  return {.spacing = as_number(around.median()) / work.survey.space.sphere.radius,
          .south = as_number(positions.select(1, 1).min()),
          .north = as_number(positions.select(1, 1).max()),
          .lag = lag,
          .zeros = to_vector<double>(scaling.scaled(at::zeros_like(scaling.offset)))};
}

// The chosen frames, and those a lag before and after, which are NaN where a run does not have them.
ZonalKriging::Sheets with_lags(const Frames& frames, const Tensor& positions, const Tensor& chosen, int64_t lag) {
  ZonalKriging::Sheets sheets{{positions, frames.read(chosen)}};
  if (lag == 0) return sheets;
  const Tensor start = chosen.remainder(frames.run_length());
  for (const int64_t side : {-1, 1}) {
    const Tensor inside = (start + side * lag).clamp(0, frames.run_length() - 1);
    const Tensor values =
        frames.read(chosen - start + inside).masked_fill_((inside != start + side * lag).view({-1, 1, 1}), NAN);
    sheets.push_back({positions, values, static_cast<double>(side)});
  }
  return sheets;
}

// What noisy frames say of their codes z: their weighted squared error is zᵀ normal z − 2 momentsᵀ z, plus a constant.
class Evidence {
 public:
  /// From anomalies and their variances [B, N, V]. NaN is missing.
  Evidence(const Components& basis, const Tensor& library, const Tensor& anomalies, const Tensor& variances)
      : variances_(basis.variances.to(at::kDouble)), library_(library.to(at::kDouble)) {
    // No value says more than the modes can show.
    const Tensor weights = (variances + (basis.rest + 1e-6))
                               .reciprocal()
                               .masked_fill(anomalies.isnan(), 0)
                               .nan_to_num(0)
                               .flatten(1)
                               .to(at::kDouble);
    const Tensor modes = basis.modes.to(at::kDouble);
    moments_ = at::mm(weights * anomalies.nan_to_num(0).flatten(1), modes).unsqueeze(2);
    std::vector<Tensor> normals;
    std::vector<Tensor> misfits;
    for (int64_t b = 0; b < weights.size(0); ++b) {
      normals.push_back(at::mm(modes.t() * weights[b], modes));
      misfits.push_back(((at::mm(library_, normals.back()) - 2 * moments_[b].t()) * library_).sum(1));
    }
    normal_ = at::stack(normals);
    ranking_ = at::stack(misfits).argsort(true, 1);
  }

  /// The most probable codes [B, rank].
  [[nodiscard]] Tensor codes(const Likeness& likeness) const {
    Tensor mean = at::zeros_like(moments_);
    Tensor covariance = (likeness.freedom * variances_).diag();
    if (likeness.analogues > 0) {
      const Tensor analogues = rows_at(library_, ranking_.slice(1, 0, likeness.analogues)).mT();
      mean = analogues.mean(2, true);
      covariance = covariance + at::bmm(analogues - mean, (analogues - mean).mT()) / analogues.size(2);
    }
    const Tensor system = at::matmul(normal_, covariance) + likeness.noise * at::eye(mean.size(1), at::kDouble);
    return (mean + at::matmul(covariance, at::linalg_solve(system, moments_ - at::bmm(normal_, mean))))
        .squeeze(2)
        .to(at::kFloat);
  }

 private:
  Tensor variances_, library_;
  Tensor normal_, moments_;  // [B, rank, rank] and [B, rank, 1]
  Tensor ranking_;           // [B, library], the best fitting first
};

Tensor library_of(const Workload& work, const Classical& classical, const Tensor& usable) {
  const Tensor frames = thinned(frames_in(usable), kLargestLibrary);
  return rows_at(Anomalies(work.frames, classical.climatology).codes(classical.basis, frames), frames);
}

// The one that best recovers the true codes of held-back frames.
Likeness best_likeness(const Evidence& evidence, const Tensor& truth) {
  Likeness best;
  double lowest = INFINITY;
  for (const double noise : {1., 5.}) {
    for (const auto& [analogues, freedom] :
         {std::pair{0, 1.}, {64, 0.1}, {64, 1e-3}, {24, 1e-2}, {24, 1e-4}, {8, 1e-3}}) {
      const Likeness candidate{analogues, freedom, noise};
      if (const double error = as_number((evidence.codes(candidate) - truth).square().sum()); error < lowest) {
        lowest = error;
        best = candidate;
      }
    }
  }
  return best;
}

std::string describe(const Survey& survey, const ZonalKriging::Layout& layout) {
  std::string text =
      "the points are sparse for this field, so forecasts reach other points by kriging that is learned from them";
  if (!layout.parities.empty()) text += "; the hemispheres mirror each other";
  for (size_t v = 0; v < layout.guides.size(); ++v) {
    if (layout.guides[v] >= 0)
      text += fmt::format("; {} follows the contours of {}", survey.variables[v].name,
                          survey.variables[layout.guides[v]].name);
  }
  return text + " (sparse_sites=false stops this)";
}

}  // namespace

std::optional<SparseSites> SparseSites::fit(const Workload& work, const Classical& classical, const Classical& final,
                                            std::optional<int64_t> asked_steps, Observer& observer) {
  const Survey& survey = work.survey;
  const int64_t sites = survey.sites.count();
  const auto size = static_cast<double>(work.frames.frame_size());
  const int64_t steps = work.affordable(0.06, kFlopsPerStep * static_cast<double>(work.frames.variables()), 0,
                                        std::clamp(asked_steps.value_or(kMostSteps), kFewestSteps, kMostSteps));
  const int64_t frames = work.affordable(0.02, kFlopsPerEstimate * size, 0,
                                         std::clamp<int64_t>((1 << 22) / work.frames.frame_size(), 0, 256));
  if (!survey.space.spherical() || survey.space.axes.size() > 2 || work.has_gaps || sites < kFewestSites ||
      survey.kriging.error <= kSparseError || steps < kFewestSteps || frames < 16) {
    return std::nullopt;
  }
  const Anomalies anomalies(work.frames, classical.climatology);
  const Tensor positions = angles_of(survey.sites.places);
  const ZonalKriging::Layout layout = layout_for(work, positions, useful_lag(work, anomalies));
  const Tensor training = frames_in(work.split.training);
  const Random random = work.random["sparse sites"];
  const Tensor chosen = training.take(random["frames"].subset(std::min(frames, training.size(0)), training.size(0)));
  const std::optional<ZonalKriging> kriging =
      ZonalKriging::fit(with_lags(work.frames, positions, chosen, layout.lag), layout, survey.kriging, steps, random);
  if (!kriging) return std::nullopt;
  observer.note(describe(survey, kriging->layout));

  // Kriging each site from the others imitates a start at other points.
  const auto imitated = [&](const Tensor& some) {
    return kriging->left_out({{positions, work.frames.read(some)}}, at::arange(sites));
  };
  const ZonalKriging::Estimates learned = imitated(chosen.slice(0, 0, 64));
  const Tensor noises =
      (learned.values - work.frames.read(chosen.slice(0, 0, 64))).square().mean(0) / learned.variances.mean(0);
  const Tensor held = thinned(frames_in(work.split.validation), std::min<int64_t>(frames, 32));
  const auto [values, variances] = imitated(held);
  const Evidence evidence(classical.basis, library_of(work, classical, work.split.training),
                          values - classical.climatology.on(work.frames.days(held)), variances * noises);
  const ZonalKriging::Sheets sheets = with_lags(work.frames, positions, held, layout.lag);
  return SparseSites{*kriging, noises, library_of(work, final, work.present()),
                     best_likeness(evidence, classical.basis.encode(anomalies.rows(held))),
                     (kriging->left_out(sheets, at::arange(sites)).values - sheets[0].values).square().mean(0)};
}

Given SparseSites::at_sites(const Survey& survey, const Classical& classical, const Given& given) const {
  const Neighbours closest = nearest(given.sites.places, survey.sites.places, 1);
  const Tensor apart = closest.distances >= kSamePlace;
  Given there = given;
  there.sites = survey.sites;
  there.values = given.values.index_select(2, closest.indices.flatten()).masked_fill_(apart, NAN);
  if (count_true(apart) == 0) return there;

  const auto [values, variances] = kriging.interpolate({{angles_of(given.sites.places), given.values.flatten(0, 1)}},
                                                       angles_of(survey.sites.places));
  const Tensor usual = classical.climatology.on(given.days.flatten());
  const Tensor codes =
      Evidence(classical.basis, library, values - usual, variances.clamp_min(0) * noises).codes(likeness);
  const Tensor likely = usual + at::mm(codes, classical.basis.modes.t()).view(usual.sizes());
  there.values = at::where(there.values.isnan(), likely.view(there.values.sizes()), there.values);
  return there;
}

Tensor SparseSites::at_query(const Survey& survey, const Given& given, const Query& query,
                             const Forecast& forecast) const {
  const Neighbours closest = nearest(survey.sites.places, query.sites.places, 1);
  const Tensor apart = closest.distances >= kSamePlace;
  // At a site, the value is the site's and the slopes are the kriging's.
  const bool sloped = needs_gradient({query.sites.places});
  const Tensor between = sloped ? at::arange(apart.size(0)) : indices_where(apart.flatten());
  const auto lag = static_cast<double>(between.numel() > 0 ? kriging.layout.lag : 0);
  const Tensor wanted = at::tensor(query.leads, at::kDouble).unsqueeze(1) + at::tensor({0., lag, -lag}, at::kDouble);
  const auto [leads, index] = at::_unique(wanted.clamp_min(0), true, true);
  const Tensor all = forecast(to_vector<double>(leads));
  Tensor result = all.index_select(1, index.select(1, 0)).index_select(2, closest.indices.flatten());
  if (between.numel() == 0) return result;

  const Tensor sites = angles_of(survey.sites.places);
  const Tensor queries = angles_of(rows_at(query.sites.places, between));
  for (int64_t l = 0; l < wanted.size(0); ++l) {
    const double lead = query.leads[l];
    const Tensor frames = all.index_select(1, index[l]);
    ZonalKriging::Sheets sheets{{sites, frames.select(1, 0)}};
    if (lag > 0) sheets.push_back({sites, frames.select(1, 1), 1});
    if (lag > 0 && lead >= lag) sheets.push_back({sites, frames.select(1, 2), -1});
    if (lead <= kLagsOfMemory * lag)
      sheets.push_back({angles_of(given.sites.places), given.values.select(1, -1), -lead / std::max(lag, 1.)});
    Tensor kriged = kriging.interpolate(sheets, queries).values;
    if (sloped) kriged = at::where(apart, kriged, with_slopes_of(result.select(1, l), kriged));
    result.select(1, l).index_copy_(1, between, kriged);
  }
  return result;
}

Tensor SparseSites::persisted(const Given& given, const Query& query, const Tensor& plain) const {
  const Tensor apart = nearest(given.sites.places, query.sites.places, 1).distances >= kSamePlace;
  if (count_true(apart) == 0 && !needs_gradient({query.sites.places})) return plain;
  const Tensor last = given.values.select(1, -1);
  const Tensor learned =
      kriging.interpolate({{angles_of(given.sites.places), last}}, angles_of(query.sites.places)).values;
  const Tensor usable = (learned.isfinite() & ~last.isnan().all(1, true)).unsqueeze(1);
  return at::where(usable, at::where(apart, learned.unsqueeze(1), with_slopes_of(plain, learned.unsqueeze(1))), plain);
}

// One site's error says little of another's, so a few around the query are pooled. It vanishes at a site.
Tensor SparseSites::variances_at(const Survey& survey, const Sites& sites) const {
  const Neighbours around = nearest(survey.sites.places, sites.places, 4);
  const Tensor apart = around.distances.slice(1, 0, 1) / (0.1 * spacing(survey));
  return rows_at(errors, around.indices).mean(1) * apart.clamp_max(1).square().to(at::kFloat);
}

}  // namespace fieldcast::dynamics
