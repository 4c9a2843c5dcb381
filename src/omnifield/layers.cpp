#include "omnifield/layers.h"

#include <cmath>

namespace fieldcast::omnifield {

void Initialiser::linear(const std::string& matrix, const std::string& bias, int64_t in, int64_t out) const {
  const double bound = 1 / std::sqrt(static_cast<double>(in));
  weights[matrix] = random[matrix].uniform({groups, in, out}, bound);
  if (!bias.empty()) weights[bias] = random[bias].uniform({groups, out}, bound);
}

void Initialiser::norm(const std::string& name, int64_t width) const {
  weights[name + "_g"] = at::ones({groups, width});
  weights[name + "_b"] = at::zeros({groups, width});
}

void Initialiser::attention(const std::string& prefix, int64_t width, Heads heads, int64_t context) const {
  norm(prefix + "ln", width);
  if (context > 0) norm(prefix + "lnc", context);
  linear(prefix + "Wq", "", width, heads.total());
  for (const char* name : {"Wk", "Wv"}) linear(prefix + name, "", context > 0 ? context : width, heads.total());
  linear(prefix + "Wo", prefix + "bo", heads.total(), width);
}

void Initialiser::feed_forward(const std::string& prefix, int64_t width) const {
  norm(prefix + "ln", width);
  linear(prefix + "W1", prefix + "b1", width, 8 * width);
  linear(prefix + "W2", prefix + "b2", 4 * width, width);
}

Tensor affine(const Tensor& x, const Tensor& matrix, const Tensor& bias) {
  if (matrix.size(0) == 1) return at::linear(x, matrix.squeeze(0).t(), bias.defined() ? bias.squeeze(0) : bias);
  const Tensor rows = x.flatten(1, -2);
  const Tensor result = bias.defined() ? at::baddbmm(bias.unsqueeze(1), rows, matrix) : at::bmm(rows, matrix);
  return result.unflatten(1, x.sizes().slice(1, x.dim() - 2));
}

Tensor normed(const Tensor& x, const Tensors& weights, const std::string& name) {
  const Tensor& gain = weights.at(name + "_g");
  const Tensor& bias = weights.at(name + "_b");
  const int64_t width = x.size(-1);
  if (gain.size(0) == 1) return at::layer_norm(x, width, gain.squeeze(0), bias.squeeze(0));
  return at::addcmul(bias.view({-1, 1, 1, width}), at::layer_norm(x, width), gain.view({-1, 1, 1, width}));
}

Tensor by_head(const Tensor& x, int64_t heads) { return x.flatten(0, 1).unflatten(2, {heads, -1}).transpose(1, 2); }

Tensor attend(const Tensor& queries, const Tensor& keys, const Tensor& values, const Tensor& present, double scale,
              int64_t groups) {
  std::optional<Tensor> mask;
  if (present.defined()) mask = present.view({present.size(0), 1, 1, -1});
  const Tensor heads = at::scaled_dot_product_attention(queries, keys, values, mask, 0, false, scale);
  return heads.transpose(1, 2).flatten(2).unflatten(0, {groups, -1});
}

Tensor gated(const Tensor& x, const Tensors& weights) {
  // Two products give contiguous halves, on which GELU and its derivative are vectorised.
  const Tensor input = normed(x, weights, "ln");
  const auto matrices = weights.at("W1").chunk(2, 2);
  const auto biases = weights.at("b1").chunk(2, 1);
  return affine(input, matrices[0], biases[0]) * at::gelu(affine(input, matrices[1], biases[1]));
}

Block::Block(const Tensors& weights, Heads heads, int64_t rows)
    : self_(under(weights, "self.")), feed_(under(weights, "ff.")), heads_(heads) {
  const int64_t width = self_.at("Wq").size(1);
  if (heads.width < width || rows <= width) return;
  const auto each = [&](const char* name) { return self_.at(name).unflatten(2, {heads.count, -1}).transpose(1, 2); };
  to_queries_ = at::matmul(each("Wq"), each("Wk").mT()).transpose(1, 2).flatten(2);
  from_values_ = at::matmul(each("Wv"), self_.at("Wo").unflatten(1, {heads.count, -1})).flatten(1, 2);
}

Tensor Block::operator()(const Tensor& h, const Tensor& present) const {
  const Tensor x = normed(h, self_, "ln");
  const bool folded = to_queries_.defined();
  const auto project = [&](const Tensor& matrix) { return by_head(affine(x, matrix), heads_.count); };
  const auto context = [&](const char* name) {
    return folded ? by_head(x, 1).expand({-1, heads_.count, -1, -1}) : project(self_.at(name));
  };
  const Tensor joined = attend(project(folded ? to_queries_ : self_.at("Wq")), context("Wk"), context("Wv"), present,
                               1 / std::sqrt(static_cast<double>(heads_.width)), h.size(0));
  const Tensor mixed = h + affine(joined, folded ? from_values_ : self_.at("Wo"), self_.at("bo"));
  return mixed + affine(gated(mixed, feed_), feed_.at("W2"), feed_.at("b2"));
}

}  // namespace fieldcast::omnifield
