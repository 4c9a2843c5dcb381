#include "jobs/steady/network.h"

#include "marble/weights.h"

namespace fieldcast::steady {
namespace {

// A mirror need not be exact, since the network is told which cases are images.
constexpr double kImageMark = 0.1;

Tensor grids_of(const Network& network, const Sample& sample) {
  Tensor hidden = at::silu(marble::apply_linear(network.encoder, "0", sample.codes));
  for (size_t l = 1; l < network.encoder.size() / 2; ++l)
    hidden = hidden + at::silu(marble::apply_linear(network.encoder, std::to_string(l), hidden));
  const Tensor grids = network.field.grids(at::cat({sample.codes, hidden}, 1));
  return network.lattice ? network.lattice->shifts(sample.images, grids) : grids;
}

ops::Points points_of(const Network& network, const Sample& sample) {
  ops::Points points = network.lattice ? ops::locate(sample.coordinates, network.lattice->axes())
                                       : network.field.locate(sample.coordinates);
  points.inputs = at::cat({points.inputs - 1, sample.features}, 2);
  return points;
}

}  // namespace

Tensors encoder_weights(int64_t inputs, int64_t width, int64_t layers, const Random& random) {
  Tensors weights;
  for (int64_t l = 0; l < layers; ++l)
    marble::add_linear(weights, std::to_string(l), l == 0 ? inputs : width, width, random);
  return weights;
}

Network Network::to(c10::Device device) const {
  Network there = *this;
  there.field = field.to(device);
  there.encoder = moved(encoder, device);
  if (lattice) there.lattice = {lattice->axes(), moved(lattice->weights(), device), field.shape()};
  return there;
}

Tensor Network::code_of(const Problem& problem) const {
  return at::constant_pad_nd(problem.code.take(entries), {0, 1}, problem.mirrored ? kImageMark : 0);
}

Tensor Network::image_of(const Survey& survey, const Problem& problem) const {
  if (!lattice) return at::empty({0, 0}, at::kFloat);
  const Tensor everywhere = problem.specimen.parameters.expand({problem.inputs.size(0), -1});
  return lattice->gathered(features.coordinates(survey.reference.unit),
                           at::cat({problem.inputs, problem.placement.shape * survey.shapes.gain, everywhere}, 1));
}

Tensor Network::decode(const Sample& sample) const {
  return ops::decode(field.layers(), points_of(*this, sample), grids_of(*this, sample));
}

Tensor Network::squared_error(const Sample& sample, const ops::Targets& targets) const {
  return ops::squared_error(field.layers(), points_of(*this, sample), grids_of(*this, sample), targets);
}

Tensor Network::answer(const Survey& survey, const Problem& problem, const Tensor& unit) const {
  const bool free = survey.reference.meshing == Meshing::kFree;
  const auto values_of = [&](const Problem& one, const Tensor& where) {
    const auto sent = [&](const Tensor& row) { return row.unsqueeze(0).to(device_of(encoder)); };
    const Tensor departures =
        decode({sent(code_of(one)), sent(image_of(survey, one)), sent(features.coordinates(where)),
                sent(free ? features.at_points(survey, one, where) : features.at_sites(one))});
    return at::addcmul(base, departures[0].cpu(), scale);
  };
  Tensor values = values_of(problem, unit);
  if (mirror) {
    // The errors on a case and on its image are partly independent, so their mean is better than either.
    const Tensor seen = values_of(mirror->image(survey, problem), free ? mirror->reflected(unit) : unit);
    const Tensor mean =
        (values + mirror->signed_values(survey, free ? seen : seen.index_select(0, mirror->partners))) / 2;
    // Of two nodes at one place, only one has an image.
    values = free ? mean
                  : at::where((mirror->partners.take(mirror->partners) == at::arange(values.size(0))).unsqueeze(1),
                              mean, values);
  }
  return values;
}

}  // namespace fieldcast::steady
