#include "jobs/dynamics/network_fit.h"

#include <algorithm>

#include "base/check.h"
#include "base/ranks.h"
#include "jobs/dynamics/shapes.h"
#include "jobs/dynamics/tuning.h"
#include "jobs/field_settings.h"

namespace fieldcast::dynamics {
namespace {

// Shares of the time that is left when each begins.
constexpr double kScoringShare = 0.05;
constexpr double kRejoinShare = 0.06;
constexpr double kEncodingShare = 0.1;
constexpr double kPolishShare = 0.06;  // of the dynamics' own

// Small data has nothing more to teach after this many passes, and its fit ends before the deadline.
constexpr int64_t kUsefulEpochs = 4000;
constexpr int64_t kFewestUsefulSteps = 6000;
constexpr int64_t kFewestSoundSteps = 50;
constexpr int64_t kPolishDivisor = 10;
constexpr int64_t kFewestPolishSteps = 200;
constexpr int64_t kMetaCodeSize = 32;

Climatology climatology_for(const Settings& settings, const Workload& work, const Symmetry& symmetry) {
  if (settings.text("scaling") != "anomaly") {
    return {at::empty({0}, at::kDouble), at::zeros({1, work.frames.points(), work.frames.variables()}, at::kFloat)};
  }
  const Climatology fitted = Climatology::fit(work.frames, frames_in(work.split.training), work.periods);
  return {fitted.periods, symmetry.averaged(fitted.coefficients).contiguous()};
}

}  // namespace

NetworkFit::NetworkFit(Settings& settings, const Workload& work, const Allowance& allowance, Trainer& trainer,
                       Observer& observer, const Network* start)
    : settings_(settings),
      work_(work),
      allowance_(allowance),
      trainer_(trainer),
      observer_(observer),
      start_(start),
      meta_(settings.text("field.codes") == "meta"),
      symmetry_(settings.flag("symmetry") && !meta_ ? symmetry_for(work, start, observer) : Symmetry::none(work)),
      anomalies_(work.frames, start != nullptr ? start->climatology : climatology_for(settings, work, symmetry_)),
      network_((start != nullptr ? inherited_network() : initial_network()).to(work.device)) {
  require_time_for_steps(settings, work, network_.field().shape());
  if (table_) samples_.emplace(work, anomalies_, symmetry_, *table_);
}

Network NetworkFit::inherited_network() {
  Network network = copy_of(*start_);
  if (meta_) return network;
  table_ = CodeTable::like(network, work_, anomalies_, symmetry_);
  network.stored = table_->stored;
  return network;
}

Network NetworkFit::initial_network() {
  const int64_t asked = settings_.integer("field.code_size");
  if (!meta_) table_ = CodeTable::build(work_, anomalies_, symmetry_, asked);
  settings_.set("field.code_size", table_ ? table_->codes.size(2) : (asked > 0 ? asked : kMetaCodeSize));
  const marble::FieldShape shape =
      choose_field_shape(settings_, work_, anomalies_, symmetry_.count(), table_ && table_->curved);
  std::vector<marble::Field> fields;
  while (std::ssize(fields) * shape.outputs < work_.frames.variables())
    fields.emplace_back(shape, work_.random[field_prefix(fields.size()) + "field weights"]);
  settings_.set("field.code_size", fields[0].shape().code_size);
  const int64_t size = std::ssize(fields) * fields[0].shape().code_size;
  return {.climatology = anomalies_.climatology(),
          .fields = fields,
          .ode = {choose_ode_shape(settings_, work_, size), work_.random["dynamics weights"]},
          .stored = table_ ? std::optional(table_->stored) : std::nullopt,
          .alpha = at::scalar_tensor(settings_.number("encoder.alpha"), at::kFloat),
          .encoder_steps = settings_.integer("encoder.steps"),
          .centre = at::zeros({size}, at::kFloat),
          .spread = table_ ? table_->spread : at::ones({size}, at::kFloat)};
}

Outcome NetworkFit::run(const Stage& stage, const Lesson& lesson, double share, int64_t useful_steps,
                        const std::string& epochs_key) {
  Budget budget{useful_steps, std::nullopt};
  if (allowance_.deadline) {
    budget.deadline = after(now(), share * seconds_between(now(), *allowance_.deadline));
  } else {
    const int64_t steps = allowance_.steps.value_or(settings_.integer(epochs_key) * stage.steps_per_epoch);
    budget.steps = lesson.polish ? std::min(useful_steps, steps / kPolishDivisor) : steps;
  }
  const Outcome outcome = trainer_.run(stage, budget);
  if (allowance_.deadline && !lesson.polish && outcome.steps < kFewestSoundSteps) {
    observer_.note(
        fmt::format("the {} stage had time for only {} step(s), so it is barely trained; give more --minutes",
                    stage.name, outcome.steps));
  }
  return outcome;
}

void NetworkFit::train_field(const Lesson& lesson, double share) {
  const Stage stage = samples_ ? decoder_stage(lesson, settings_, work_, *samples_, network_.field())
                               : meta_stage(lesson, settings_, work_, anomalies_, network_);
  const int64_t own = settings_.integer("field.points");
  const int64_t draws = own > 0 ? std::max<int64_t>(1, work_.frames.points() / own) : 1;  // to see one frame whole
  const int64_t batches = 1 + draws * count_true(lesson.frames) * symmetry_.count() / settings_.integer("field.batch");
  const int64_t useful = std::max(
      {kFewestUsefulSteps, kUsefulEpochs * batches, settings_.integer("field.epochs") * stage.steps_per_epoch});
  const Outcome outcome = run(stage, lesson, share, useful / (lesson.polish ? kPolishDivisor : 1), "field.epochs");
  field_points_ += outcome.points;
  if (network_.stored && !lesson.polish) network_.stored->prior.noise = std::max(outcome.best_error, 1e-8);
}

Outcome NetworkFit::train_dynamics(const Lesson& lesson, double share, int64_t most_steps) {
  const Stage stage = dynamics_stage(lesson, settings_, work_, states_, network_);
  const int64_t useful = std::max(
      kFewestUsefulSteps, std::max(kUsefulEpochs, settings_.integer("dynamics.epochs")) * stage.steps_per_epoch);
  return run(stage, lesson, share, std::min(useful, most_steps), "dynamics.epochs");
}

void NetworkFit::start_as_linear(const Tensor& frames) {
  if (start_ != nullptr || network_.ode.shape().velocity != marble::Velocity::kQuadratic) return;
  const CodeWindows steps = work_.steps_of(states_[0], frames);
  const int64_t size = states_.size(2);
  linear_ = linear_ ? Autoregression::fit(steps, size, linear_->ridge, linear_->coupling)
                    : Autoregression::select(steps, work_.validation_of(states_[0]), {size}, work_.couplings());
  marble::OdeShape shape = network_.ode.shape();
  shape.coupling = linear_->coupling;
  marble::LatentOde ode(shape, work_.random["dynamics weights"]);
  ode.imitate(linear_->map);
  network_.ode = ode.to(work_.device);
}

void NetworkFit::train_dynamics_from_start(double share) {
  const Tensor& training = work_.split.training;
  network_.radius =
      std::max(network_.radius, safe_radius(states_[0].norm(2, 1, true).index_select(0, frames_in(training))));
  start_as_linear(training);
  const bool polish = settings_.text("optimizer") == "soap";
  const double main_share = share * (polish ? 1 - kPolishShare : 1);
  useful_dynamics_steps_ = train_dynamics({"dynamics", training}, main_share, INT64_MAX).best_step;
  if (!polish) return;
  // A gentle pass on the frames as they are. It finds small gains that the full rate drowned in noisy data, and it
  // repairs a symmetry that holds only roughly.
  const Outcome outcome =
      train_dynamics({"dynamics-polish", training, false, true}, (share - main_share) / (1 - main_share),
                     std::max(kFewestPolishSteps, useful_dynamics_steps_ / kPolishDivisor));
  shifts_hold_ = outcome.best_error > 0.8 * outcome.first_error;
  useful_dynamics_steps_ += outcome.best_step;
}

void NetworkFit::encode_frames() {
  const Tensor present = frames_in(work_.present());
  const int64_t sites = work_.frames.points();
  const double flops = 2 * flops_per_point(network_.field().shape()) *
                       static_cast<double>(std::ssize(network_.fields) * network_.encoder_steps * present.size(0));
  const int64_t count = work_.affordable(kEncodingShare, flops, std::min<int64_t>(sites, 32), sites);
  if (count < sites)
    observer_.note(
        fmt::format("to keep to the budget, training frames are encoded from {} of their {} points", count, sites));
  const Tensor points = count < sites ? work_.random["encoding"].subset(count, sites) : at::arange(sites);
  const Sites used(work_.survey.space, work_.survey.sites.unit.index_select(0, points));
  const Tensor codes = at::full({work_.frames.count(), network_.code_size()}, NAN, at::kFloat);
  const std::vector<Tensor> blocks = in_blocks(present, work_.frames.frame_size());
  ranks::in_turns(
      std::ssize(blocks),
      [&](int64_t b) { return network_.encode(work_.survey, used, anomalies_.read(blocks[b], points.unsqueeze(0))); },
      [&](int64_t b, const Tensor& some) { codes.index_copy_(0, blocks[b], some); });
  const Tensor learned = codes.index_select(0, frames_in(work_.split.training));
  TORCH_CHECK(count_true(~learned.isfinite()) == 0, "the encoder diverged; lower encoder.alpha");
  if (start_ == nullptr) {
    network_.centre = learned.mean(0);
    network_.spread = learned.std(0).clamp_min(1e-12);
  }
  states_ = ((codes - network_.centre) / network_.spread).unsqueeze(0);
}

void NetworkFit::train() {
  const double usable = 1 - kScoringShare - (settings_.flag("rejoin") ? kRejoinShare : 0);
  const double field_share = settings_.number("field.time_share");
  if (table_) {
    // Stored codes need no field, so the dynamics go first, and the field gets any time that they leave.
    states_ = scaled_codes(table_->codes, network_.spread.reciprocal());
    train_dynamics_from_start(usable * (1 - field_share));
    train_field({"field", work_.split.training}, usable);
  } else {
    train_field({"field", work_.split.training}, (usable - kEncodingShare) * field_share);
    encode_frames();
    train_dynamics_from_start(1 - 2 * (1 - usable));
  }
}

void NetworkFit::rejoin() {
  const Tensor all = work_.present();
  network_.radius = std::max(network_.radius, safe_radius(states_[0]));
  if (useful_dynamics_steps_ == 0) {
    start_as_linear(all);
  } else {
    const int64_t steps =
        std::min(useful_dynamics_steps_, std::max(kFewestPolishSteps, useful_dynamics_steps_ / kPolishDivisor));
    train_dynamics({"dynamics-rejoin", all, shifts_hold_, true}, table_ ? 1 - settings_.number("field.time_share") : 1,
                   steps);
  }
  // A meta-learned field stays, because changing it would change the codes that the dynamics know.
  if (table_) train_field({"field-rejoin", all, true, true}, 1);
}

}  // namespace fieldcast::dynamics
