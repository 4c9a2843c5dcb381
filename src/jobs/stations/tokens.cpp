#include "jobs/stations/tokens.h"

namespace fieldcast::stations {

omnifield::Tokens packed_tokens(const Tensor& inputs, const Tensor& places, const Tensor& present, int64_t most) {
  const Tensor ranks = present.permute({2, 0, 1}).cumsum(2);
  const Tensor counts = ranks.narrow(2, -1, 1);
  const Tensor slots = at::arange(std::clamp<int64_t>(counts.max().item<int64_t>(), 1, most));
  const Tensor wanted = (slots * counts.clamp_min(most)).floor_divide(most) + 1;
  const Tensor sites = at::searchsorted(ranks.contiguous(), wanted).clamp_max(places.size(0) - 1);
  const Tensor filled = slots < counts;
  const Tensor empty = ~filled.unsqueeze(3);
  const omnifield::Tokens tokens{inputs.permute({2, 0, 1, 3})
                                     .gather(2, sites.unsqueeze(3).expand({-1, -1, -1, inputs.size(3)}))
                                     .masked_fill(empty, 0),
                                 rows_at(places, sites).masked_fill(empty, 0), filled};
  filled[0].select(1, 0).logical_or_(counts.sum(0).squeeze(1) == 0);
  return count_true(filled) == filled.numel() ? omnifield::Tokens{tokens.inputs, tokens.places} : tokens;
}

omnifield::Shape omnifield_shape(const Settings& settings, int64_t variables) {
  const auto size = [&](const char* name) { return settings.integer(std::string("omnifield.") + name); };
  return {.variables = variables,
          .embedding = size("embedding"),
          .latents = size("latents"),
          .width = size("width"),
          .cross = {size("cross_heads"), size("head_width")},
          .self = {size("self_heads"), size("head_width")},
          .stages = settings.text("omnifield.fusion") == "mid" ? 1 : size("stages"),
          .trunk_layers = size("trunk_layers"),
          .space_features = size("space_features"),
          .time_features = size("time_features"),
          .feedback = settings.values().at("omnifield.feedback").get<omnifield::Feedback>(),
          .decoder_feed_forward = settings.flag("omnifield.decoder_feed_forward")};
}

omnifield::Start omnifield_start(const Settings& settings) {
  return {settings.values().at("omnifield.latent_start").get<omnifield::Start::Latents>(),
          settings.text("omnifield.features") == "gaussian", settings.number("omnifield.space_sigma"),
          settings.number("omnifield.time_sigma")};
}

}  // namespace fieldcast::stations
