#include "omnifield/network.h"

#include "base/check.h"

namespace fieldcast::omnifield {
namespace {

Tensor initial_frequencies(int64_t axes, int64_t count, double sigma, bool gaussian, const Random& random) {
  if (gaussian) return random.normal({axes, count}) * sigma;
  const Tensor column = at::arange(count);
  return (column.remainder(axes) == at::arange(axes).unsqueeze(1)) * column.floor_divide(axes).exp2() * sigma;
}

// L[i, 2j] = sin(i ω) and L[i, 2j + 1] = cos(i ω), with ω = 10000^(-2j / d).
Tensor initial_latents(const Shape& shape, Start::Latents kind, const Random& random) {
  if (kind == Start::Latents::kRandom) return random.normal({shape.variables, shape.latents, shape.width});
  const Tensor rates = at::pow(1e4, at::arange(0, shape.width, 2, at::kDouble) / -shape.width);
  const Tensor phases = at::arange(shape.latents).unsqueeze(1) * rates;
  Tensor table = at::stack({phases.sin(), phases.cos()}, 2).flatten(1).slice(1, 0, shape.width);
  if (kind == Start::Latents::kUnitSine) table = table / table.norm(2, 1, true);
  return table.to(at::kFloat).repeat({shape.variables, 1, 1});
}

void add_block(const Initialiser& add, const std::string& prefix, const Shape& shape) {
  add.attention(prefix + "self.", shape.width, shape.self, 0);
  add.feed_forward(prefix + "ff.", shape.width);
}

// L + Att(L, X) as [V, B, n, d], from tokens that are normed but for their gain and bias. The bias adds the same to
// each score of a query, and the same to each value, so it is applied once afterwards.
Tensor gather_tokens(const Tensors& encoder, const Tensor& tokens, const Tensor& present, Heads heads) {
  const Tensors att = under(encoder, "att.");
  const Tensor table = encoder.at("L").unsqueeze(1);
  const Tensor queries = affine(normed(table, att, "ln"), att.at("Wq")).expand({-1, tokens.size(1), -1, -1});
  const auto project = [&](const char* name) {
    return by_head(affine(tokens, att.at(name) * att.at("lnc_g").unsqueeze(2)), heads.count);
  };
  const Tensor joined = attend(by_head(queries, heads.count), project("Wk"), project("Wv"), present,
                               1 / std::sqrt(static_cast<double>(heads.width)), tokens.size(0));
  const Tensor value_bias = affine(att.at("lnc_b").unsqueeze(1), att.at("Wv")).unsqueeze(1);
  return table + affine(joined + value_bias, att.at("Wo"), att.at("bo"));
}

Tensor mean_row(const Latents& latents) {
  if (!latents.present.defined()) return latents.rows.mean(1);
  const Tensor counted = latents.present.unsqueeze(2);
  return (latents.rows * counted).sum(1) / counted.sum(1);
}

}  // namespace

Tensor fourier_features(const Tensor& u, const Tensor& frequencies) {
  const Tensor phases = at::matmul(u, frequencies);
  return at::cat({phases.sin(), phases.cos()}, -1);
}

Network::Network(Shape shape, const Start& start, const Random& random) : shape_(shape) {
  weights_["B_space"] =
      initial_frequencies(shape.coordinates, shape.space_features, start.space_sigma, start.gaussian, random["space"]);
  weights_["B_time"] = initial_frequencies(1, shape.time_features, start.time_sigma, start.gaussian, random["time"]);
  const Initialiser each{weights_, shape.variables, random};
  const Initialiser shared{weights_, 1, random};
  each.linear("mlp.W1", "mlp.b1", shape.inputs, shape.embedding);
  each.linear("mlp.W2", "mlp.b2", shape.embedding, shape.embedding);
  for (int64_t k = 0; k < shape.stages; ++k) {
    const std::string prefix = fmt::format("enc{}.", k);
    weights_[prefix + "L"] = initial_latents(shape, start.latents, random[prefix]);
    each.attention(prefix + "att.", shape.width, shape.cross, shape.embedding + 2 * shape.space_features);
    add_block(each, prefix, shape);
    if (k == 0 || shape.feedback == Feedback::kAdded) continue;
    (shape.feedback == Feedback::kOwnMap ? each : shared)
        .linear(prefix + "G", prefix + "b", shape.width, shape.latents * shape.width);
  }
  for (int64_t l = 0; l < shape.trunk_layers; ++l) add_block(shared, fmt::format("trunk{}.", l), shape);
  const int64_t query = 2 * (shape.space_features + shape.time_features);
  each.attention("dec.att.", query, shape.cross, shape.width);
  if (shape.decoder_feed_forward) each.feed_forward("dec.ff.", query);
  each.linear("dec.W_out", "dec.b_out", query, shape.outputs);
}

Tensors Network::parameters() const {
  Tensors learned = weights_;
  std::erase_if(learned, [](const auto& entry) { return entry.first.starts_with("B_"); });
  return learned;
}

Latents Network::encode(const Tokens& given) const {
  const int64_t samples = given.inputs.size(1);
  Tensor inputs = given.inputs;
  Tensor places = given.places;
  Tensor keys;
  Latents latents;
  if (given.present.defined()) {
    const Tensor variables = given.present.any(2, true);
    if (count_true(variables.any(0)) < samples) reject("a sample has no reading of any variable");
    inputs = at::where(given.present.unsqueeze(3), inputs, 0);
    places = at::where(given.present.unsqueeze(3), places, 0);
    // An absent variable attends to its padding, which keeps its unused rows finite.
    keys = (given.present | ~variables).flatten(0, 1);
    latents.present = variables.transpose(0, 1).expand({-1, -1, shape_.latents}).reshape({samples, -1});
  }
  const Tensor hidden = at::gelu(affine(inputs, weights_.at("mlp.W1"), weights_.at("mlp.b1")));
  Tensor tokens = at::cat(
      {affine(hidden, weights_.at("mlp.W2"), weights_.at("mlp.b2")), fourier_features(places, weights_.at("B_space"))},
      3);
  tokens = at::layer_norm(tokens, tokens.size(3));

  const int64_t rows = samples * shape_.latents;
  std::vector<Block> trunk;
  for (int64_t l = 0; l < shape_.trunk_layers; ++l) {
    trunk.emplace_back(under(weights_, fmt::format("trunk{}.", l)), shape_.self,
                       rows * shape_.variables * shape_.stages);
  }
  for (int64_t k = 0; k < shape_.stages; ++k) {
    const Tensors encoder = under(weights_, fmt::format("enc{}.", k));
    Tensor own = gather_tokens(encoder, tokens, keys, shape_.cross);
    const Tensor code = k > 0 ? mean_row(latents) : Tensor();
    if (encoder.contains("G")) {
      const Tensor& map = encoder.at("G");
      own = own + affine(code.expand({map.size(0), -1, -1}), map, encoder.at("b")).unflatten(2, {shape_.latents, -1});
    }
    own = Block(encoder, shape_.self, rows)(own);
    if (k > 0 && shape_.feedback == Feedback::kAdded) own = own + code.unsqueeze(1);
    Tensor all = own.transpose(0, 1).reshape({1, samples, -1, shape_.width});
    for (const Block& block : trunk) all = block(all, latents.present);
    latents.rows = all.squeeze(0);
  }
  return latents;
}

}  // namespace fieldcast::omnifield
