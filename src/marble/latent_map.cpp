#include "marble/latent_map.h"

#include "marble/weights.h"

namespace fieldcast::marble {

Tensors latent_map_weights(int64_t inputs, int64_t width, int64_t outputs, int64_t blocks, const Random& random) {
  Tensors weights{{"beta", at::full({blocks, 2}, 0.5, at::kFloat)}};
  for (int64_t b = 0; b < blocks; ++b) {
    add_linear(weights, std::to_string(b) + "_in", inputs, width, random);
    add_linear(weights, std::to_string(b) + "_out", width, inputs, random);
  }
  add_linear(weights, "last", inputs, outputs, random);
  return weights;
}

Tensor map_codes(const Tensors& weights, Tensor codes) {
  const Tensor sharpness = at::softplus(weights.at("beta"));
  for (int64_t b = 0; b < sharpness.size(0); ++b) {
    const Tensor hidden = swish(apply_linear(weights, std::to_string(b) + "_in", codes), sharpness[b][0]);
    codes = codes + swish(apply_linear(weights, std::to_string(b) + "_out", hidden), sharpness[b][1]);
  }
  return apply_linear(weights, "last", codes);
}

}  // namespace fieldcast::marble
