#include "base/check.h"
#include "fieldcast/dynamics.h"

namespace fieldcast {

const std::vector<Option>& dynamics_options() {
  // clang-format off
  static const std::vector<Option> options{
    {"fallback", true, "Let a classical method answer where it validates better than the network."},
    {"history", 1, "Frames that a forecast starts from.", 1, 16},
    {"drivers", "auto", "The parameters and forcing to use: `all`, `none`, or names joined by commas. `auto` leaves out labels, diagnostics and series that do not help."},
    {"step", 0., "The time from one of the model's frames to the next, in the time axis's units. 0 takes the data's step, or the mean of uneven ones.", 0, 1e30},
    {"validation.share", 0., "Share of the runs, or of each run's end, held back. 0 takes a tenth of the runs, or a fifth of each.", 0, 0.5},
    {"validation.horizon", 0, "Steps over which forecasts are validated. 0 chooses from the data.", 0, 10000},
    {"rejoin", true, "After scoring, go on training with the held-back frames too."},
    {"scaling", "anomaly", "`anomaly`: the field learns departures from each point's climatology. `standard`: it learns values with mean 0 and deviation 1. `if-needed`: the same, but values of order 1 stay as they are.", 0, 0, {"anomaly", "standard", "if-needed"}},
    {"seasons", true, "With dates that span two years (or days), give the climatology a yearly (or daily) cycle, and the dynamics too if that helps."},
    {"symmetry", true, "On periodic axes, test which shifts leave the dynamics unchanged, and train on shifted copies too."},
    {"sphere", "closed", "Longitude and latitude. `closed`: distances are chords, and a field around the globe has no seam and one value at a pole. `published`: the layers get a point on the unit sphere, and the grids have edges. `plane`: they are flat axes.", 0, 0, {"closed", "published", "plane"}},
    {"sparse_sites", true, "On a sphere whose points are too sparse for their field, reach other points by learned kriging, if that validates better than plain kriging."},
    {"mask", "auto", "Points that are never observed: `keep` leaves them missing in forecasts, `fill` predicts them, and `auto` keeps them unless they lie strewn among the observed ones.", 0, 0, {"auto", "keep", "fill"}},
    {"optimizer", "soap", "`soap` descends the loss's logarithm with a rate that falls to 0. `adam` has the published constant rates and plateau rule.", 0, 0, {"soap", "adam"}},

    {"field.modulation", "gridmix", "How the code shifts the layers.", 0, 0, {"gridmix", "single-channel", "spatial", "global"}},
    {"field.mixing", "mean", "Average the bases, as the authors' code does, or sum them, as their paper writes.", 0, 0, {"mean", "sum"}},
    {"field.codes", "components", "`components`: a frame's code is its principal components. `meta`: the published encoder is meta-learned.", 0, 0, {"components", "meta"}},
    {"field.per_variable", false, "Give each variable a field of its own, and join their meta-learned codes."},
    {"field.code_size", 0, "Entries of a code. 0 chooses from the data.", 0, 2048},
    {"field.layers", 3, "Sine layers.", 1, 16},
    {"field.width", 0, "Channels of a layer. 0 chooses from the data and the budget.", 0, 2048},
    {"field.bases", 0, "Grids mixed in each layer. 0 chooses from the code size.", 0, 512},
    {"field.nodes", "auto", "Grid nodes along each axis, x first, such as `16x8`; one number serves all axes."},
    {"field.omega", 10., "Frequency factor of the sines.", 0.01, 1000},
    {"field.stretch", 0., "Factor on the coordinates in the first layer. 0 matches the data's own wavelengths.", 0, 1e4},
    {"field.wrap", true, "Use declared periods: such an axis enters the field as a sine and a cosine, on grids that wrap."},
    {"field.batch", 64, "Frames in a step.", 1, 65536},
    {"field.points", 384, "Points drawn for each frame in a step. 0 takes the share in `field.augmentation`, the same for all frames.", 0, 1e8},
    {"field.augmentation", 1., "Share of the points in each step, when `field.points` is 0 (spatial domain augmentation).", 1e-6, 1},
    {"field.rate", 3e-3, "Learning rate of the layers.", 0, 10},
    {"field.hyper_rate", 3e-3, "Learning rate of the hypernetwork.", 0, 10},
    {"field.grid_rate", 1e-1, "Learning rate of the grids.", 0, 10},
    {"field.clamp", 0., "Bound on each element of the gradient. 0 for none.", 0, 1e6},
    {"field.epochs", 0, "Length of this stage when no budget is given.", 0, 1e7},
    {"field.time_share", 0.65, "The field's share of a time budget.", 0.05, 0.95},

    {"encoder.steps", 12, "Most Levenberg-Marquardt steps; with meta-learned codes, the gradient steps.", 1, 1000},
    {"encoder.alpha", 0.1, "Initial size of a gradient step.", 0, 1e4},
    {"encoder.alpha_rate", 0., "Learning rate of that size.", 0, 10},

    {"dynamics.model", "quadratic", "`quadratic` starts as the linear model and learns products of codes. `mlp` is the published network.", 0, 0, {"quadratic", "mlp"}},
    {"dynamics.rule", "classical", "The fourth-order Runge-Kutta rule.", 0, 0, {"classical", "three-eighths"}},
    {"dynamics.width", 0, "Products, or hidden units. 0 chooses from the code size.", 0, 8192},
    {"dynamics.batch", 256, "Windows in a step.", 1, 65536},
    {"dynamics.rollout", 3, "Steps rolled out in a training window, if the runs are that long.", 1, 1000},
    {"dynamics.one_step_share", 0.7, "Share of the stage, at its start, that rolls out one step only.", 0, 1},
    {"dynamics.sampling", 0., "Base of the chance to restart from the true code (scheduled sampling). 0 for never.", 0, 1},
    {"dynamics.rate", 3e-3, "Learning rate.", 0, 10},
    {"dynamics.decay", 0.03, "Weight decay of the nonlinear terms.", 0, 100},
    {"dynamics.epochs", 0, "Length of this stage when no budget is given. Scheduled sampling runs through this many epochs whatever the budget.", 0, 1e7},
  };
  // clang-format on
  return options;
}

Settings dynamics_settings(const std::string& preset) {
  Settings settings(dynamics_options());
  if (preset == "default") return settings;
  if (preset != "paper" && preset != "paper:navier-stokes" && preset != "paper:shallow-water") {
    reject("dynamics has no preset '{}'; use default, paper, paper:navier-stokes or paper:shallow-water", preset);
  }
  settings.set_all(Json::parse(R"({
    "fallback": false, "rejoin": false, "scaling": "if-needed", "symmetry": false, "optimizer": "adam",
    "sphere": "plane", "sparse_sites": false,
    "field": {"codes": "meta", "code_size": 32, "layers": 3, "width": 128, "bases": 32, "nodes": "8", "omega": 10,
              "stretch": 1, "wrap": false, "batch": 64, "points": 0, "augmentation": 1, "rate": 5e-6,
              "hyper_rate": 5e-6, "grid_rate": 1e-2, "clamp": 1, "epochs": 10000},
    "encoder": {"steps": 3, "alpha": 0.1, "alpha_rate": 5e-6},
    "dynamics": {"model": "mlp", "rule": "three-eighths", "width": 512, "batch": 32, "rollout": 19,
                 "one_step_share": 0, "sampling": 0.99, "rate": 1e-3, "decay": 0, "epochs": 10000}
  })"));
  if (preset != "paper:shallow-water") return settings;
  settings.set_all(Json::parse(R"({
    "sphere": "published", "encoder": {"alpha_rate": 0}, "dynamics": {"batch": 16},
    "field": {"per_variable": true, "code_size": 256, "layers": 5, "width": 256, "nodes": "8x16", "batch": 16}
  })"));
  return settings;
}

}  // namespace fieldcast
