#include "train/trainer.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/check.h"
#include "base/exit.h"
#include "base/ranks.h"
#include "train/curve.h"
#include "train/gradient.h"
#include "train/optimizer.h"

namespace fieldcast {
namespace {

constexpr double kWarmUpSteps = 30;
constexpr int64_t kPlateauPatience = 250;
constexpr int64_t kFewestStepsToGiveUp = 500;
constexpr double kMostStepsAhead = 64;
constexpr double kSecondsAhead = 0.05;
constexpr double kValidationSpacing = 0.04;  // of the budget
constexpr double kSecondsPerReport = 1;
constexpr double kSecondsPerCheckpoint = 30;
constexpr double kBlowUp = 1e6;  // times the first loss, or times 1, which is that of a constant on scaled data
constexpr int64_t kMostRollBacksNamed = 3;
constexpr double kUnknown = std::numeric_limits<double>::max();  // JSON has no infinity

// With the parameters, the best parameters and the optimiser's state, this is all that a stage remembers.
struct Counters {
  int64_t step = 0;
  double fraction = 0;
  bool finished = false;
  int64_t best_step = 0;
  double first_error = kUnknown, best_error = kUnknown;
  double next_validation = 0;
  double rate_factor = 1;  // after plateaus and divergences
  double epoch_sum = 0, epoch_count = 0;
  int64_t points = 0;
  double plateau_loss = kUnknown;
  int64_t plateau_epochs = 0;
  double highest_loss = kUnknown;  // beyond this a step has diverged
  int64_t roll_backs = 0;
  Curve curve;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Counters, step, fraction, finished, best_step, first_error, best_error,
                                   next_validation, rate_factor, epoch_sum, epoch_count, points, plateau_loss,
                                   plateau_epochs, highest_loss, roll_backs, curve)

bool all_finite(const Tensors& tensors) {
  return std::ranges::all_of(tensors,
                             [](const auto& entry) { return std::isfinite(as_number(entry.second.detach().sum())); });
}

// A GPU gets many steps ahead of the host's look at their losses. A step that diverged is then found late, and those
// after it are taken again, so the result does not depend on when the host looks.
class StageRun {
 public:
  StageRun(const Stage& stage, const Budget& budget, Random random, Observer& observer, Checkpoint& checkpoint)
      : stage_(stage),
        budget_(budget),
        random_(random),
        observer_(observer),
        checkpoint_(checkpoint),
        optimizer_(stage.rule, stage.groups),
        gradient_(stage, optimizer_.parameters()),
        on_host_(device_of(optimizer_.parameters()).is_cpu()),
        best_(cloned(optimizer_.parameters())) {
    if (const auto saved = checkpoint.find(stage.name)) restore(*saved);
    first_fraction_ = at_.fraction;
    require_one_start();
  }

  Outcome run() {
    if (!at_.finished) {
      const ExitDelay delay;
      while (goes_on()) {
        if (validation_due()) {
          validate();
          if (stage_.may_give_up && at_.step > kFewestStepsToGiveUp + 4 * at_.best_step) break;
        }
        take_step();
        attend();
      }
      finish();
    }
    copy_values(optimizer_.parameters(), best_);
    return {at_.step, at_.best_step, at_.first_error, at_.best_error, at_.points};
  }

  [[nodiscard]] const Curve& curve() const { return at_.curve; }

 private:
  [[nodiscard]] Tensors state() const {
    Tensors all;
    add_prefixed(all, "best.", best_);
    if (at_.finished) return all;
    add_prefixed(all, "weights.", optimizer_.parameters());
    add_prefixed(all, "optimizer.", optimizer_.state());
    return all;
  }

  [[noreturn]] void refuse(const std::string& cause) const {
    reject("cannot resume from {}: its {} stage {}, or leave out --resume to start afresh", checkpoint_.path().string(),
           stage_.name, cause);
  }

  void restore(const Archive& saved) {
    try {
      at_ = saved.metadata.get<Counters>();
    } catch (const Json::exception& error) {
      refuse(fmt::format("is damaged ({}); restore the file", error.what()));
    }
    for (const auto& [name, tensor] : state()) {
      const auto found = saved.tensors.find(name);
      if (found == saved.tensors.end() || found->second.sizes() != tensor.sizes())
        refuse(fmt::format("has no tensor {} of the shape {}; restore the file", name, tensor.sizes().vec()));
    }
    if (stage_.validate && at_.best_error != kUnknown) {
      // Another processor rounds otherwise, which can turn principal components that the weights rely on.
      copy_values(optimizer_.parameters(), under(saved.tensors, "best."));
      const at::NoGradGuard no_grad;
      if (const double error = stage_.validate(); !(error < 2 * at_.best_error + 1e-6)) {
        refuse(fmt::format("had an error of {:.3g} and has {:.3g} here; resume on the kind of machine that began it",
                           at_.best_error, error));
      }
    }
    copy_values(state(), saved.tensors);
  }

