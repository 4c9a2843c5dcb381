#include "base/check.h"
#include "fieldcast/steady.h"

namespace fieldcast {

const std::vector<Option>& steady_options() {
  // clang-format off
  static const std::vector<Option> options{
    {"fallback", true, "Let a classical method answer where it validates better than the network."},
    {"validation.share", 0., "Share of the cases held back. 0 takes 15% up to 24 cases, and 5% where that is more.", 0, 0.5},
    {"rejoin", true, "After scoring, go on with the held-back cases too."},
    {"symmetry", true, "Test whether the cases look alike in a mirror, and if so train on their images too."},

    {"field.codes", "components", "`components`: one field, trained end to end from the principal components of the shape and the inputs. `meta`: the published two fields and their map.", 0, 0, {"components", "meta"}},
    {"field.modulation", "gridmix", "How the code shifts the layers of the solution's field.", 0, 0, {"gridmix", "single-channel", "spatial", "global"}},
    {"field.mixing", "mean", "Average the bases, as the authors' code does, or sum them, as their paper writes.", 0, 0, {"mean", "sum"}},
    {"field.code_size", 128, "Entries of a meta-learned code.", 1, 2048},
    {"field.layers", 0, "Sine layers. 0 chooses from the data and the budget.", 0, 16},
    {"field.width", 0, "Channels of a layer. 0 chooses from the data and the budget.", 0, 2048},
    {"field.bases", 0, "Grids mixed in each layer. 0 chooses from the data.", 0, 512},
    {"field.nodes", "auto", "Grid nodes along each axis, such as `8x32`; one number serves all axes."},
    {"field.omega", 10., "Frequency factor of the sines.", 0.01, 1000},
    {"field.batch", 0, "Cases in a step. 0 chooses from the data and the budget.", 0, 4096},
    {"field.points", 0, "Points drawn for each case in a step. 0 chooses; with `field.codes=meta` it takes them all.", 0, 1e8},
    {"field.focus", 0.5, "Share of the draws that favour points with large errors.", 0, 0.95},
    {"field.rate", 2.5e-3, "Learning rate of the layers.", 0, 10},
    {"field.hyper_rate", 3e-3, "Learning rate of the hypernetwork.", 0, 10},
    {"field.grid_rate", 1e-1, "Learning rate of the grids.", 0, 10},
    {"field.decay", 0.05, "Weight decay, with `field.codes=components`.", 0, 100},
    {"field.clamp", 0., "Bound on each element of the gradient. 0 for none.", 0, 1e6},
    {"field.epochs", 0, "Length of each meta-learning stage when no budget is given.", 0, 1e7},

    {"lattice.width", 32, "Channels of the U-Net that reads rough input fields.", 1, 512},
    {"lattice.decay", 0.4, "Weight decay in place of `field.decay`, when there is that U-Net.", 0, 100},

    {"input.omega", 10., "Frequency factor of the meta-learned input field.", 0.01, 1000},
    {"input.alpha", 0.01, "Initial size of its encoder's steps.", 1e-9, 1e4},
    {"encoder.steps", 3, "Gradient steps of the meta-learned encoders.", 1, 1000},
    {"encoder.alpha", 0.01, "Initial size of the steps for the solution's field.", 1e-9, 1e4},
    {"encoder.alpha_rate", 0., "Learning rate of both sizes.", 0, 10},

    {"map.blocks", 3, "Residual blocks from the inputs' code to the solution's.", 1, 64},
    {"map.width", 0, "Hidden units of a block. 0 takes the field's width.", 0, 8192},
    {"map.rate", 3e-3, "Learning rate.", 0, 10},
    {"map.batch", 64, "Cases in a step, between meta-learned codes.", 1, 65536},
    {"map.epochs", 0, "Length of that stage when no budget is given.", 0, 1e7},
  };
  // clang-format on
  return options;
}

Settings steady_settings(const std::string& preset) {
  Settings settings(steady_options());
  if (preset == "default") return settings;
  const Json benchmarks = Json::parse(R"({
    "paper": {}, "paper:elasticity": {},
    "paper:naca": {"field": {"bases": 32, "nodes": "8x32", "batch": 32, "grid_rate": 1e-1}, "input": {"omega": 5}},
    "paper:pipe": {"field": {"layers": 4, "width": 128, "omega": 10, "bases": 32, "batch": 16, "rate": 5e-5,
                             "hyper_rate": 5e-5, "grid_rate": 1e-1},
                   "input": {"omega": 5}, "encoder": {"alpha": 0.2, "alpha_rate": 5e-5}, "map": {"width": 128}}
  })");
  if (!benchmarks.contains(preset))
    reject("steady has no preset '{}'; use default, paper, paper:elasticity, paper:naca or paper:pipe", preset);
  settings.set_all(Json::parse(R"({
    "fallback": false, "rejoin": false, "symmetry": false,
    "field": {"codes": "meta", "layers": 3, "width": 256, "bases": 64, "nodes": "8", "omega": 15, "batch": 64,
              "rate": 1e-4, "hyper_rate": 1e-4, "grid_rate": 1e-2, "clamp": 1, "epochs": 5000},
    "encoder": {"alpha_rate": 1e-4}, "map": {"width": 64, "rate": 1e-3, "epochs": 10000}
  })"));
  settings.set_all(benchmarks[preset]);
  return settings;
}

}  // namespace fieldcast
