#include <unistd.h>

#include "support.h"
#include "train/batches.h"
#include "train/curve.h"
#include "train/gradient.h"
#include "train/optimizer.h"

namespace fieldcast {
namespace {

// Least squares with badly scaled, correlated inputs, on batches that the step's key draws.
struct Regression {
  Tensor weight, inputs, outputs;
  bool replayed;

  explicit Regression(c10::Device device, bool replayed = false)
      : weight(at::zeros({4, 12}, device)),
        inputs(at::mm(Random(1).normal({256, 12}) * at::logspace(0, -2, 12), Random(2).normal({12, 12})).to(device)),
        outputs(at::mm(inputs, Random(3).normal({12, 4}).to(device))),
        replayed(replayed) {}

  [[nodiscard]] double error() const { return as_number((at::linear(inputs, weight) - outputs).square().mean()); }

  // The rows vary in number, and the loss of the step `spoilt` is NaN.
  Stage stage(Rule rule, int64_t spoilt = -1) {
    const auto draw = [spoilt](const Step& step) {
      return Tensors{{"rows", step.random.integers(step.index % 2 == 0 ? 60 : 68, 256)},
                     {"factor", at::full({}, step.index == spoilt ? NAN : 1)}};
    };
    const auto assemble = [this](const Tensors& draws) {
      return Batch{draws.at("rows").size(0), [this, draws](int64_t first, int64_t stop) {
                     const Tensor rows = draws.at("rows").slice(0, first, stop);
                     const Tensor errors = at::linear(inputs.index({rows}), weight) - outputs.index({rows});
                     return Loss{errors.square().sum() * draws.at("factor"), static_cast<double>(stop - first),
                                 stop - first};
                   }};
    };
    Stage stage{.name = "fit", .groups = {{{{"w", weight}}, 0.05}}, .rule = rule, .schedule = Schedule::kLinear};
    stage.validate = [this] { return error(); };
    if (replayed) {
      stage.draw = draw;
      stage.assemble = assemble;
    } else {
      stage.batch = [=, this](const Step& step) { return assemble(moved(draw(step), weight.device())); };
    }
    return stage;
  }
};

class Training : public DeviceTest, public testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override { use(GetParam()); }
};

INSTANTIATE_TEST_SUITE_P(EveryDevice, Training, testing::Values("cpu", "cuda"),
                         [](const auto& info) { return info.param; });

Outcome run(const Stage& stage, int64_t steps, Observer& observer, const Checkpoint& checkpoint = {}) {
  return Trainer(Random(0), observer, checkpoint).run(stage, {steps, std::nullopt});
}

TEST_P(Training, AdamFollowsItsEquationsAndClamps) {
  const Tensor weight = at::zeros({2}, device());
  Optimizer adam(Rule::kAdam, {{{{"w", weight}}, 0.1, 0, 1}});
  adam.step({{"w", at::tensor({5.F, -0.5F}).to(device())}}, 1);
  adam.step({{"w", at::tensor({0.5F, -0.5F}).to(device())}}, 0.5);
  const double mean = (0.9 * 0.1 * 1 + 0.1 * 0.5) / (1 - 0.9 * 0.9);
  const double square = (0.999 * 0.001 * 1 + 0.001 * 0.25) / (1 - 0.999 * 0.999);
  EXPECT_LT(relative_error(weight, at::tensor({-0.1 - 0.05 * mean / std::sqrt(square), 0.15}, at::kDouble)), 1e-5);
}

TEST_P(Training, SoapBeatsAdamOnAnIllConditionedProblem) {
  Observer silent;
  Regression with_adam(device());
  Regression with_soap(device());
  run(with_adam.stage(Rule::kAdam), 400, silent);
  run(with_soap.stage(Rule::kSoap), 400, silent);
  EXPECT_LT(with_soap.error(), with_adam.error() / 10);
}

TEST_P(Training, KeepsTheWeightsThatValidateBest) {
  Recorder recorder;
  Regression problem(device());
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

TEST_P(Training, SlicesOfABatchAddUpToTheWhole) {
  Observer silent;
  Regression whole(device());
  Regression sliced(device());
  Stage stage = sliced.stage(Rule::kAdam);
  stage.slice_by_thread = true;
  run(stage, 50, silent);
  run(whole.stage(Rule::kAdam), 50, silent);
  EXPECT_LT(relative_error(sliced.weight, whole.weight), 1e-4);
}

TEST_P(Training, RollsBackADivergingStep) {
  Recorder recorder;
  Regression problem(device());
  EXPECT_EQ(run(problem.stage(Rule::kSoap, 100), 400, recorder).points, 400 * 64);
  EXPECT_THAT(recorder.notes, testing::HasSubstr("diverged at step 101"));
  EXPECT_LT(problem.error(), 1e-2);
}

TEST_P(Training, RollsBackALossThatIsHugeButFinite) {
  Recorder recorder;
  Regression problem(device());
  Stage stage = problem.stage(Rule::kSoap);
  stage.batch = [&, usual = stage.batch](const Step& step) {
    if (step.index == 50) problem.weight.detach().add_(1e5);
    return usual(step);
  };
  run(stage, 400, recorder);
  EXPECT_THAT(recorder.notes, testing::HasSubstr("diverged at step 51"));
  EXPECT_LT(problem.error(), 1e-2);
}

TEST_P(Training, NeverKeepsWeightsThatAreNotFinite) {
  Recorder recorder;
  Regression problem(device());
  Stage stage = problem.stage(Rule::kAdam);
  stage.validate = {};
  stage.groups[0].rate = 1e300;
  run(stage, 20, recorder);
  EXPECT_TRUE(std::isfinite(problem.error()));
  EXPECT_THAT(recorder.notes, testing::HasSubstr("times in all"));
}

TEST_P(Training, ReplayedStepsGiveTheSameWeights) {
  Observer silent;
  Regression stepped(device());
  Regression replayed(device(), true);
  run(stepped.stage(Rule::kSoap, 70), 150, silent);
  Stage stage = replayed.stage(Rule::kSoap, 70);
  int assembled = 0;
  stage.assemble = [&, assemble = stage.assemble](const Tensors& draws) {
    ++assembled;
    return assemble(draws);
  };
  run(stage, 150, silent);
  EXPECT_TRUE(replayed.weight.equal(stepped.weight));
  // On a GPU, each of the two shapes runs twice and is then recorded.
  EXPECT_EQ(assembled, device().is_cpu() ? 150 : 6);
}

TEST_P(Training, ClipsTheGradientsNorm) {
  const Tensors weights{{"a", at::zeros({1}, device())}, {"b", at::zeros({1}, device())}};
  Stage stage{.clip_norm = 2};
  stage.batch = [&](const Step& step) {
    const Tensor loss = (3 * weights.at("a") + 4 * weights.at("b") + 1).sum() * step.index;
    return Batch{1, [loss](int64_t, int64_t) { return Loss{loss, 5}; }};
  };
  Gradient gradient(stage, weights);
  for (const auto& [step, first] : {std::pair(1, 0.6), std::pair(10, 1.2)}) {
    EXPECT_NEAR(Measures::read(gradient.find({step, 0, Random(0)})).norm, step, 1e-5);
    EXPECT_NEAR(as_number(gradient.values().at("a")), first, 1e-6);
  }
}

TEST_P(Training, PassesOverEmptyBatches) {
  Recorder recorder;
  Regression problem(device());
  Stage stage = problem.stage(Rule::kSoap);
  stage.schedule = Schedule::kCosine;
  stage.batch = [&, full = stage.batch](const Step& step) {
    return step.index % 5 != 0 ? full(step)
                               : Batch{1, [&](int64_t, int64_t) { return Loss{problem.weight.sum() * 0, 0}; }};
  };
  run(stage, 500, recorder);
  EXPECT_EQ(recorder.notes, "");
  EXPECT_LT(problem.error(), 1e-2);
}

TEST_P(Training, TakesNoStepPastItsDeadline) {
  Observer silent;
  Regression problem(device());
  EXPECT_EQ(Trainer(Random(0), silent).run(problem.stage(Rule::kAdam), {100, now()}).steps, 0);
}

TEST_P(Training, CutsTheRateAfterAPlateau) {
  Observer silent;
  const Tensor weight = at::zeros({1}, device());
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

TEST_P(Training, ResumesBitForBit) {
  struct StopAfter : Observer {
    int left = 57;
    bool should_stop() override { return --left == 0; }
  };
  const Path path = Path(testing::TempDir()) / ("fieldcast-checkpoint-" + std::to_string(getpid()));
  Observer silent;
  StopAfter stopper;
  Regression unbroken(device(), true);
  Regression stopped(device(), true);
  Regression resumed(device(), true);
  run(unbroken.stage(Rule::kSoap), 130, silent);
  EXPECT_THROW(run(stopped.stage(Rule::kSoap), 130, stopper, {path, {{"seed", 1}}, false}), Interrupted);
  EXPECT_THAT([&] { Checkpoint(path, {{"seed", 2}}, true); }, rejects("seed was 1 and is now 2"));
  const Checkpoint checkpoint(path, {{"seed", 1}}, true);
  EXPECT_EQ(checkpoint.resumed_from(), 57);
  Regression turned(device(), true);
  turned.inputs.neg_();
  EXPECT_THAT([&] { run(turned.stage(Rule::kSoap), 130, silent, checkpoint); }, rejects("kind of machine"));
  run(resumed.stage(Rule::kSoap), 130, silent, checkpoint);
  EXPECT_TRUE(resumed.weight.equal(unbroken.weight));
  std::filesystem::remove(path);
}

TEST(Curve, ThinsBySteps) {
  Curve curve;
  for (int64_t step = 1; step <= 1000; ++step) {
    curve.add_loss(step, 3. * static_cast<double>(step), 3);
    // As through a checkpoint.
    if (step == 333) curve = nlohmann::json::parse(nlohmann::json(curve).dump()).get<Curve>();
  }
  curve.add_validation(7, NAN);
  const Json points = curve.points();
  EXPECT_EQ(points["loss"].size(), 63);
  EXPECT_EQ(points["loss"][20].dump(), "[336,328.5]");
  EXPECT_EQ(points["loss"].back().dump(), "[1000,996.5]");
  EXPECT_TRUE(points["validation"].empty());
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
