#include "jobs/steady/design.h"

#include <algorithm>
#include <numbers>

#include "base/check.h"
#include "jobs/field_settings.h"

namespace fieldcast::steady {
namespace {

constexpr int64_t kMostInputModes = 32;
constexpr int64_t kInputModesBesideLattice = 4;
constexpr double kRoughShare = 1e-3;  // of the input fields' variance; if their modes leave more, they need the lattice
constexpr int64_t kMostNodes = 40;
constexpr double kLayerGain = 1.4;  // over the published initial weights
constexpr double kMostLatticeNodes = 1100;
constexpr int64_t kCasesForLargeNetwork = 100;

marble::FieldAxis axis_for(const SpaceAxis& axis, int64_t nodes) {
  return {nodes, axis.periodic, axis.periodic ? std::numbers::pi : 2};
}

int64_t node_count(const std::vector<marble::FieldAxis>& axes) {
  int64_t count = 1;
  for (const marble::FieldAxis& axis : axes) count *= axis.nodes;
  return count;
}

// Adds nodes along whichever axis lets the grid best draw the leading modes of the inputs and the solutions.
std::vector<marble::FieldAxis> grid_for(const Survey& survey, const Modes& solutions, const Tensor& coordinates) {
  const Tensor rows = thinned(at::arange(coordinates.size(0)), 1024);
  std::vector<Tensor> patterns;
  for (const Modes* modes : {&survey.shapes, &survey.inputs, &solutions})
    patterns.push_back(
        modes->basis.modes.slice(1, 0, 12).unflatten(0, modes->mean.sizes()).index_select(0, rows).flatten(1));
  const Tensor wanted = at::cat(patterns, 1).to(at::kDouble);
  const Tensor points = coordinates.index_select(0, rows);
  const auto drawn = [&](const std::vector<marble::FieldAxis>& axes) {
    const Tensor hats = marble::interpolation(axes, points).to(at::kDouble);
    const Tensor moments = at::mm(hats.t(), wanted);
    return as_number(
        (at::linalg_solve(at::mm(hats.t(), hats) + 1e-3 * at::eye(hats.size(1), at::kDouble), moments) * moments)
            .sum());
  };
  std::vector<marble::FieldAxis> axes;
  for (const SpaceAxis& axis : survey.schema.space.axes) axes.push_back(axis_for(axis, 2));
  const int64_t most = std::min(kMostNodes, coordinates.size(0) / 12);
  while (true) {
    std::optional<std::vector<marble::FieldAxis>> best;
    double steepest = -INFINITY;
    const double before = drawn(axes);
    for (size_t a = 0; a < axes.size(); ++a) {
      std::vector<marble::FieldAxis> finer = axes;
      ++finer[a].nodes;
      const double gain = (drawn(finer) - before) / static_cast<double>(node_count(finer) - node_count(axes));
      if (node_count(finer) > most || gain <= steepest) continue;
      steepest = gain;
      best = finer;
    }
    if (!best) return axes;
    axes = *best;
  }
}

// A regular grid's own nodes, or as many as the sites could fill.
std::vector<marble::FieldAxis> lattice_for(const Survey& survey) {
  const Tensor& unit = survey.reference.unit;
  std::vector<double> counts;
  double all = 1;
  for (const Tensor& along : unit.unbind(1)) all *= counts.emplace_back(std::get<0>(at::_unique(along)).size(0));
  const double power = 1 / static_cast<double>(counts.size());
  const double shrink = std::pow(std::min({kMostLatticeNodes, static_cast<double>(unit.size(0)), all}) / all, power);
  std::vector<marble::FieldAxis> axes;
  for (size_t a = 0; a < counts.size(); ++a)
    axes.push_back(
        axis_for(survey.schema.space.axes[a], std::clamp<int64_t>(std::llround(counts[a] * shrink), 2, 128)));
  return axes;
}

struct Sizes {
  int64_t layers, width, bases, hidden, batch, points;
};

// Larger networks learn more in the end, and smaller ones sooner. Beside the lattice, the field has little left to do.
Sizes sizes_for(const Workload& work, bool rough) {
  if (rough) return {2, 64, 4, 32, 32, 256};
  if (work.nominal_seconds() < 40 || work.cases < kCasesForLargeNetwork) return {4, 64, 16, 64, 32, 128};
  if (work.nominal_seconds() < 400) return {6, 64, 32, 128, 64, 96};
  return {5, 128, 16, 128, 64, 96};
}

marble::FieldShape shape_for(Settings& settings, const Workload& work, std::vector<marble::FieldAxis> axes,
                             bool rough) {
  const Sizes sizes = sizes_for(work, rough);
  settled(settings, "map.width", sizes.hidden);
  settled(settings, "field.batch", sizes.batch);
  settled(settings, "field.points", sizes.points);
  const std::vector<int64_t> asked = given_nodes(settings, axes.size());
  std::vector<int64_t> nodes;
  for (size_t a = 0; a < axes.size(); ++a) nodes.push_back(axes[a].nodes = asked.empty() ? axes[a].nodes : asked[a]);
  settings.set("field.nodes", fmt::format("{}", fmt::join(nodes, "x")));
  return {.modulation = nlohmann::json(settings.text("field.modulation")).get<marble::Modulation>(),
          .axes = axes,
          .outputs = work.survey.schema.targets.count(),
          .layers = settled(settings, "field.layers", sizes.layers),
          .width = settled(settings, "field.width", sizes.width),
          .bases = settled(settings, "field.bases", sizes.bases),
          .code_size = 0,
          .omega = settings.number("field.omega"),
          .sum_bases = settings.text("field.mixing") == "sum"};
}

// The solutions' mean at each site, and one deviation for each target.
std::pair<Tensor, Tensor> base_and_scale(const Workload& work) {
  const int64_t targets = work.survey.schema.targets.count();
  if (work.survey.reference.meshing == Meshing::kFree)
    return {at::zeros({1, targets}, at::kFloat), at::ones({1, targets}, at::kFloat)};
  const Tensor moments = at::zeros({3, work.survey.reference.sites.size(0), targets}, at::kDouble);
  for (const int64_t c : to_vector<int64_t>(work.with_images(work.training))) {
    const Tensor values = solution_of(work.problems[c]).to(at::kDouble);
    moments.add_(at::stack({~values.isnan(), values, values.square()}).nan_to_num_(0));
  }
  const Tensor mean = (moments[1] / moments[0]).nan_to_num(0);
  const Tensor variance = (moments[2] / moments[0] - mean.square()).nan_to_num(0).relu();
  const Tensor overall = variance.mean(0);
  const Tensor constant = (variance <= 1e-10 * overall) & (moments[0] > 2);
  return {mean.to(at::kFloat), (overall.sqrt() * ~constant).to(at::kFloat)};
}

}  // namespace

Network design_network(Settings& settings, const Workload& work, const Modes& solutions) {
  if (settings.text("field.modulation") == "spatial")
    reject("with field.modulation=spatial the code is a grid, so it needs field.codes=meta");
  const Survey& survey = work.survey;
  const bool rough = survey.inputs.left_by(kMostInputModes) > kRoughShare;
  const int64_t shapes = survey.shapes.rank();
  const int64_t inputs = std::min(survey.inputs.rank(), rough ? kInputModesBesideLattice : kMostInputModes);
  const Tensor entries = at::cat(
      {at::arange(shapes + inputs), at::arange(survey.schema.parameters.count()) + shapes + survey.inputs.rank()});
  const Features features = Features::fit(survey, work.problems, work.training, solutions, rough ? 0 : inputs);

  marble::FieldShape shape =
      shape_for(settings, work, grid_for(survey, solutions, features.coordinates(survey.reference.unit)), rough);
  const int64_t hidden = settings.integer("map.width");
  shape.code_size = entries.size(0) + 1 + hidden;
  Tensors weights = marble::Field(shape, work.random["field weights"]).weights();
  const int64_t seen = weights.at("W_1").size(1) + features.gains.size(0);
  weights["W_1"] = work.random["first layer"].uniform(
      {shape.width, seen}, 6 / shape.omega / std::sqrt(std::max<double>(4, static_cast<double>(seen))));
  for (int64_t l = 2; l <= shape.layers; ++l) weights.at("W_" + std::to_string(l)).mul_(kLayerGain);
  // Grids that start as noise would have to be unlearned first.
  if (weights.contains("Phi")) weights.at("Phi").mul_(0.05);

  const auto [base, scale] = base_and_scale(work);
  Network network{
      features,
      {shape, weights},
      encoder_weights(entries.size(0) + 1, hidden, settings.integer("map.blocks"), work.random["encoder weights"]),
      std::nullopt,
      work.mirror,
      entries,
      base,
      scale};
  if (rough) {
    const Problem& like = work.problems[0];
    network.lattice = {lattice_for(survey),
                       like.inputs.size(1) + like.placement.shape.size(1) + like.specimen.parameters.size(0),
                       settings.integer("lattice.width"), shape, work.random["lattice weights"]};
  }
  return network;
}

}  // namespace fieldcast::steady
