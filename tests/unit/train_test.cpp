#include <unistd.h>

#include "support.h"
#include "train/batches.h"
#include "train/trainer.h"

namespace fieldcast {
namespace {

// Least squares with badly scaled, correlated inputs, on batches that the step's key draws.
struct Regression {
  Tensor weight = at::zeros({4, 12});
  Tensor inputs = at::mm(Random(1).normal({256, 12}) * at::logspace(0, -2, 12), Random(2).normal({12, 12}));
  Tensor outputs = at::mm(inputs, Random(3).normal({12, 4}));

  [[nodiscard]] double error() const { return as_number((at::linear(inputs, weight) - outputs).square().mean()); }

  Stage stage(Rule rule) {
    return {.name = "fit",
            .groups = {{{{"w", weight}}, 0.05}},
            .rule = rule,
            .schedule = Schedule::kLinear,
            .batch =
                [this](const Step& step) {
                  return Batch{64, [this, all = step.random.integers(64, 256)](int64_t first, int64_t stop) {
                                 const Tensor rows = all.slice(0, first, stop);
                                 return Loss{
                                     (at::linear(inputs.index({rows}), weight) - outputs.index({rows})).square().sum(),
                                     static_cast<double>(stop - first), stop - first};
                               }};
                },
            .validate = [this] { return error(); }};
  }
};

Outcome run(const Stage& stage, int64_t steps, Observer& observer, const Checkpoint& checkpoint = {}) {
  return Trainer(Random(0), observer, checkpoint).run(stage, {steps, std::nullopt});
}

TEST(Optimizer, AdamFollowsItsEquationsAndClamps) {
  const Tensor weight = at::zeros({2});
  Optimizer adam(Rule::kAdam, {{{{"w", weight}}, 0.1, 0, 1}});
  adam.step({{"w", at::tensor({5.F, -0.5F})}}, 1);
  adam.step({{"w", at::tensor({0.5F, -0.5F})}}, 0.5);
  const double mean = (0.9 * 0.1 * 1 + 0.1 * 0.5) / (1 - 0.9 * 0.9);
  const double square = (0.999 * 0.001 * 1 + 0.001 * 0.25) / (1 - 0.999 * 0.999);
  EXPECT_LT(relative_error(weight, at::tensor({-0.1 - 0.05 * mean / std::sqrt(square), 0.15}, at::kDouble)), 1e-5);
}

TEST(Optimizer, SoapBeatsAdamOnAnIllConditionedProblem) {
  Observer silent;
  Regression with_adam;
  Regression with_soap;
  run(with_adam.stage(Rule::kAdam), 400, silent);
  run(with_soap.stage(Rule::kSoap), 400, silent);
  EXPECT_LT(with_soap.error(), with_adam.error() / 10);
}

TEST(Trainer, KeepsTheWeightsThatValidateBest) {
  Recorder recorder;
  Regression problem;
  Stage stage = problem.stage(Rule::kAdam);
  stage.validate = [&] { return std::abs(problem.error() - 1); };  // best part of the way down
  const Outcome outcome = run(stage, 300, recorder);
  EXPECT_LT(outcome.best_step, 150);
  EXPECT_GT(outcome.best_step, 0);
  EXPECT_DOUBLE_EQ(stage.validate(), outcome.best_error);
  EXPECT_EQ(outcome.points, 300 * 64);
  EXPECT_EQ(recorder.reports.back().fraction, 1);
  EXPECT_FALSE(problem.weight.requires_grad());
}

TEST(Trainer, SlicesOfABatchAddUpToTheWhole) {
  Observer silent;
  Regression whole;
  Regression sliced;
  Stage stage = sliced.stage(Rule::kAdam);
  stage.slice_by_thread = true;
  run(stage, 50, silent);
  run(whole.stage(Rule::kAdam), 50, silent);
  EXPECT_LT(relative_error(sliced.weight, whole.weight), 1e-4);
}

TEST(Trainer, RollsBackADivergingStep) {
  Recorder recorder;
  Regression problem;
  Stage stage = problem.stage(Rule::kSoap);
  stage.batch = [&, sound = stage.batch](const Step& step) {
    return step.index != 100 ? sound(step)
                             : Batch{1, [&](int64_t, int64_t) { return Loss{problem.weight.sum() * NAN, 1}; }};
  };
  run(stage, 400, recorder);
  EXPECT_THAT(recorder.notes, testing::HasSubstr("diverged at step 101"));
  EXPECT_LT(problem.error(), 1e-2);
}

TEST(Trainer, TakesNoStepPastItsDeadline) {
  Observer silent;
  Regression problem;
  EXPECT_EQ(Trainer(Random(0), silent).run(problem.stage(Rule::kAdam), {100, now()}).steps, 0);
}

TEST(Trainer, CutsTheRateAfterAPlateau) {
  Observer silent;
  const Tensor weight = at::zeros({1});
  std::vector<double> positions;
  Stage stage{.name = "flat", .groups = {{{{"w", weight}}, 1e-3}}, .schedule = Schedule::kPlateau};
  stage.batch = [&](const Step& /*step*/) {
    positions.push_back(as_number(weight));
    // Adam moves by its rate, and the loss hardly changes.
    return Batch{1, [&](int64_t, int64_t) { return Loss{1000 + weight.sum(), 1}; }};
  };
  run(stage, 260, silent);
  EXPECT_NEAR(positions[251] - positions[252], 1e-3, 1e-6);
  EXPECT_NEAR(positions[252] - positions[253], 0.75e-3, 1e-6);
}

TEST(Trainer, ResumesBitForBit) {
  struct StopAfter : Observer {
    int left = 57;
    bool should_stop() override { return --left == 0; }
  };
  const Path path = Path(testing::TempDir()) / ("fieldcast-checkpoint-" + std::to_string(getpid()));
  Observer silent;
  StopAfter stopper;
  Regression unbroken;
  Regression stopped;
  Regression resumed;
  run(unbroken.stage(Rule::kSoap), 130, silent);
  EXPECT_THROW(run(stopped.stage(Rule::kSoap), 130, stopper, {path, {{"seed", 1}}, false}), Interrupted);
  EXPECT_THAT([&] { Checkpoint(path, {{"seed", 2}}, true); }, rejects("seed was 1 and is now 2"));
  const Checkpoint checkpoint(path, {{"seed", 1}}, true);
  EXPECT_EQ(checkpoint.resumed_from(), 57);
  run(resumed.stage(Rule::kSoap), 130, silent, checkpoint);
  EXPECT_TRUE(resumed.weight.equal(unbroken.weight));
  std::filesystem::remove(path);
}

TEST(Batches, CoverEachEpochOnceWhateverTheOrderOfCalls) {
  Batches batches(at::arange(10), 4, Random(0));
  const Tensor later = batches.at_step(4);
  const Tensor first_epoch = at::cat({batches.at_step(0), batches.at_step(1), batches.at_step(2)});
  EXPECT_TRUE(std::get<0>(first_epoch.sort()).equal(at::arange(10)));
  EXPECT_TRUE(batches.at_step(4).equal(later));
  EXPECT_FALSE(batches.at_step(1).equal(later));
}

}  // namespace
}  // namespace fieldcast
