#include "jobs/steady/published.h"

#include "base/check.h"
#include "jobs/field_settings.h"
#include "marble/encoders.h"
#include "marble/latent_map.h"
#include "train/batches.h"

namespace fieldcast::steady {
namespace {

constexpr int64_t kPublishedNodes = 8;
constexpr int64_t kCasesPerBlock = 32;
constexpr double kEncodingShare = 0.05;  // of the budget, for each field
constexpr double kMapShare = 0.1;

// [R, channels]: the nodes' positions, or the walls' distances, and then the input fields.
Tensor input_values(const Survey& survey, const Problem& problem) {
  const bool morphs = survey.reference.meshing == Meshing::kMorphing;
  const Placement& placement = problem.placement;
  return at::cat(
      {morphs ? placement.to_sites.apply(problem.specimen.unit.to(at::kFloat)) : placement.shape, problem.inputs}, 1);
}

marble::FieldShape shape_of(Settings& settings, int64_t axes, int64_t outputs) {
  marble::FieldShape shape{.modulation = nlohmann::json(settings.text("field.modulation")).get<marble::Modulation>(),
                           .axes = {},
                           .outputs = outputs,
                           .layers = settled(settings, "field.layers", 3),
                           .width = settled(settings, "field.width", 256),
                           .bases = settled(settings, "field.bases", 64),
                           .code_size = settings.integer("field.code_size"),
                           .omega = settings.number("field.omega"),
                           .sum_bases = settings.text("field.mixing") == "sum"};
  settled(settings, "field.batch", 64);
  std::vector<int64_t> nodes = given_nodes(settings, axes);
  nodes.resize(axes, kPublishedNodes);
  for (const int64_t count : nodes) shape.axes.push_back({count});
  return shape;
}

// Values [B, R, channels] as codes, from the sites that the encoder reads.
Tensor encoded(const Published& model, const marble::Field& field, const Tensor& alpha, const Tensor& values) {
  const at::NoGradGuard no_grad;
  const ops::Points points = field.locate(model.coordinates.index_select(0, model.read_sites));
  std::vector<Tensor> codes;
  for (const Tensor& block : values.split(kCasesPerBlock)) {
    const ops::Targets targets = marble::targets_of(block.to(alpha.device()).index_select(1, model.read_sites));
    codes.push_back(
        marble::encode_by_descent(field, points, marble::averaged_by_sample(targets), alpha, model.encoder_steps));
  }
  return at::cat(codes);
}

class PublishedFit {
 public:
  PublishedFit(const Settings& settings, const Workload& work, Trainer& trainer, int64_t& field_points)
      : settings_(settings), work_(work), trainer_(trainer), field_points_(field_points) {}

  // Meta-learns a field on values [B, R, channels], and returns their codes.
  Tensor learn(const std::string& name, const Published& model, const marble::Field& field, const Tensor& alpha,
               const Tensor& values, double share) {
    Batches batches(at::arange(values.size(0)), settings_.integer("field.batch"), work_.random[name]["order"]);
    Stage stage{.name = name, .groups = field_groups(settings_, field), .steps_per_epoch = batches.per_epoch()};
    stage.groups.push_back({{{"alpha", alpha}}, settings_.number("encoder.alpha_rate")});
    const int64_t sites = values.size(1);
    const int64_t asked = settings_.integer("field.points");
    const int64_t points = asked > 0 ? std::min(asked, sites) : sites;
    stage.draw = [=](const Step& step) mutable {
      return Tensors{{"cases", batches.at_step(step.index)},
                     {"sites", points < sites ? step.random.subset(points, sites) : at::arange(sites)}};
    };
    stage.assemble = [&, table = values.to(work_.device)](const Tensors& draws) {
      return Batch{
          draws.at("cases").size(0), [&, draws](int64_t first, int64_t stop) {
            const Tensor own =
                table.index_select(0, draws.at("cases").slice(0, first, stop)).index_select(1, draws.at("sites"));
            const ops::Points located = field.locate(model.coordinates.index_select(0, draws.at("sites")));
            return Loss{marble::meta_loss(field, located, own, alpha, model.encoder_steps),
                        static_cast<double>(stop - first), (stop - first) * points};
          }};
    };
    field_points_ += run(stage, share, "field.epochs").points;
    Tensor codes = encoded(model, field, alpha, values);
    TORCH_CHECK(count_true(~codes.isfinite()) == 0, "the encoder diverged; lower encoder.alpha");
    return codes;
  }

  void learn_map(const Tensors& map, const Tensor& from, const Tensor& to, double share) {
    Batches batches(at::arange(from.size(0)), settings_.integer("map.batch"), work_.random["map"]["order"]);
    Stage stage{.name = "map",
                .groups = {{map, settings_.number("map.rate")}},
                .schedule = Schedule::kPlateau,
                .steps_per_epoch = batches.per_epoch(),
                .plateau_factor = 0.9};
    stage.draw = [batches](const Step& step) mutable { return Tensors{{"cases", batches.at_step(step.index)}}; };
    stage.assemble = [&](const Tensors& draws) {
      return Batch{draws.at("cases").size(0), [&, draws](int64_t first, int64_t stop) {
                     const Tensor cases = draws.at("cases").slice(0, first, stop);
                     const Tensor wanted = to.index_select(0, cases);
                     return Loss{
                         at::mse_loss(marble::map_codes(map, from.index_select(0, cases)), wanted, at::Reduction::Sum),
                         static_cast<double>(wanted.numel())};
                   }};
    };
    run(stage, share, "map.epochs");
  }

 private:
  Outcome run(const Stage& stage, double share, const std::string& epochs_key) {
    const int64_t steps = std::max<int64_t>(settings_.integer(epochs_key), 1) * stage.steps_per_epoch;
    return trainer_.run(stage, work_.budget(share, settings_.integer(epochs_key) > 0 ? steps : INT64_MAX, steps));
  }

