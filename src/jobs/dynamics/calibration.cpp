#include "jobs/dynamics/calibration.h"

#include <algorithm>

#include "data/neighbours.h"
#include "jobs/dynamics/trials.h"

namespace fieldcast::dynamics {
namespace {

constexpr int64_t kMostStarts = 128;
constexpr int64_t kStartsPerTrial = 32;
constexpr int64_t kWantedValues = 1 << 19;
constexpr int64_t kFewestPoints = 24;
constexpr int64_t kFolds = 4;
constexpr int64_t kFramesForTexture = 200;
// With fewer independent forecasts at a lead, the leads around it help.
constexpr double kEnoughForecasts = 30;
constexpr int64_t kEnoughRuns = 10;
constexpr double kMostWidening = 2;
// A factor on the variance must raise the log likelihood of an error by this much, to be more than luck.
constexpr double kLeastGain = 0.02;

// A row for each start and lead.
struct Errors {
  Tensor squares;  ///< [rows, n, V]; NaN is missing
  Tensor sites;    ///< [rows, n]
  Tensor leads, runs, positions, paces;

  [[nodiscard]] Errors where(const Tensor& chosen) const {
    const Tensor rows = indices_where(chosen);
    const auto some = [&](const Tensor& all) { return all.index_select(0, rows); };
    return {some(squares), some(sites), some(leads), some(runs), some(positions), some(paces)};
  }
};

// What the training frames say of the field.
struct Texture {
  Tensor activity;  ///< [sites, V]: the mean square of one step's change, over its mean
  Tensor ceilings, slopes, sills;
};

Texture texture_of(const Workload& work, const Climatology& climatology) {
  const Sites& sites = work.survey.sites;
  const Neighbours pairs = nearest(sites.places, thinned(sites.places, 512), 2);
  const Tensor firsts =
      thinned(window_starts(work.split.training, 2),
              work.affordable(0.001, 1e3 * static_cast<double>(work.frames.frame_size()), 16, kFramesForTexture));
  Tensor changes = at::zeros({sites.count(), work.frames.variables()});
  Tensor counts = changes;
  std::vector<Tensor> anomalies;
  std::vector<Tensor> paired;
  for (const Tensor& block : in_blocks(firsts, work.frames.frame_size())) {
    const Tensor values = work.frames.read(block);
    const Tensor change = (work.frames.read(block + 1) - values).square_();
    changes = changes + change.nansum(0);
    counts = counts + (~change.isnan()).sum(0);
    anomalies.push_back((values - climatology.on(work.frames.days(block))).square_().nanmean(1));
    paired.push_back(values.index_select(1, pairs.indices.flatten()).unflatten(1, pairs.indices.sizes()).flatten(0, 1));
  }
  const Tensor both = at::cat(paired);
  const Tensor own = both.select(1, 0);
  // The floor is for places that were still in training, and may not stay so.
  return {((changes / counts) / (changes / counts).nanmean(0)).nan_to_num(1) + 0.02,
          at::cat(anomalies).nanmean(0).nan_to_num(1).sqrt(),
          ((own - both.select(1, 1)).square().nanmean(0) / as_number(pairs.distances.select(1, 1).square().mean()))
              .nan_to_num(1),
          2 * (own - own.nanmean(0)).square().nanmean(0).nan_to_num(1)};
}

// Also gives the mean doubt [V] of the starts.
std::pair<Errors, Tensor> held_back_errors(const DynamicsParts& parts, const Workload& work,
                                           std::optional<Moment> deadline) {
  const Split& split = work.split;
  const int64_t per_point = (split.horizon + 1) * work.frames.variables();
  const int64_t wanted = work.affordable(0.01, 4e4, kWantedValues / 16, kWantedValues);
  const int64_t most = std::clamp<int64_t>(2 * wanted / (per_point * kFewestPoints), 8, kMostStarts);
  // Those that reach the horizon, and any that have a frame after them.
  const Tensor steps = at::cat({thinned(split.starts, most / 2),
                                thinned(forecast_starts(work.present(), split.validation, work.history, 1), most)});
  const Tensor starts = work.original.timeline.starts_at(std::get<0>(at::_unique(steps, true)), work.history);
  const Survey& survey = work.survey;
  const int64_t points = std::min(survey.sites.count(), std::max(kFewestPoints, wanted / (per_point * starts.size(0))));

  std::array<std::vector<Tensor>, 6> columns;
  std::vector<Tensor> doubts;
  Observer silent;
  for_each_trial(
      work.original, {starts, work.history, 0, split.horizon, deadline}, kStartsPerTrial, [&](const Trial& trial) {
        const Tensor sites = work.random["calibration"][std::ssize(doubts)].subset(points, survey.sites.count());
        const Query query =
            parts.query(trial.given, {survey.space, survey.sites.unit.index_select(0, sites)}, trial.leads);
        const Tensor errors = parts.answer(trial.given, query, silent) - trial.truth(work.original.frames, sites);
        const Appraisal appraisal = parts.classical.appraise(survey, trial.given);
        doubts.push_back(appraisal.doubts);
        std::vector<double> positions;
        for (const int64_t start : to_vector<int64_t>(trial.starts))
          positions.push_back(work.original.timeline.position(start));
        const Tensor scored = trial.targets >= 0;
        const auto by_start = [&](const Tensor& values) { return values.unsqueeze(1).masked_select(scored); };
        const std::array rows{errors.index({scored}).square_(),
                              sites.expand({count_true(scored), -1}),
                              trial.whole_leads.masked_select(scored),
                              by_start(trial.starts.floor_divide(work.original.frames.run_length())),
                              by_start(at::tensor(positions, at::kDouble)),
                              by_start(appraisal.paces)};
        for (size_t c = 0; c < rows.size(); ++c) columns.at(c).push_back(rows.at(c));
      });
  return {{at::cat(columns[0]), at::cat(columns[1]), at::cat(columns[2]), at::cat(columns[3]), at::cat(columns[4]),
           at::cat(columns[5])},
          at::cat(doubts).mean(0)};
}

// For each variable, the power of `factors` that makes `squares` likeliest, as normal errors with a variance by lead.
// Both are [rows, n, V].
Tensor likeliest_powers(const Tensor& squares, const Tensor& factors, const Tensor& leads) {
  const Tensor powers = at::linspace(0, 1, 5);
  const Tensor counted = ~squares.isnan() & (leads > 0).view({-1, 1, 1});
  const auto by_lead = [&](const Tensor& values) {
    return at::zeros({leads.max().item<int64_t>() + 1, values.size(2)})
        .index_add_(0, leads, values.masked_fill(~counted, 0).sum(1));
  };
  const Tensor counts = by_lead(at::ones_like(squares));
  const Tensor logarithms = factors.log().expand_as(squares);
  std::vector<Tensor> costs;
  for (const double power : to_vector<double>(powers)) {
    const Tensor variances = by_lead(squares * (logarithms * -power).exp_()) / counts.clamp_min(1);
    const Tensor cost =
        (counts * variances.clamp_min(1e-30).log() + power * by_lead(logarithms)).sum(0) / (2 * counts.sum(0));
    costs.push_back(cost.nan_to_num(0) + (power > 0 ? kLeastGain : 0));
  }
  return powers.take(at::stack(costs).argmin(0));
}

// `errors` with the factors of place and pace taken out.
Errors evened(Errors errors, const Spread& spread) {
  errors.squares =
      errors.squares / (rows_at(spread.pattern, errors.sites) * spread.pace_factors(errors.paces).unsqueeze(1));
  return errors;
}

// How many of the forecasts at a lead share no stretch of time.
double independent_count(const Errors& errors, int64_t lead) {
  const Tensor stretches = ((errors.positions - errors.positions.min()) / std::max<int64_t>(lead, 1)).floor();
  return static_cast<double>(std::get<0>(at::_unique(stretches * (errors.runs.max() + 1) + errors.runs)).numel());
}

ErrorCurve curve_of(const Errors& errors, const Tensor& ceilings) {
  const Tensor scores = at::tensor(at::ArrayRef<double>(ErrorCurve::kScores), at::kFloat);
  const Tensor levels = 2 * at::special_ndtr(scores) - 1;
  std::vector<Tensor> deviations;
  std::vector<Tensor> shapes;
  for (int64_t lead = 0; lead <= errors.leads.max().item<int64_t>(); ++lead) {
    const Errors own = errors.where(errors.leads == lead);
    // With nothing to go by, the lead before stands in, or else the climatology.
    Tensor deviation = lead > 1 ? deviations.back() : ceilings;
    Tensor shape = scores.unsqueeze(1).expand({-1, ceilings.size(0)});
    if (own.leads.numel() > 0) {
      const double count = independent_count(own, lead);
      const int64_t reach = count < kEnoughForecasts ? (lead + 2) / 5 : 0;
      const Tensor pooled = errors.where((errors.leads - lead).abs() <= reach).squares.flatten(0, 1);
      const Tensor variance = pooled.nanmean(0);
      // As Student's t does, this allows for a variance that is known from few forecasts.
      const Tensor found = at::fmax(variance, own.squares.flatten(0, 1).nanmean(0)).sqrt() * (1 + 0.5 / count);
      deviation = at::where(found.isnan(), deviation, found);
      shape = at::where(variance > 0, (pooled.nanquantile(levels, 0) / variance).sqrt(), shape);
    }
    deviations.push_back(deviation);
    shapes.push_back(shape);
  }
  return {at::stack(deviations), at::stack(shapes, 1), ceilings};
}

Spread spread_of(const Errors& errors, const Texture& texture) {
  Spread spread{.slopes = texture.slopes, .sills = texture.sills};
  spread.pattern =
      texture.activity.pow(likeliest_powers(errors.squares, rows_at(texture.activity, errors.sites), errors.leads));
  spread.least_pace = std::max(as_number(errors.paces.min()), 1e-3 * as_number(errors.paces.mean()) + 1e-20);
  const Tensor paces = errors.paces.clamp_min(spread.least_pace);
  spread.usual_pace = std::exp(as_number(paces.log().mean()));
  spread.pace_powers = likeliest_powers(errors.squares / rows_at(spread.pattern, errors.sites),
                                        (paces / spread.usual_pace).view({-1, 1, 1}), errors.leads);
  spread.curve = curve_of(evened(errors, spread), texture.ceilings);
  return spread;
}

// Whole runs where there are several, and otherwise stretches of time.
Tensor folds_of(const Errors& errors) {
  const auto [runs, run] = at::_unique(errors.runs, true, true);
  if (runs.size(0) > 1) return run.remainder(kFolds);
  const auto [positions, position] = at::_unique(errors.positions, true, true);
  return (position * kFolds).floor_divide(positions.size(0));
}

// Each error's size [rows, n, V] over the half-width of the interval that the other folds give it; NaN with no others.
Tensor sizes_apart(const Errors& errors, const Texture& texture, int64_t horizon) {
  const Tensor folds = folds_of(errors);
  Tensor sizes = at::full_like(errors.squares, NAN);
  const std::vector<double> leads = to_vector<double>(at::arange(horizon + 1));
  for (int64_t fold = 0; fold < kFolds; ++fold) {
    const Tensor held = folds == fold;
    if (count_true(held) == 0 || count_true(~held) == 0) continue;
    const Spread spread = spread_of(errors.where(~held), texture);
    const Errors own = evened(errors.where(held), spread);
    const Tensor widths = spread.curve.deviations_at(leads) * spread.curve.quantile(kUpperLevel, leads);
    sizes.index_put_({held}, own.squares.sqrt() / widths.index_select(0, own.leads).clamp_min(1e-20));
  }
  return sizes;
}

}  // namespace

Calibration calibrate(const DynamicsParts& parts, const Workload& work, std::optional<Moment> deadline) {
  const Texture texture = texture_of(work, parts.classical.climatology);
  const auto [errors, doubt] = held_back_errors(parts, work, deadline);
  const Tensor sizes = sizes_apart(errors, texture, work.split.horizon);
  const auto count_by_lead = [&](const Tensor& flags) {
    return at::zeros({work.split.horizon + 1, flags.size(2)}, at::kLong)
        .index_add_(0, errors.leads, flags.sum(1))
        .slice(0, 1);
  };
  Calibration calibration{spread_of(errors, texture),
                          count_by_lead(sizes <= 1).to(at::kDouble) / count_by_lead(~sizes.isnan())};
  calibration.spread.usual_doubt = doubt;
  // A few runs seldom show the worst that others do. How far each lies outside the others' intervals hints at it.
  if (count_true(work.split.validation.any(1)) < kEnoughRuns) {
    const Tensor needed =
        sizes.masked_fill(errors.leads.view({-1, 1, 1}) == 0, NAN).flatten(0, 1).nanquantile(2 * kUpperLevel - 1, 0);
    calibration.spread.curve.deviations.mul_(needed.nan_to_num(1).clamp(1, kMostWidening));
  }
  return calibration;
}

}  // namespace fieldcast::dynamics
