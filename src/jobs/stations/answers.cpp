#include "jobs/stations/answers.h"

#include <ATen/Parallel.h>

#include <algorithm>

#include "base/gradients.h"
#include "data/tables/directions.h"
#include "data/tables/times.h"

namespace fieldcast::stations {
namespace {

constexpr int64_t kQueriesAtOnce = 768;
constexpr int64_t kMostScenesAtOnce = 32;

// Questions that share one scene and lead.
struct Group {
  int64_t origin, lead;
  Tensor rows;
};

// The time of the last reading up to each cutoff, or of the first if there is none.
Tensor latest_by(const Record& record, const Tensor& cutoff) {
  return rows_at(record.times, (at::searchsorted(record.times, cutoff.contiguous(), false, true) - 1).clamp_min(0));
}

class Answering {
 public:
  Answering(const StationsParts& parts, const Record& record, const Questions& questions,
            const std::vector<int64_t>& variables)
      : parts_(parts),
        survey_(parts.survey),
        record_(record),
        questions_(questions),
        surroundings_(survey_, record),
        wanted_(at::tensor(variables, at::kLong)),
        sloped_(needs_gradient({questions.sites.points, questions.sites.covariates})),
        result_{variables} {
    const int64_t count = questions.site.numel();
    const int64_t width = wanted_.numel();
    result_.means = at::empty({count, width, kMethods});
    result_.quantiles = at::zeros({count, width, kLevels});
    result_.readings = at::full({count, width}, NAN, at::kFloat);
    result_.scales = at::ones({count, width});
    result_.doubts = at::empty({count, width});
    result_.situations = at::full({count, width}, int64_t{kAbsent}, at::kLong);
    const Tensor bound =
        (record.first_negative > questions.cutoff.unsqueeze(1)) & (survey_.each(&Traits::never_negative) > 0);
    const Tensor least = at::where(bound, 0, survey_.each(&Traits::least));
    result_.floors = ((least - survey_.each(&Traits::mean)) / survey_.each(&Traits::scale))
                         .index_select(1, wanted_)
                         .clamp_min(-1e30)
                         .to(at::kFloat);
  }

  Answers finish() {
    const int64_t count = questions_.site.numel();
    at::parallel_for(0, (count + kQueriesAtOnce - 1) / kQueriesAtOnce, 1, [&](int64_t begin, int64_t end) {
      for (int64_t block = begin; block < end; ++block)
        fill_climate(block * kQueriesAtOnce, (block + 1) * kQueriesAtOnce);
    });
    // Small groups share a batch, and threads take whole batches. Threads share a large group. The repeats
    // that pad a batch would count twice in derivatives.
    std::vector<std::vector<Group>> batches;
    for (const Group& group : grouped()) {
      const int64_t size = group.rows.numel();
      if (size > kQueriesAtOnce || sloped_) {
        answer_batch({group});
        continue;
      }
      const auto joined = batches.empty() ? 0 : std::ssize(batches.back()) + 1;
      if (joined == 0 || joined > kMostScenesAtOnce || joined * size > kQueriesAtOnce) batches.emplace_back();
      batches.back().push_back(group);
    }
    at::parallel_for(0, std::ssize(batches), 1, [&](int64_t begin, int64_t end) {
      for (int64_t b = begin; b < end; ++b) answer_batch(batches[b]);
    });
    return result_;
  }

 private:
  // Every method starts as the climatology.
  void fill_climate(int64_t first, int64_t stop) const {
    const Places places = questions_.sites.select(questions_.site.slice(0, first, stop));
    const Tensor terms = survey_.cadence.terms(questions_.time.slice(0, first, stop));
    for (int64_t w = 0; const int64_t v : result_.variables) {
      const Normals normals = survey_.climate.at(places, v, survey_.geometry);
      const Traits& traits = survey_.traits[v];
      result_.means.slice(0, first, stop)
          .select(1, w)
          .copy_(((normals.coefficients * terms).sum(1, true) - traits.mean) / traits.scale);
      result_.doubts.slice(0, first, stop).select(1, w++).copy_(normals.doubt / traits.scale);
    }
  }

  // A scene is taken a whole number of steps before its question: the fewest that keep to the cutoff and still hold a
  // reading in their last step. Returns the groups from the smallest up.
  std::vector<Group> grouped() {
    const int64_t step = record_.step;
    const Tensor latest = latest_by(record_, questions_.cutoff);
    const Tensor leads = result_.leads = leads_of(survey_, record_, questions_.time, questions_.cutoff);
    const Tensor origins = at::minimum(questions_.cutoff, latest + step - 1);
    const Tensor rows = indices_where(result_.leads >= 0);
    const Tensor moments = at::where(questions_.time - leads * step >= latest, questions_.time - leads * step, origins);
    const auto [keys, order] = rows_at(moments * (survey_.horizon + 1) + leads, rows).sort(true, 0, false);
    const Tensor sizes = std::get<2>(at::unique_consecutive(keys, false, true));
    std::vector<Group> groups;
    if (rows.numel() == 0) return groups;
    for (const Tensor& members : rows_at(rows, order).split_with_sizes(to_vector<int64_t>(sizes))) {
      const int64_t row = *members.const_data_ptr<int64_t>();
      groups.push_back({moments.const_data_ptr<int64_t>()[row], leads.const_data_ptr<int64_t>()[row], members});
    }
    std::ranges::stable_sort(groups, {}, [](const Group& group) { return group.rows.numel(); });
    return groups;
  }