  const Settings& settings_;
  const Workload& work_;
  Trainer& trainer_;
  int64_t& field_points_;
};

// All the sites, unless encoding every case from them would take too much of the budget.
Tensor sites_to_read(const Settings& settings, const Workload& work, const marble::FieldShape& shape,
                     Observer& observer) {
  const int64_t sites = work.survey.reference.sites.size(0);
  if (!work.device.is_cpu()) return at::arange(sites);
  const double allowed = kEncodingShare * work.core_seconds * kFlopsPerCoreSecond;
  const double per_point = 2 * flops_per_point(shape) * settings.number("encoder.steps");
  const double points = settings.integer("field.points") > 0
                            ? std::min<double>(settings.number("field.points"), static_cast<double>(sites))
                            : static_cast<double>(sites);
  const double batch = std::min(settings.number("field.batch"), static_cast<double>(work.training.size(0)));
  if (2 * per_point * batch * points > 4 * allowed) {
    reject(
        "one step on {:g} cases of {:g} points would take much of the budget; give more --minutes, or lower "
        "field.batch or field.points",
        batch, points);
  }
  const double count = std::max(64., allowed / per_point / static_cast<double>(work.training.size(0)));
  if (count >= static_cast<double>(sites)) return at::arange(sites);
  observer.note(
      fmt::format("to keep to the budget, cases are encoded from {:.0f} of their {} points", std::floor(count), sites));
  return work.random["encoding"].subset(static_cast<int64_t>(count), sites);
}

Published initial(Settings& settings, const Workload& work, int64_t input_channels, Observer& observer) {
  const Survey& survey = work.survey;
  const Tensor coordinates = work.mesh_indices.defined() ? work.mesh_indices : survey.reference.unit.to(at::kFloat);
  marble::FieldShape shape = shape_of(settings, coordinates.size(1), survey.schema.targets.count());
  Published model{.input = {},
                  .output = {shape, work.random["output weights"]},
                  .map = {},
                  .coordinates = coordinates,
                  .read_sites = sites_to_read(settings, work, shape, observer),
                  .alpha = at::scalar_tensor(settings.number("input.alpha"), at::kFloat),
                  .encoder_steps = settings.integer("encoder.steps")};
  shape.modulation = marble::Modulation::kGlobal;
  shape.outputs = input_channels;
  shape.omega = settings.number("input.omega");
  if (input_channels > 0) model.input = {shape, work.random["input weights"]};
  model.map = marble::latent_map_weights((model.input ? shape.code_size : 0) + survey.schema.parameters.count(),
                                         settled(settings, "map.width", 64), model.output.shape().code_size,
                                         settings.integer("map.blocks"), work.random["map weights"]);
  // Values of order 1 stay as they are, and others are divided by their deviation. Only a large offset is taken off.
  const auto& [offset, spread] = survey.schema.targets.scaling;
  model.gain = at::where((spread > 0.1) & (spread + offset.abs() < 10), spread, 1).to(at::kFloat);
  model.shift = at::where(offset.abs() < 10 * spread, offset / spread, 0).to(at::kFloat) * model.gain;
  model.centre = model.spread = at::empty({0}, at::kFloat);
  return model.to(work.device);
}

}  // namespace

Published Published::fit(Settings& settings, const Workload& work, double share, Trainer& trainer, Observer& observer,
                         int64_t& field_points, const std::optional<Published>& start) {
  const auto stacked = [&](const std::function<Tensor(const Problem&)>& get) {
    return at::stack(collected(work.problems, work.training, get));
  };
  const Tensor inputs = stacked([&](const Problem& one) { return input_values(work.survey, one); });
  Published model = start ? start->to(work.device) : initial(settings, work, inputs.size(2), observer);
  PublishedFit fit(settings, work, trainer, field_points);
  Tensor from = stacked([](const Problem& one) { return one.specimen.parameters; }).to(work.device);
  if (model.input) {
    const double own = (share - kMapShare) / 2 - kEncodingShare;
    from = at::cat({fit.learn("input-field", model, *model.input, model.alpha, inputs, own), from}, 1);
  }
  const Tensor alpha = at::scalar_tensor(settings.number("encoder.alpha"), model.alpha.options());
  const Tensor solutions = stacked(solution_of) * model.gain.cpu() + model.shift.cpu();
  const double later = (kMapShare + kEncodingShare + 1 - share) * (model.input ? 1.8 : 1);  // of what is left by now
  const Tensor to = fit.learn("output-field", model, model.output, alpha, solutions, std::max(1 - later, 0.1));
  if (!start) {
    model.centre = from.mean(0);
    model.spread = from.std(0).clamp_min(1e-12);
  }
  fit.learn_map(model.map, (from - model.centre) / model.spread, to, kMapShare / (kMapShare + 1 - share));
  return model;
}

Published Published::to(c10::Device device) const {
  return {input ? std::optional(input->to(device)) : std::nullopt,
          output.to(device),
          moved(map, device),
          coordinates.to(device),
          read_sites.to(device),
          alpha.to(device),
          encoder_steps,
          centre.to(device),
          spread.to(device),
          gain.to(device),
          shift.to(device)};
}

Tensor Published::answer(const Survey& survey, const Problem& problem) const {
  Tensor from = problem.specimen.parameters.unsqueeze(0).to(alpha.device());
  if (input) from = at::cat({encoded(*this, *input, alpha, input_values(survey, problem).unsqueeze(0)), from}, 1);
  const Tensor code = marble::map_codes(map, (from - centre) / spread);
  return ((output.decode(output.locate(coordinates), code)[0] - shift) / gain).cpu();
}

}  // namespace fieldcast::steady
