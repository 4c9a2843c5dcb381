// x = q + Att(q, h); optionally x += FF(x); then a linear head. Queries far outnumber latent rows, so all that can be
// multiplied into the rows is, once for each sample.
#include "omnifield/network.h"
#include "ops/attention.h"
#include "ops/tiles.h"

namespace fieldcast::omnifield {
namespace {

// A query is q = [γ(place), γ(lead)], and the lead is the same for a whole sample. So its layer norm, before gain and
// bias, is (γ(place) / σ, 1 / σ, μ / σ) times a matrix of the sample's. A last entry of 1 will carry the bias.
Tensor short_queries(const Tensor& queries, int64_t spatial) {
  const Tensor mean = queries.mean(2, true);
  const Tensor inverse = ((queries - mean).square().mean(2, true) + 1e-5).rsqrt();
  return at::cat({queries.slice(2, 0, spatial) * inverse, inverse, mean * inverse, at::ones_like(mean)}, 2);
}

// [V, B, short, H e]: from short queries to the queries of all heads.
Tensor query_map(const Tensors& att, const Tensor& lead_features) {
  const Tensor matrix = att.at("Wq") * att.at("ln_g").unsqueeze(2);
  const int64_t spatial = matrix.size(1) - lead_features.size(1);
  const auto repeated = [&](const Tensor& rows) {
    return rows.unsqueeze(1).expand({-1, lead_features.size(0), -1, -1});
  };
  return at::cat(
      {repeated(matrix.slice(1, 0, spatial)), at::matmul(lead_features, matrix.slice(1, spatial)).unsqueeze(2),
       repeated(-matrix.sum(1, true)), repeated(at::bmm(att.at("ln_b").unsqueeze(1), att.at("Wq")))},
      2);
}

// Att(q, h) · after as [V, B, Q, out], less Att's bias. `after` is [V, H e, out].
Tensor attention(const Tensors& att, const Latents& latents, const Tensor& shorts, const Tensor& lead_features,
                 const Tensor& after, Heads heads) {
  const int64_t variables = after.size(0);
  const Tensor context = normed(latents.rows.expand({variables, -1, -1, -1}), att, "lnc");
  const Tensor to_heads = query_map(att, lead_features) / std::sqrt(static_cast<double>(heads.width));
  const Tensor through =
      at::matmul(att.at("Wv").unflatten(2, {heads.count, -1}).transpose(1, 2), after.unflatten(1, {heads.count, -1}));
  ops::Rows rows{by_head(affine(context, att.at("Wk")), heads.count).mT(),
                 by_head(affine(context, through.transpose(1, 2).flatten(2)), heads.count)};
  if (latents.present.defined()) rows.biases = latents.present.to(context.scalar_type()).log().repeat({variables, 1});
  Tensor queries = shorts.repeat({variables, 1, 1});
  if (shorts.size(2) <= heads.width) {
    rows.keys = at::matmul(by_head(to_heads, heads.count), rows.keys);
    queries = queries.unsqueeze(2);
  } else {
    queries = at::bmm(queries, to_heads.flatten(0, 1)).unflatten(2, {heads.count, -1});
  }
  return ops::summed_attention(queries, rows).unflatten(0, {variables, -1});
}

}  // namespace

Tensor Network::decode(const Latents& latents, const Tensor& places, const Tensor& leads,
                       std::optional<int64_t> variable) const {
  Tensors own = under(weights_, "dec.");
  if (variable) {
    for (auto& [name, weight] : own) weight = weight.narrow(0, *variable, 1);
  }
  const Tensors att = under(own, "att.");
  const Tensor& head = own.at("W_out");
  const int64_t variables = head.size(0);
  const Tensor lead_features = fourier_features(leads.unsqueeze(1), weights_.at("B_time"));
  const Tensor queries = at::cat(
      {fourier_features(places, weights_.at("B_space")), lead_features.unsqueeze(1).expand({-1, places.size(1), -1})},
      2);

  // With no feed-forward the head follows Wo at once, and the values shrink to the outputs.
  const bool direct = !shape_.decoder_feed_forward;
  const Tensor attended = attention(att, latents, short_queries(queries, 2 * shape_.space_features), lead_features,
                                    direct ? at::bmm(att.at("Wo"), head) : att.at("Wo"), shape_.cross);
  const auto row = [](const Tensor& bias) { return bias.unsqueeze(1).unsqueeze(1); };
  if (direct) {
    const Tensor straight = at::matmul(queries, head.transpose(0, 1).flatten(1)).unflatten(2, {variables, -1});
    return attended + straight.permute({2, 0, 1, 3}) + affine(row(att.at("bo")), head, own.at("b_out"));
  }

  // The feed-forward's last layer is folded into the head too.
  const Tensor x = attended + queries + row(att.at("bo"));
  const Tensor fed = ops::in_tiles(
      x.flatten(1, 2),
      {own.at("ff.ln_g"), own.at("ff.ln_b"), own.at("ff.W1"), own.at("ff.b1"), at::bmm(own.at("ff.W2"), head)},
      2 * own.at("ff.W1").size(2), [&](const Tensor& tile, const std::vector<Tensor>& with) {
        const Tensors feed{{"ln_g", with[0]}, {"ln_b", with[1]}, {"W1", with[2]}, {"b1", with[3]}};
        return affine(gated(tile.unsqueeze(1), feed), with[4]).squeeze(1);
      });
  return fed.unflatten(1, {places.size(0), -1}) + affine(x, head) + affine(row(own.at("ff.b2")), head, own.at("b_out"));
}

}  // namespace fieldcast::omnifield