  // Each rank prepares the fit by itself. The first weights follow from that, as the tables of codes do.
  void require_one_start() const {
    if (ranks::count() == 1) return;
    uint64_t sum = digest(stage_.name);
    for (const auto& [name, parameter] : optimizer_.parameters()) sum = digest(parameter.detach(), sum);
    if (ranks::any(ranks::agreed(sum) != sum))
      reject("the ranks have prepared different {} stages; run them all on one kind of processor", stage_.name);
  }

  void save() {
    catch_up();
    if (!at_.finished) optimizer_.gather_state();
    saved_ = now();
    checkpoint_.save(stage_.name, {nlohmann::json(at_), state()});
  }

  // A full disk is no reason to throw the training away: there may be room by the next time.
  void save_if_possible() {
    try {
      save();
    } catch (const std::runtime_error& error) {
      observer_.note(fmt::format("{}; training goes on, and any earlier checkpoint stands", error.what()));
    }
  }

  [[nodiscard]] bool diverged(const Measures& measures) const {
    return measures.diverged() || (!measures.empty() && measures.sum / measures.count > at_.highest_loss);
  }

  void update_fraction() {
    at_.fraction = budget_.steps ? static_cast<double>(at_.step) / static_cast<double>(*budget_.steps) : 0;
    if (budget_.steps == 0 || optimizer_.parameters().empty()) at_.fraction = 1;
    if (!budget_.deadline) return;
    // The time for one more look at the steps and for the last validation is held back.
    const double allowed = seconds_between(started_, *budget_.deadline) - validation_seconds_ - step_seconds_;
    const double spent = allowed > 0 ? seconds_between(started_, now()) / allowed : 1;
    at_.fraction = std::max(at_.fraction, spent >= 1 ? 1 : std::lerp(first_fraction_, 1., spent));
  }

  [[nodiscard]] bool validation_due() const { return stage_.validate && at_.fraction >= at_.next_validation; }

  bool goes_on() {
    update_fraction();
    if (!unseen_.empty() && (at_.fraction >= 1 || validation_due())) {
      catch_up();
      update_fraction();
    }
    return at_.fraction < 1;
  }

  [[nodiscard]] double rate_factor() const {
    if (stage_.schedule == Schedule::kCosine) {
      const double height =
          at_.fraction < 0.1 ? at_.fraction / 0.1 : (1 + std::cos(std::numbers::pi * (at_.fraction - 0.1) / 0.9)) / 2;
      return at_.rate_factor * std::lerp(0.1, 1., height);
    }
    if (stage_.schedule != Schedule::kLinear) return at_.rate_factor;
    return at_.rate_factor * std::min(static_cast<double>(at_.step + 1) / kWarmUpSteps, 1 - at_.fraction);
  }

  void take_step() {
    if (unseen_.empty()) unseen_since_ = now();
    unseen_.push_back(gradient_.find({at_.step, at_.fraction, random_[at_.step]}));
    ++at_.step;
    const auto sound = [&] {
      const Measures measures = Measures::read(unseen_.back());
      return !measures.empty() && !diverged(measures);
    };
    // The optimiser's first step finds eigenvectors, which fails on a gradient that is not finite.
    const bool looks_first = on_host_ || optimizer_.steps() == 0;
    if (!looks_first || sound()) optimizer_.step(gradient_.values(), rate_factor());
    const bool epoch_decides = !stage_.validate || stage_.schedule == Schedule::kPlateau;
    if (looks_first || std::ssize(unseen_) >= steps_ahead_ ||
        (epoch_decides && at_.step % stage_.steps_per_epoch == 0)) {
      catch_up();
    }
  }

  void catch_up() {
    if (unseen_.empty()) return;
    const Tensor all = at::stack(std::exchange(unseen_, {})).cpu();
    step_seconds_ = seconds_between(unseen_since_, now());
    steps_ahead_ =
        std::llround(std::clamp(static_cast<double>(all.size(0)) * kSecondsAhead / step_seconds_, 1., kMostStepsAhead));
    at_.step -= all.size(0);
    for (const Tensor& row : all.unbind()) {
      const Measures measures = Measures::read(row);
      ++at_.step;
      at_.points += std::llround(measures.points);
      const bool lost = diverged(measures);
      if (lost) {
        roll_back();
      } else if (!measures.empty()) {
        last_loss_ = measures.sum / measures.count;
        at_.curve.add_loss(at_.step, measures.sum, measures.count);
        if (at_.highest_loss == kUnknown) at_.highest_loss = kBlowUp * std::max(last_loss_, 1.);
        at_.epoch_sum += measures.sum;
        at_.epoch_count += measures.count;
      }
      if (at_.step % stage_.steps_per_epoch == 0) end_epoch();
      if (lost) return;
    }
  }

