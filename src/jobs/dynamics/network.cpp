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
  const c10::Device device = network.device();
  return marble::encode_by_least_squares(network.field(), sites.unit.index_select(0, used).to(device),
                                         anomalies.index_select(1, used).to(device), stored.prior.to(device),
                                         network.encoder_steps)
      .cpu();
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
    const Tensor completed = network.decode(survey.sites, codes).flatten(1);
    const Tensor known = rows.index_select(0, gappy);
    rows.index_copy_(0, gappy, at::where(known.isnan(), completed, known));
  }
  return stored.basis.encode(rows) * stored.gain;
}

}  // namespace

Network Network::to(c10::Device device) const {
  Network there = *this;
  for (marble::Field& own : there.fields) own = own.to(device);
  there.ode = ode.to(device);
  there.alpha = alpha.to(device);
  return there;
}

Tensor Network::encode(const Survey& survey, const Sites& sites, const Tensor& anomalies) const {
  const at::NoGradGuard no_grad;
  if (stored) return projected_codes(*this, *stored, survey, sites, anomalies);
  const ops::Points points = field().locate(sites.unit);
  std::vector<Tensor> codes;
  for (const Tensor& block : anomalies.split(field().samples_per_block())) {
    std::vector<Tensor> parts = block.to(device()).chunk(std::ssize(fields), 2);
    for (size_t f = 0; f < fields.size(); ++f) {
      const ops::Targets targets = marble::averaged_by_sample(marble::targets_of(parts[f]));
      parts[f] = marble::encode_by_descent(fields[f], points, targets, alpha, encoder_steps);
    }
    codes.push_back(at::cat(parts, 1));
  }
  return at::cat(codes).cpu();
}

Tensor Network::decode(const Sites& sites, const Tensor& codes) const {
  const ops::Points points = field().locate(sites.unit);
  std::vector<Tensor> parts = codes.to(device()).chunk(std::ssize(fields), 1);
  for (size_t f = 0; f < fields.size(); ++f) parts[f] = fields[f].decode(points, parts[f]);
  return (parts.size() == 1 ? parts[0] : at::cat(parts, 2)).cpu();
}

Tensor Network::states_of(const Survey& survey, const Given& given) const {
  const Tensor anomalies = given.values - survey.carried(climatology, given.sites).on(given.days);
  return (encode(survey, given.sites, anomalies.flatten(0, 1)).unflatten(0, given.days.sizes()) - centre) / spread;
}

Trajectory Network::roll(const Tensor& history, const std::vector<double>& leads, const Tensor& drives,
                         const Tensor& start) const {
  const Tensor all = drives.to(device());
  const auto advance = [&](const Tensor& states, int64_t step, double fraction) {
    return ode.advance(states, fraction, drive_at(all, step));
  };
  const Trajectory there = roll_out(history.to(device()), leads, radius, advance, start);
  return {there.states.cpu(), there.held_from};
}

Tensor Network::fields_of(const Survey& survey, const Tensor& states, const Query& query) const {
  return decode(query.sites, (states * spread + centre).flatten(0, 1))
      .unflatten(0, query.days.sizes())
      .add_(survey.carried(climatology, query.sites).on(query.days));
}

}  // namespace fieldcast::dynamics
