#include "jobs/steady/registration.h"

#include "data/neighbours.h"

namespace fieldcast::steady {
namespace {

constexpr int64_t kStarts = 3;
constexpr int kWallSteps = 12;
constexpr int kMatchingSteps = 12;
constexpr double kIndependentProbes = 20;  // neighbouring probes share the error that another mesh brings
constexpr double kTolerance = 0.3;         // of the gap between sites

Tensor moved_by(const Reference& reference, const Tensor& code) {
  return reference.sites + at::mv(reference.moves.modes, code.to(at::kFloat)).view(reference.sites.sizes());
}

// The nearest shape that the mesh is known to take.
Tensor projected(const Reference& reference, const Tensor& places) {
  return moved_by(reference, reference.moves.encode((places - reference.sites).to(at::kFloat).view({1, -1}))[0]);
}

bool coincide(const Reference& reference, const Tensor& a, const Tensor& b) {
  return count_true((a - b).norm(2, 1) > (kTolerance * reference.gaps).clamp_min(kSamePlace)) == 0;
}

struct Fitted {
  Tensor code;
  double misfit;
  double beside_slack = 0;
};

// Gauss-Newton on the distances from the probes outside the shape. Unlike matching points, this cannot lock onto the
// wrong row of a regular mesh, and it works for any mesh of the shape.
Fitted fit_walls(const Reference& reference, const Tensor& distances, Tensor code) {
  const Outline& outline = reference.outline;
  const Tensor modes = reference.moves.modes.unflatten(0, reference.sites.sizes());
  const Tensor precision = reference.moves.variances.to(at::kDouble).reciprocal();
  Fitted best{code, INFINITY};
  for (int step = 0; step < kWallSteps; ++step) {
    const Tensor sites = moved_by(reference, code);
    const Neighbours found = nearest(sites, outline.probes, 1);
    const Tensor outside = indices_where(found.distances.flatten() > outline.slack);
    if (outside.numel() == 0) break;
    const Tensor site = found.indices.take(outside);
    const Tensor own = found.distances.take(outside);
    const Tensor residual = own - distances.take(outside);
    const double misfit = as_number(residual.square().mean());
    const bool settled = misfit > 0.9 * best.misfit && step > 3;
    if (misfit < best.misfit)
      best = {code, misfit, as_number((residual / outline.slack.take(outside)).square().mean())};
    if (settled || misfit < 1e-16) break;
    const Tensor away = (sites.index_select(0, site) - outline.probes.index_select(0, outside)) / own.unsqueeze(1);
    const Tensor slopes = (modes.index_select(0, site) * away.unsqueeze(2)).sum(1);
    const Tensor pull = precision * (misfit * static_cast<double>(outside.numel()) / kIndependentProbes);
    code =
        code - at::linalg_solve(at::mm(slopes.t(), slopes) + pull.diag(), at::mv(slopes.t(), residual) + pull * code);
  }
  return best;
}

// Takes each site's nearest point, fits a move to those, and repeats until they agree.
std::optional<Tensor> match_points(const Reference& reference, const Tensor& places, Tensor sites) {
  Tensor previous;
  for (int step = 0; step < kMatchingSteps; ++step) {
    Tensor matched = places.index_select(0, nearest(places, sites, 1).indices.flatten());
    if (previous.defined() && matched.equal(previous)) break;
    sites = projected(reference, matched);
    if (coincide(reference, sites, matched)) return matched;
    previous = matched;
  }
  return std::nullopt;
}

}  // namespace

bool is_a_move(const Reference& reference, const Tensor& places) {
  return coincide(reference, projected(reference, places), places);
}

Registration registered(const Reference& reference, const Tensor& places) {
  const Tensor distances = nearest(places, reference.outline.probes, 1).distances.flatten();
  const Tensor unlikeness = (reference.known_depths - (distances - reference.outline.slack).relu()).square().sum(1);
  Fitted best{at::zeros({reference.moves.rank()}, at::kDouble), INFINITY};
  for (const int64_t start : to_vector<int64_t>(unlikeness.argsort(true, 0, false).slice(0, 0, kStarts))) {
    const Tensor from = reference.outline.moves() ? reference.known_codes[start].to(at::kDouble) : best.code;
    const Fitted fitted = fit_walls(reference, distances, from);
    if (places.size(0) == reference.sites.size(0)) {
      if (const auto matched = match_points(reference, places, moved_by(reference, fitted.code))) return {*matched};
    }
    if (fitted.misfit < best.misfit) best = fitted;
  }
  return {moved_by(reference, best.code), std::isfinite(best.misfit) ? std::sqrt(best.misfit) : 0,
          std::sqrt(best.beside_slack), false};
}

}  // namespace fieldcast::steady
