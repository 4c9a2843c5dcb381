// The default network: OmniField for the whole scene, joined with a local path. Its outputs are in units of the
// regression's remaining error, and start at 0.
#pragma once

#include "jobs/stations/evidence.h"
#include "omnifield/network.h"

namespace fieldcast::stations {

struct Correction {
  Tensor shifts;     ///< [N, V], of the mean
  Tensor quantiles;  ///< [N, V, levels], about the shifted mean
};

class Hybrid {
 public:
  Hybrid(const omnifield::Shape& shape, Tensors weights);
  Hybrid(const Survey& survey, const Settings& settings, const Random& random, at::Device device);

  [[nodiscard]] const omnifield::Shape& shape() const { return field_.shape(); }
  [[nodiscard]] const Tensors& weights() const { return weights_; }
  [[nodiscard]] Tensors parameters() const;
  [[nodiscard]] int64_t layers() const;
  [[nodiscard]] int64_t width() const { return weights_.at("b_in").size(0); }

  [[nodiscard]] omnifield::Latents encode(const Scenes& scenes, const Places& sites) const;
  /// On the weights' device. `dropout` [layers, N, width] holds factors for the hidden units, in training.
  [[nodiscard]] Correction correct(const omnifield::Latents& latents, const Places& places, const Evidence& evidence,
                                   const Tensor& dropout = {}) const;

 private:
  [[nodiscard]] at::Device device() const { return weights_.at("b_in").device(); }

  Tensors weights_;
  omnifield::Network field_;
};

}  // namespace fieldcast::stations