  void roll_back() {
    copy_values(optimizer_.parameters(), best_);
    optimizer_.reset();
    at_.rate_factor /= 2;
    if (++at_.roll_backs <= kMostRollBacksNamed) {
      observer_.note(fmt::format("{} diverged at step {}; went back to step {} and halved the rate", stage_.name,
                                 at_.step, at_.best_step));
    }
  }

  void keep_if_best(double error) {
    // An epoch's loss was measured before its last step, which may have spoilt the weights.
    if (!(error < at_.best_error) || !all_finite(optimizer_.parameters())) return;
    at_.best_error = error;
    at_.best_step = at_.step;
    copy_values(best_, optimizer_.parameters());
  }

  void end_epoch() {
    if (at_.epoch_count == 0) return;
    const double loss = std::exchange(at_.epoch_sum, 0) / std::exchange(at_.epoch_count, 0);
    if (!stage_.validate) keep_if_best(loss);
    if (stage_.schedule != Schedule::kPlateau) return;
    if (loss < 0.99 * at_.plateau_loss) {
      at_.plateau_loss = loss;
      at_.plateau_epochs = 0;
    } else if (++at_.plateau_epochs > kPlateauPatience) {
      at_.rate_factor = std::min(at_.rate_factor, std::max(stage_.plateau_factor * at_.rate_factor, 0.01));
      at_.plateau_epochs = 0;
    }
  }

  void validate() {
    const Moment began = now();
    const at::NoGradGuard no_grad;
    const double error = ranks::agreed(stage_.validate());
    keep_if_best(error);
    at_.curve.add_validation(at_.step, error);
    if (at_.step == 0) at_.first_error = at_.best_error;
    // Small data has its best weights early, so early validations come closer together.
    at_.next_validation = at_.fraction + std::clamp(at_.fraction / 2, kValidationSpacing / 16, kValidationSpacing);
    validation_seconds_ = seconds_between(began, now());
    report(error);
  }

  void report(std::optional<double> validation) {
    observer_.progress({stage_.name, at_.step, std::min(at_.fraction, 1.), last_loss_, validation});
    reported_ = now();
  }

  void attend() {
    if (seconds_between(reported_, now()) > kSecondsPerReport) report(std::nullopt);
    if (ranks::any(observer_.should_stop())) {
      save();
      throw Interrupted(fmt::format("stopped at step {} of the {} stage", at_.step, stage_.name));
    }
    if (seconds_between(saved_, now()) > kSecondsPerCheckpoint) save_if_possible();
  }

  void finish() {
    at_.fraction = 1;
    if (stage_.validate) {
      validate();
    } else {
      if (at_.epoch_count > 0 && at_.best_error == kUnknown) {
        keep_if_best(at_.epoch_sum / at_.epoch_count);
      }
      report(std::nullopt);
    }
    if (at_.roll_backs > kMostRollBacksNamed)
      observer_.note(
          fmt::format("{} diverged {} times in all; a lower rate may learn more", stage_.name, at_.roll_backs));
    at_.finished = true;
    save_if_possible();
  }

  const Stage& stage_;
  const Budget& budget_;
  Random random_;
  Observer& observer_;
  Checkpoint& checkpoint_;
  Optimizer optimizer_;
  Gradient gradient_;
  bool on_host_;
  std::vector<Tensor> unseen_;  // the latest steps' measures
  int64_t steps_ahead_ = 1;
  Tensors best_;
  Counters at_;
  Moment started_ = now(), reported_ = started_, saved_ = started_, unseen_since_ = started_;
  double first_fraction_ = 0, last_loss_ = NAN, validation_seconds_ = 0, step_seconds_ = 0;
};

}  // namespace

Moment now() { return ranks::agreed(std::chrono::steady_clock::now()); }

Outcome Trainer::run(const Stage& stage, const Budget& budget) {
  TORCH_CHECK(budget.steps || budget.deadline, "Trainer::run: the stage ", stage.name, " needs a budget");
  StageRun running(stage, budget, random_[stage.name], observer_, checkpoint_);
  const Outcome outcome = running.run();
  curves_.push_back({{"stage", stage.name}, {"best_step", outcome.best_step}});
  curves_.back().update(running.curve().points());
  return outcome;
}

}  // namespace fieldcast
