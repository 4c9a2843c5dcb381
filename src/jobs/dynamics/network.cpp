#include "jobs/dynamics/network.h"

#include <algorithm>

#include "base/check.h"
#include "data/neighbours.h"
#include "jobs/dynamics/anomalies.h"

namespace fieldcast::dynamics {
namespace {

// More points than this per code entry no longer sharpen a code.
constexpr int64_t kPointsPerEntry = 32;
constexpr int64_t kFewestEncoderPoints = 4096;

Tensor least_squares_codes(const Network& network, const StoredCodes& stored, const Sites& sites,
                           const Tensor& anomalies) {
  const Tensor read = indices_where((~anomalies.isnan()).any(2).any(0));
  const int64_t count = std::min(read.size(0), std::max(kFewestEncoderPoints, kPointsPerEntry * stored.basis.rank()));
  const Tensor used = read.index_select(0, Random(0).subset(count, read.size(0)));
  return marble::encode_by_least_squares(network.field, sites.unit.index_select(0, used),
                                         anomalies.index_select(1, used), stored.prior, network.encoder_steps);
}

// The dynamics learned from projections of whole frames at the training sites. So the field completes each frame
// there, and the projection of that is the code: a least-squares code itself may drift where the field is insensitive.
Tensor projected_codes(const Network& network, const StoredCodes& stored, const Survey& survey, const Sites& sites,
                       const Tensor& anomalies) {
  const Neighbours match = nearest(sites.places, survey.sites.places, 1);
  const Tensor at_sites =
      anomalies.index_select(1, match.indices.flatten()).masked_fill_(match.distances >= kSamePlace, NAN);
  const Tensor rows = as_rows(at_sites, network.climatology);
  if (const Tensor gappy = indices_where(rows.isnan().any(1)); gappy.numel() > 0) {
    const Tensor codes = least_squares_codes(network, stored, sites, anomalies.index_select(0, gappy));
    const Tensor completed = network.field.decode(network.field.locate(survey.sites.unit), codes).flatten(1);
    const Tensor known = rows.index_select(0, gappy);
    rows.index_copy_(0, gappy, at::where(known.isnan(), completed, known));
  }
  return stored.basis.encode(rows) * stored.gain;
}

}  // namespace

Tensor Network::encode(const Survey& survey, const Sites& sites, const Tensor& anomalies) const {
  const at::NoGradGuard no_grad;
  if (stored) return projected_codes(*this, *stored, survey, sites, anomalies);
  const ops::Points points = field.locate(sites.unit);
  std::vector<Tensor> codes;
  for (const Tensor& block : anomalies.split(field.samples_per_block())) {
    codes.push_back(marble::encode_by_descent(field, points, marble::averaged_by_sample(marble::targets_of(block)),
                                              alpha, encoder_steps));
  }
  return at::cat(codes);
}

Trajectory Network::roll(const Tensor& history, const std::vector<double>& leads) const {
  return roll_out(history, leads, radius,
                  [&](const Tensor& states, double fraction) { return ode.advance(states, fraction); });
}

Tensor Network::forecast(const Survey& survey, const Given& given, const Query& query, Observer& observer) const {
  const Tensor anomalies = given.values - survey.carried(climatology, given.sites).on(given.days);
  const Tensor codes = encode(survey, given.sites, anomalies.flatten(0, 1)).unflatten(0, given.days.sizes());
  const Trajectory trajectory = roll((codes - centre) / spread, query.leads);
  if (std::isfinite(trajectory.held_from)) {
    observer.note(
        fmt::format("from step {:g}, a forecast outgrew all the training data and was held at a bound; do not "
                    "rely on it from there",
                    trajectory.held_from));
  }
  return field.decode(field.locate(query.sites.unit), (trajectory.states * spread + centre).flatten(0, 1))
      .unflatten(0, query.days.sizes())
      .add_(survey.carried(climatology, query.sites).on(query.days));
}

}  // namespace fieldcast::dynamics