  void answer_batch(const std::vector<Group>& groups) const {
    const at::AutoGradMode mode(sloped_);
    const int64_t size = groups.back().rows.numel();
    std::vector<int64_t> origins;
    std::vector<int64_t> leads;
    std::vector<Tensor> padded;  // with repeats, which get the same answers
    for (const Group& group : groups) {
      origins.push_back(group.origin);
      leads.push_back(group.lead);
      padded.push_back(rows_at(group.rows, at::arange(size).clamp_max(group.rows.numel() - 1)));
    }
    const Outlook outlook(survey_, record_, surroundings_, record_.scenes(at::tensor(origins, at::kLong)));
    const std::vector<omnifield::Latents> latents =
        parts_.published ? std::vector{parts_.published->encode(survey_, outlook.scenes().values, record_.sites)}
                         : parts_.ensemble.encode(outlook.scenes(), record_.sites);
    const std::vector<Tensor> chunks = at::stack(padded).split(kQueriesAtOnce, 1);
    at::parallel_for(0, std::ssize(chunks), 1, [&](int64_t begin, int64_t end) {
      const at::AutoGradMode in_thread(sloped_);
      for (int64_t c = begin; c < end; ++c) answer_chunk(outlook, latents, chunks[c], at::tensor(leads, at::kLong));
    });
  }

  void answer_chunk(const Outlook& outlook, const std::vector<omnifield::Latents>& latents, const Tensor& table,
                    const Tensor& leads) const {
    const Tensor rows = table.flatten();
    const Places places = questions_.sites.select(rows_at(questions_.site, rows));
    const Evidence evidence = outlook.gather(places, leads.unsqueeze(1).expand_as(table));
    const auto wanted = [&](const Tensor& all) { return all.index_select(1, wanted_); };
    const Regression::Estimate base = parts_.regression.estimate(evidence);
    const Tensor means = rows_at(result_.means, rows);
    const Tensor regression = means.select(2, kClimatology) + wanted(base.anomalies);
    means.slice(2, 0, kClimatology).copy_(regression.unsqueeze(2));
    if (parts_.published) {
      means.select(2, kOmnifield)
          .copy_(wanted(parts_.published->decode(survey_, latents[0], places, leads).cpu().flatten(0, 1) /
                        z_factors(survey_)));
    } else if (parts_.has_network()) {
      const Correction correction =
          parts_.ensemble.calibrated(parts_.ensemble.uncalibrated(latents, places, evidence), evidence);
      const Tensor mean = means.select(2, kOmnifield).add_(wanted(correction.shifts * base.scales));
      result_.quantiles.index_copy_(0, rows,
                                    mean.unsqueeze(2) + wanted(correction.quantiles * base.scales.unsqueeze(2)));
    }
    const Tensor readings = at::full({rows.numel(), wanted_.numel()}, NAN, at::kFloat);
    for (int64_t w = 0; w < wanted_.numel(); ++w)
      add_classical(outlook.scenes(), evidence, w, means.select(1, w), readings.select(1, w));
    const Tensor situations = wanted(evidence.situations);
    result_.means.index_copy_(0, rows, means);
    result_.readings.index_copy_(0, rows, readings);
    result_.scales.index_copy_(0, rows, wanted(base.scales));
    result_.situations.index_copy_(0, rows, situations);
    result_.doubts.index_copy_(0, rows,
                               rows_at(result_.doubts, rows) * ((situations == kNew) | (situations == kAbsent)));
  }

