// The one training loop. A model describes a stage; the loop owns budget, schedule, validation and checkpoints.
#pragma once

#include <chrono>
#include <functional>
#include <optional>

#include "base/random.h"
#include "fieldcast/observer.h"
#include "train/checkpoint.h"
#include "train/group.h"

namespace fieldcast {

using Moment = std::chrono::steady_clock::time_point;

/// The one clock of a fit. Several ranks all get the first one's reading, so that they decide alike. They must all ask
/// at the same places, and outside parallel regions.
Moment now();
inline double seconds_between(Moment first, Moment last) { return std::chrono::duration<double>(last - first).count(); }
inline Moment after(Moment moment, double seconds) {
  return moment + std::chrono::duration_cast<Moment::duration>(std::chrono::duration<double>(seconds));
}

/// A sum and a count, so that parts of a batch add up.
struct Loss {
  Tensor sum;
  double count = 0;
  int64_t points = 0;   ///< samples × points that went through a field, for the record
  Tensor counted = {};  ///< adds to `count`, for a count that only the device knows
};

struct Step {
  int64_t index;
  double fraction;  ///< of the stage's budget that is spent
  Random random;    ///< keyed by seed, stage and step
};

/// One step's samples, drawn whole. Any slice of them can be scored apart, and at the same time as others.
struct Batch {
  int64_t samples = 0;
  std::function<Loss(int64_t first, int64_t stop)> loss;
};

enum class Schedule : uint8_t {
  kConstant,
  kLinear,   ///< a short warm-up, then straight down to 0
  kCosine,   ///< up from a tenth over the first tenth of the budget, then back down to it by half a cosine
  kPlateau,  ///< times `plateau_factor` after over 250 epochs without a gain of 1% in training loss, down to a
             ///< hundredth
};

struct Stage {
  std::string name;
  std::vector<Group> groups;
  Rule rule = Rule::kAdam;
  Schedule schedule = Schedule::kConstant;
  bool log_loss = false;  ///< descend the loss's logarithm, so that gradients keep their size as it falls
  int64_t steps_per_epoch = 1;
  double clip_norm = 0;  ///< bound on the norm of the whole gradient; 0 for none
  std::function<Batch(const Step&)> batch = {};
  /// In place of `batch`, these two let a GPU replay the steps as graphs. `draw` makes a step's choices on the host, in
  /// few distinct shapes. `assemble` receives them on the parameters' device. It and its loss follow `Replay`'s rules.
  std::function<Tensors(const Step&)> draw = {};
  std::function<Batch(const Tensors&)> assemble = {};
  /// Gives each CPU thread a slice of the batch. That beats sharing each operation when the operations are small.
  bool slice_by_thread = false;
  /// The error that chooses the weights to keep. Without it, the epoch with the lowest training loss does.
  std::function<double()> validate = {};
  double plateau_factor = 0.75;
  bool may_give_up = false;  ///< ends early when the best validation lies far back: the rest would only overfit
};

/// A stage ends at whichever comes first, and its schedule stretches to fit.
struct Budget {
  std::optional<int64_t> steps;
  std::optional<Moment> deadline;
};

struct Outcome {
  int64_t steps = 0;
  int64_t best_step = 0;
  double first_error = 0;  ///< of the weights that the stage began with, if it validates
  double best_error = 0;
  int64_t points = 0;
};

class Trainer {
 public:
  Trainer(Random random, Observer& observer, Checkpoint checkpoint = {})
      : random_(random), observer_(observer), checkpoint_(std::move(checkpoint)) {}

  /// Runs on the device that holds the parameters. Leaves the best weights in the stage's parameters. A stage that the
  /// checkpoint holds goes on from there.
  Outcome run(const Stage& stage, const Budget& budget);
  /// For a model's summary: each stage so far, with its `stage`, `best_step` and the points of its `Curve`.
  [[nodiscard]] const Json& curves() const { return curves_; }

 private:
  Random random_;
  Observer& observer_;
  Checkpoint checkpoint_;
  Json curves_ = Json::array();
};

}  // namespace fieldcast
