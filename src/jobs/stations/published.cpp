#include "jobs/stations/published.h"

#include <numbers>

#include "data/clock.h"
#include "jobs/stations/tokens.h"

namespace fieldcast::stations {
namespace {

constexpr double kHalfTurn = 180;

// Projected positions count as a patch that is 90 degrees across.
Tensor degrees_of(const Survey& survey, const Places& places) {
  if (!survey.geometry.geographic) return (places.points.slice(1, 0, 2) * 90).to(at::kFloat);
  const Tensor lon = (places.positions.select(1, 0) + kHalfTurn).remainder(2 * kHalfTurn) - kHalfTurn;
  return at::stack({lon, places.positions.select(1, 1)}, 1).to(at::kFloat);
}

// The exact thin-plate spline through `values` at `from` [n, 2], at `to` [m, 2].
Tensor thin_plate(const Tensor& from, const Tensor& values, const Tensor& to) {
  const auto basis = [&](const Tensor& points) {
    const Tensor r = at::cdist(points, from, 2, 2);
    return at::cat({at::xlogy(r.square(), r), at::ones({points.size(0), 1}, at::kDouble), points}, 1);
  };
  const Tensor top = basis(from);
  const Tensor system = at::cat({top, at::constant_pad_nd(top.slice(1, -3).t(), {0, 3})});
  // Least squares, since the sites may be too few or all in a line.
  const Tensor solved = std::get<0>(
      at::linalg_lstsq(system, at::constant_pad_nd(values.to(at::kDouble), {0, 3}).unsqueeze(1), 1e-13, "gelsd"));
  return at::mm(basis(to), solved).squeeze(1).to(at::kFloat);
}

// Each variable that is present, at every site where any is.
Tensor filled_by_spline(const Tensor& values, const Places& sites) {
  Tensor filled = values.clone();
  const Tensor points = sites.points.slice(1, 0, 2);
  for (const Tensor& scene : filled.unbind()) {
    const Tensor used = indices_where(scene.isfinite().any(1));
    for (const Tensor& variable : scene.unbind(1)) {
      const Tensor own = indices_where(variable.isfinite());
      if (own.numel() > 0)
        variable.index_copy_(0, used, thin_plate(rows_at(points, own), rows_at(variable, own), rows_at(points, used)));
    }
  }
  return filled;
}

}  // namespace

Tensor z_factors(const Survey& survey) {
  return (survey.each(&Traits::scale) / survey.each(&Traits::spread)).to(at::kFloat);
}

Published Published::make(const Survey& survey, const Settings& settings, const Random& random, at::Device device) {
  const auto horizon = static_cast<double>(std::max<int64_t>(survey.horizon, 1));
  const Conventions conventions{settings.text("omnifield.space_unit") == "radians" ? std::numbers::pi / kHalfTurn : 1,
                                settings.text("omnifield.time_unit") == "days"
                                    ? static_cast<double>(survey.cadence.step) / kSecondsPerDay
                                    : 1 / horizon,
                                settings.text("omnifield.fusion")};
  omnifield::Start start = omnifield_start(settings);
  if (!start.gaussian) {
    // The bands 2^j π, on coordinates scaled to ±1.
    const Tensor degrees = degrees_of(survey, survey.climate.sites);
    start.space_sigma = 2 * std::numbers::pi /
                        (conventions.degree * std::max(as_number((degrees.amax(0) - degrees.amin(0)).max()), 1e-6));
    start.time_sigma = 2 * std::numbers::pi / (conventions.step * horizon);
  }
  const omnifield::Shape shape = omnifield_shape(settings, survey.count());
  return {{shape, moved(omnifield::Network(shape, start, random).weights(), device)}, conventions};
}

omnifield::Latents Published::encode(const Survey& survey, const Tensor& values, const Places& sites) const {
  Tensor scores = values * z_factors(survey);
  if (conventions.fusion == "co-location") scores = scores.masked_fill(scores.isnan().any(2, true), NAN);
  if (conventions.fusion == "interpolation") scores = filled_by_spline(scores, sites);
  omnifield::Tokens tokens =
      packed_tokens(scores.unsqueeze(3), degrees_of(survey, sites), scores.isfinite(), sites.count());
  tokens.inputs = at::cat({tokens.places, tokens.inputs}, 3);
  tokens.places = tokens.places * conventions.degree;
  return network.encode(tokens.to(device_of(network.weights())));
}

Tensor Published::decode(const Survey& survey, const omnifield::Latents& latents, const Places& places,
                         const Tensor& leads) const {
  const at::Device device = latents.rows.device();
  const Tensor where = degrees_of(survey, places).view({leads.numel(), -1, 2}) * conventions.degree;
  return network.decode(latents, where.to(device), (leads * conventions.step).to(device)).squeeze(3).permute({1, 2, 0});
}

}  // namespace fieldcast::stations
