#include "jobs/stations/evidence_plain.h"

#include "base/gradients.h"

namespace fieldcast::stations {
namespace {

// Entries [N, k, ...] of a table [B, S, ...] at sites [N, k], with 0 in place of NaN and of padding.
struct Entries {
  Tensor values, known;

  Entries(const Tensor& table, const Tensor& scene_of, const Tensor& sites) {
    const Tensor all = table.index({scene_of.unsqueeze(1), sites.clamp_min(0)});
    known = ~all.isnan() & (sites >= 0).unsqueeze(2);
    values = all.masked_fill(~known, 0);
  }
};

// [N, K, k] float32: where each neighbour stands among `sites` [N, k].
Tensor ranks_among(const Tensor& slots, const Tensor& sites) {
  return ((slots.unsqueeze(2) == sites.unsqueeze(1)) & (slots >= 0).unsqueeze(2)).to(at::kFloat);
}

struct Kriged {
  Tensor local;   // [N, C]
  Tensor status;  // [N, 4]
};

Kriged krige(const Entries& past, const Entries& last, const Tensor& sites, const Tensor& weights,
             const Traits& traits) {
  const Tensor sizes = ((weights.abs() + kLeastSize) * (sites >= 0)).unsqueeze(2);
  const Tensor mass = (sizes * past.known).sum(1);
  const auto mean_of = [&](const Tensor& values) { return (sizes * values).sum(1) / mass.masked_fill(mass == 0, 1); };
  const Tensor means = mean_of(past.values);
  const Tensor level = mean_of((last.values - past.values) * past.known) * (traits.scale / traits.spread);
  const Tensor variance = (mean_of(past.values.square()) - means.square()).clamp_min(0);
  const Tensor roughness = softened((variance + 1e-4).sqrt() / traits.stray - 1) / 2 * (mass > 0);
  return {
      (weights.unsqueeze(2) * at::where(past.known, past.values, means.unsqueeze(1))).sum(1),
      at::cat({1 - mass.slice(1, 0, 2) / (sizes.sum(1) + 1e-9), level.slice(1, 0, 1), roughness.slice(1, 0, 1)}, 1)};
}

// [N, 1], from the own site's entries [N, 1, ...].
Tensor offsets_of(const Entries& past, const Tensor& doubt, const Tensor& local, double stray) {
  const Tensor longest = past.values.select(2, -1);
  const Tensor longer = (longest != past.values.select(2, -2)) | ~past.known.select(2, -2);
  const Tensor independent = at::where(longer, 8., at::where(past.known.select(2, 2), 3., 1.)).to(at::kFloat);
  return lasting_offset<Tensor>(longest - local.slice(1, -1), independent, doubt, static_cast<float>(stray)) *
         (past.known.select(2, -1) & (doubt > 0));
}

// [N, K, 3 + covariates]
Tensor neighbours_places(const Chosen& chosen, double spacing) {
  const Tensor offsets = at::bmm(ranks_among(chosen.slots, chosen.near.sites).to(at::kDouble), chosen.near.offsets);
  const Tensor flat = offsets.slice(2, 0, 2);
  const Tensor reach = spacing + smooth_root(flat.square().sum(2, true));
  return at::cat({flat / reach, spacing / reach * (chosen.slots >= 0).unsqueeze(2), softened(offsets.slice(2, 3))}, 2)
      .to(at::kFloat);
}

}  // namespace

void retrace(Evidence& evidence, Tensor& status, const Survey& survey, const Scenes& scenes, const Chosen& chosen) {
  std::vector<Tensor> edges{neighbours_places(chosen, survey.geometry.spacing)};
  std::vector<Tensor> locals, statuses, offsets, departures, pulls, shares;
  for (int64_t v = 0; v < survey.count(); ++v) {
    const auto entries = [&](const Tensor& table, const Tensor& sites) {
      return Entries(table.select(2, v), chosen.scene_of, sites);
    };
    const Traits& traits = survey.traits[v];
    const Tensor& sites = evidence.stencils[v].sites;
    const auto [local, own_status] = krige(entries(scenes.anomalies, sites), entries(scenes.values.unsqueeze(3), sites),
                                           sites, chosen.weights[v], traits);
    locals.push_back(local);
    statuses.push_back(own_status);

    const Tensor own = evidence.own.unsqueeze(1);
    const Entries past = entries(scenes.anomalies, own);
    offsets.push_back(offsets_of(past, entries(scenes.doubt.unsqueeze(3), own).values.squeeze(2), local, traits.stray));
    departures.push_back((past.values.squeeze(1) - local - offsets.back()) * past.known.squeeze(1));

    const Entries around = entries(scenes.anomalies, chosen.slots);
    const Tensor gaps = ((around.values - local.unsqueeze(1)) * around.known).slice(2, 0, 2) / traits.stray;
    const Tensor weights = at::bmm(ranks_among(chosen.slots, sites), chosen.weights[v].unsqueeze(2));
    const int64_t first = edges[0].size(2) + v * kEdgeFeaturesOfVariable;
    edges.insert(edges.end(), {3 * weights, softened(gaps), evidence.edges.narrow(2, first + 3, 2)});
    shares.push_back((weights.abs() + kLeastPull) * (chosen.slots >= 0).unsqueeze(2));
    pulls.push_back(gaps.slice(2, 0, 1) * shares.back());
  }
  evidence.local = at::stack(locals, 1);
  evidence.departures = at::stack(departures, 1);
  evidence.offsets = at::cat(offsets, 1);
  evidence.edges = at::cat(edges, 2);
  evidence.pulls = at::cat(pulls, 2);
  evidence.shares = at::stack(shares).mean(0);
  status = at::cat({status.slice(2, 0, 1), at::stack(statuses, 1), status.slice(2, 5)}, 2);
}

}  // namespace fieldcast::stations
