#include "base/check.h"
#include "fieldcast/stations.h"

namespace fieldcast {

const std::vector<Option>& stations_options() {
  // clang-format off
  static const std::vector<Option> options{
    {"fallback", true, "Let a classical method answer where it validates better than the network."},
    {"horizon", "auto", "The longest lead, such as `7d` or `18 steps`. `auto` is a day, but from 3 to 48 steps."},
    {"step", "auto", "The model's time step, such as `1h`. `auto` is the usual time between a sensor's readings."},
    {"lead_stride", 1, "The lead that is scored, in steps. The published network trains on its multiples.", 1, 1000},
    {"bounds", "", "Such as `rain=0:,humidity=0:100`. A variable that is not named and is never negative is bounded by 0."},
    {"screening", true, "Set aside the readings of stuck and spiking sensors."},
    {"validation.stations", 0.2, "Share of each variable's stations held back.", 0.01, 0.5},
    {"validation.share", 0.2, "Share of the times held back, at the end.", 0.01, 0.5},
    {"rejoin", true, "After scoring, train the default network again on all the readings."},

    {"local", true, "Join OmniField with the local path. Without it, the network is the published one."},
    {"local.width", 128, "Hidden units of a layer.", 1, 4096},
    {"local.layers", 2, "Gated layers.", 1, 16},
    {"local.dropout", 0.4, "Share of the hidden units dropped in training.", 0, 0.9},
    {"local.memory", 8., "Epochs over which weight decay forgets.", 0.01, 1e6},
    {"local.members", 3, "The most networks to average.", 1, 32},

    {"omnifield.fusion", "refine", "`refine` fuses the variables in each stage, and `mid` once. `co-location` reads only sites with all variables, and `interpolation` first fills each variable to all sites.", 0, 0, {"refine", "mid", "co-location", "interpolation"}},
    {"omnifield.feedback", "shared-map", "How the global code reaches the next stage: through a map inside each encoder, as in the authors' code, or `added` after it, as in their paper.", 0, 0, {"own-map", "shared-map", "added"}},
    {"omnifield.features", "gaussian", "Fourier features with random frequencies, or `fixed` bands.", 0, 0, {"gaussian", "fixed"}},
    {"omnifield.latent_start", "sine", "The learned latent rows at the start. `unit-sine` has rows of norm 1, as in the paper.", 0, 0, {"sine", "unit-sine", "random"}},
    {"omnifield.stages", 2, "Crosstalk blocks.", 1, 16},
    {"omnifield.trunk_layers", 1, "Layers of the trunk that the stages share.", 0, 16},
    {"omnifield.embedding", 16, "Width of a reading's MLP.", 1, 4096},
    {"omnifield.latents", 2, "Latent rows of each variable.", 1, 4096},
    {"omnifield.width", 16, "Width of a latent row.", 1, 4096},
    {"omnifield.cross_heads", 1, "Heads of cross-attention.", 1, 64},
    {"omnifield.self_heads", 1, "Heads of self-attention.", 1, 64},
    {"omnifield.head_width", 16, "Width of a head.", 1, 1024},
    {"omnifield.decoder_feed_forward", false, "Give each decoder a feed-forward layer."},
    {"omnifield.space_features", 4, "Frequencies in space.", 1, 1024},
    {"omnifield.space_sigma", 3., "Their deviation. With `local`, positions are in units of the network's extent.", 0, 1e6},
    {"omnifield.space_unit", "degrees", "The unit of positions, without `local`.", 0, 0, {"degrees", "radians"}},
    {"omnifield.time_features", 1, "Frequencies in the lead.", 1, 1024},
    {"omnifield.time_sigma", 1., "Their deviation.", 0, 1e6},
    {"omnifield.time_unit", "horizon", "The unit of the lead, without `local`.", 0, 0, {"horizon", "days"}},

    {"train.rate", 5e-3, "Greatest learning rate.", 1e-9, 1},
    {"train.decay", 1e-4, "Weight decay, without `local`.", 0, 100},
    {"train.batch", 0, "Moments in a step. 0 chooses from the stations.", 0, 65536},
    {"train.queries", 0, "Places drawn for each moment. 0 chooses from the stations, and without `local` takes all.", 0, 1e8},
    {"train.hide_variable", 0.25, "Chance that a moment has a variable hidden.", 0, 1},
    {"train.noise", 0.12, "Chance that a moment has noise on a variable.", 0, 1},
    {"train.loss", "mean", "How the variables' errors join, without `local`.", 0, 0, {"mean", "sum"}},
    {"train.steps", 0, "Length of training without `local`, when no budget is given.", 0, 1e9},
    {"train.epochs", 0, "The same in epochs, when `train.steps` is 0.", 0, 1e7},
  };
  // clang-format on
  return options;
}

Settings stations_settings(const std::string& preset) {
  Settings settings(stations_options());
  if (preset == "default") return settings;
  if (preset != "paper" && preset != "paper:climsim" && preset != "paper:epa") {
    reject("stations has no preset '{}'; use default, paper, paper:climsim or paper:epa", preset);
  }
  settings.set_all(Json::parse(R"({
    "fallback": false, "screening": false, "rejoin": false, "local": false, "horizon": "18 steps", "lead_stride": 3,
    "validation.share": 0.1,
    "omnifield": {"feedback": "own-map", "stages": 3, "trunk_layers": 3, "embedding": 128, "latents": 128, "width": 128,
                  "cross_heads": 4, "self_heads": 8, "head_width": 128, "decoder_feed_forward": true,
                  "space_features": 32, "space_sigma": 15, "time_features": 16, "time_sigma": 10},
    "train": {"rate": 8e-5, "batch": 8, "hide_variable": 0, "noise": 0, "loss": "sum", "steps": 100000}
  })"));
  if (preset != "paper:epa") return settings;
  settings.set_all(Json::parse(R"({
    "horizon": "5 steps", "lead_stride": 1, "validation.share": 0.2,
    "omnifield": {"feedback": "shared-map", "latents": 64, "width": 64, "cross_heads": 2, "self_heads": 2,
                  "head_width": 32, "decoder_feed_forward": false, "space_unit": "radians", "time_features": 32,
                  "time_sigma": 15, "time_unit": "days"},
    "train": {"batch": 1, "loss": "mean", "steps": 0, "epochs": 30}
  })"));
  return settings;
}

}  // namespace fieldcast
