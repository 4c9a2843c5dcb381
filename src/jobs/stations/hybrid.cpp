#include "jobs/stations/hybrid.h"

#include "jobs/stations/distribution.h"
#include "jobs/stations/tokens.h"
#include "marble/weights.h"

namespace fieldcast::stations {
namespace {

using marble::add_linear;
using marble::apply_linear;

constexpr int64_t kMostTokens = 32;
constexpr int64_t kFieldOutputs = 4;
constexpr int64_t kEdgeWidth = 32;

omnifield::Shape hybrid_shape(const Survey& survey, const Settings& settings) {
  omnifield::Shape shape = omnifield_shape(settings, survey.count());
  shape.coordinates = 3;
  shape.inputs = 3 + kChannels;
  shape.outputs = kFieldOutputs;
  return shape;
}

Tensors initial_weights(const Survey& survey, const Settings& settings, const Random& random, at::Device device) {
  Tensors weights;
  add_prefixed(
      weights, "field.",
      omnifield::Network(hybrid_shape(survey, settings), omnifield_start(settings), random["field"]).weights());
  const int64_t width = settings.integer("local.width");
  const int64_t variables = survey.count();
  add_linear(weights, "in", Evidence::feature_count(survey), width, random);
  add_linear(weights, "field", kFieldOutputs * variables, width, random, 0.02);
  add_linear(weights, "edge", Evidence::edge_count(survey), kEdgeWidth, random);
  add_linear(weights, "query", width, kEdgeWidth, random);
  add_linear(weights, "edge2", kEdgeWidth, kEdgeWidth, random);
  add_linear(weights, "pool", kEdgeWidth, width, random);
  for (int64_t l = 0; l < settings.integer("local.layers"); ++l) {
    for (const char* name : {"up", "gate", "down"})
      add_linear(weights, fmt::format("{}{}", name, l), width, width, random);
  }
  for (const auto& [name, in, out] : {std::tuple("pull", kEdgeWidth, variables), std::tuple("shift", width, variables),
                                      std::tuple("spread", width, variables * kLevels)}) {
    weights[fmt::format("W_{}", name)] = at::zeros({out, in});
    weights[fmt::format("b_{}", name)] = at::zeros({out});
  }
  return moved(weights, device);
}

// [levels - 1, levels]: from the gaps between quantiles, in units of a normal's, to their distances from the median.
Tensor accumulation() {
  const Tensor level = at::arange(kLevels);
  const Tensor gap = at::arange(kLevels - 1).unsqueeze(1);
  const Tensor signs =
      ((gap >= kMedian) & (gap < level)).to(at::kFloat) - ((gap < kMedian) & (gap >= level)).to(at::kFloat);
  return signs * normal_scores().diff().unsqueeze(1);
}

}  // namespace

Hybrid::Hybrid(const omnifield::Shape& shape, Tensors weights)
    : weights_(std::move(weights)), field_(shape, under(weights_, "field.")) {}

Hybrid::Hybrid(const Survey& survey, const Settings& settings, const Random& random, at::Device device)
    : Hybrid(hybrid_shape(survey, settings), initial_weights(survey, settings, random, device)) {}

Tensors Hybrid::parameters() const {
  Tensors learned = weights_;
  std::erase_if(learned, [](const auto& entry) { return entry.first.starts_with("field."); });
  add_prefixed(learned, "field.", field_.parameters());
  return learned;
}

int64_t Hybrid::layers() const { return std::ssize(under(weights_, "W_up")); }

omnifield::Latents Hybrid::encode(const Scenes& scenes, const Places& sites) const {
  omnifield::Tokens tokens = packed_tokens(scenes.anomalies, sites.points.to(at::kFloat),
                                           scenes.anomalies.select(3, -1).isfinite(), kMostTokens);
  tokens.inputs = at::cat({4 * tokens.places, tokens.inputs.nan_to_num().asinh()}, 3);
  return field_.encode(tokens.to(device()));
}

Correction Hybrid::correct(const omnifield::Latents& latents, const Places& places, const Evidence& evidence,
                           const Tensor& dropout) const {
  const auto layer = [&](const std::string& name, const Tensor& input) { return apply_linear(weights_, name, input); };
  const int64_t scenes = latents.rows.size(0);
  // Queries of one scene differ in their leads, so the lead enters with the local features.
  const Tensor field = field_.decode(latents, places.points.view({scenes, -1, 3}).to(device(), at::kFloat),
                                     at::zeros({scenes}, device()));
  Tensor hidden = layer("in", evidence.features.to(device())) +
                  layer("field", field.permute({1, 2, 0, 3}).flatten(0, 1).flatten(1));

  Tensor edges = at::silu(layer("edge", evidence.edges.to(device())) + layer("query", hidden).unsqueeze(1));
  edges = at::silu(layer("edge2", edges));
  const Tensor pulled = (layer("pull", edges) * evidence.pulls.to(device())).sum(1);
  hidden = hidden + layer("pool", (edges * evidence.shares.to(device())).sum(1));

  for (int64_t l = 0, count = layers(); l < count; ++l) {
    const std::string number = std::to_string(l);
    Tensor units = layer("up" + number, hidden) * at::silu(layer("gate" + number, hidden));
    if (dropout.defined()) units = units * dropout[l];
    hidden = hidden + layer("down" + number, units);
  }
  const Tensor spread = layer("spread", hidden).unflatten(1, {-1, kLevels});
  const Tensor gaps = at::softplus(spread.slice(2, 1) + 0.3);
  return {layer("shift", hidden) + pulled, spread.slice(2, 0, 1) + at::matmul(gaps, accumulation().to(device()))};
}

}  // namespace fieldcast::stations