  // Where a method has nothing to go by, the regression's answer stays.
  void add_classical(const Scenes& scenes, const Evidence& evidence, int64_t w, const Tensor& means,
                     const Tensor& readings) const {
    const int64_t v = result_.variables[w];
    const Stencils& stencils = evidence.stencils[v];
    const Tensor scene_of = at::arange(means.size(0)).floor_divide(means.size(0) / scenes.values.size(0));
    const Tensor around = scenes.values.select(2, v)
                              .take(scene_of.unsqueeze(1) * scenes.values.size(1) + stencils.sites.clamp_min(0))
                              .masked_fill_(stencils.sites < 0, 0);
    const Tensor usable = (stencils.sites.select(1, 0) >= 0) & ~around.sum(1).isnan();
    around.nan_to_num_();
    const auto estimate = [&](const Tensor& weights) {
      return at::where(usable, (weights * around).sum(1), means.select(1, kRegression));
    };
    const Tensor kriged = estimate(survey_.traits[v].of_values.solve(stencils).weights);
    means.select(1, kKriging).copy_(kriged);
    means.select(1, kInverseDistance).copy_(estimate(stencils.inverse_distance_weights()));

    const Tensor persisted = at::full({means.size(0)}, NAN, at::kFloat);
    const auto values = scenes.values.accessor<float, 3>();
    const auto* const own = evidence.own.const_data_ptr<int64_t>();
    const auto* const leads = evidence.leads.const_data_ptr<int64_t>();
    const auto* const times = scenes.times.const_data_ptr<int64_t>();
    auto* const latest = persisted.data_ptr<float>();
    auto read = readings.accessor<float, 1>();
    for (int64_t q = 0; q < read.size(0); ++q) {
      const int64_t scene = q / (read.size(0) / values.size(0));
      if (own[q] < 0) continue;
      latest[q] = record_.values.latest(own[q] * survey_.count() + v, times[scene]);
      if (leads[q] == 0 && !std::isnan(values[scene][own[q]][v])) read[q] = latest[q];
    }
    means.select(1, kPersistence).copy_(at::where(persisted.isnan(), kriged, persisted));
  }

  const StationsParts& parts_;
  const Survey& survey_;
  const Record& record_;
  const Questions& questions_;
  Surroundings surroundings_;
  Tensor wanted_;
  bool sloped_;  // derivatives are being recorded
  Answers result_;
};

}  // namespace

Tensor leads_of(const Survey& survey, const Record& record, const Tensor& time, const Tensor& cutoff) {
  const Tensor latest = latest_by(record, cutoff);
  // The middle of February comes less than a month after that of January.
  const Tensor elapsed = is_months(record.step) ? survey.cadence.step_of(time) - survey.cadence.step_of(latest)
                                                : (time - latest).floor_divide(record.step);
  const Tensor leads = at::maximum(elapsed, (time - cutoff + record.step - 1).floor_divide(record.step));
  return leads.masked_fill((latest > cutoff) | (leads > survey.horizon), -1);
}

Answers answer(const StationsParts& parts, const Record& record, const Questions& questions,
               const std::vector<int64_t>& variables) {
  std::vector<int64_t> all = variables;
  for (const int64_t v : variables) {
    if (is_direction(parts.survey.variables[v]) && std::ranges::count(all, v + 1) == 0) all.push_back(v + 1);
  }
  return Answering(parts, record, questions, all).finish();
}

// The choice for lead 0 was made at stations without a past. The classical methods cannot use a past or another
// variable, so those questions stay with the network or the regression.
Tensor Answers::chosen(const StationsParts& parts, int64_t w) const {
  const Tensor choice = parts.choice.select(1, variables[w]);
  const bool network = !parts.ensemble.members.empty() || choice[kInterpolation].item<int64_t>() == kOmnifield;
  const Tensor now =
      at::where(situations.select(1, w) == kNew, choice[kInterpolation], int64_t{network ? kOmnifield : kRegression});
  return at::where(leads > 0, choice[kForecast], now).masked_fill(leads < 0, int64_t{kClimatology});
}

Distributions Answers::by(const StationsParts& parts, int64_t w, const Tensor& methods) const {
  const int64_t v = variables[w];
  const Traits& traits = parts.survey.traits[v];
  const Tensor usual = (methods == kClimatology) | (leads < 0);
  const Tensor learned = (methods == kOmnifield) & ~usual & !parts.ensemble.members.empty();
  Tensor centres = means.select(1, w).gather(1, methods.unsqueeze(1));
  const Tensor errors =
      rows_at(parts.errors.select(2, v).flatten(0, 1), methods * kChosenTasks + (leads > 0)) * scales.narrow(1, w, 1);
  Tensor all = centres + at::where(usual.unsqueeze(1), parts.survey.anomaly_quantiles[v], errors);
  all = at::where(learned.unsqueeze(1), quantiles.select(1, w), all);
  // Errors at held-out stations have the climate's in them already.
  all = widened(all, doubts.select(1, w) * (usual | learned | (leads > 0)));

  // A reading is its own best estimate, except where the published network is to reconstruct it.
  Tensor exact = traits.constant ? at::zeros_like(centres) : readings.narrow(1, w, 1);
  if (parts.published && !traits.constant) exact = exact.masked_fill((methods == kOmnifield).unsqueeze(1), NAN);
  centres = at::where(exact.isnan(), centres, exact).squeeze(1);
  const double most = std::min((traits.most - traits.mean) / traits.scale, 1e30);
  return {centres.clamp_min(floors.select(1, w)).clamp_max(most), at::where(exact.isnan(), all, exact).detach(),
          floors.select(1, w), most};
}

}  // namespace fieldcast::stations
