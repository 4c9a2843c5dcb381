// These need real ranks. tests/cli/test_ranks.py runs them under mpirun.
#include "base/ranks.h"

#include <unistd.h>

#include "base/archive.h"
#include "base/check.h"
#include "small_fits.h"

namespace fieldcast {
namespace {

struct Launch : testing::Environment {
  void SetUp() override {
    if (std::getenv("PMI_SIZE") != nullptr) ranks::join();
  }
  void TearDown() override { ranks::leave(0, ""); }
};
// NOLINTNEXTLINE(bugprone-throwing-static-initialization): the tests have no main of their own
const testing::Environment* const kLaunch = testing::AddGlobalTestEnvironment(new Launch);

class Ranks : public testing::Test {
 protected:
  void SetUp() override {
    if (ranks::count() == 1) GTEST_SKIP() << "needs mpirun";
    folder_ = Path(testing::TempDir()) / fmt::format("fieldcast-ranks-{}", ranks::agreed(getpid()));
    ranks::on_leader([&] { std::filesystem::create_directories(folder_); });
  }
  void TearDown() override {
    if (ranks::count() > 1 && !ranks::any(false) && ranks::leads()) std::filesystem::remove_all(folder_);
  }

  [[nodiscard]] Path file(const std::string& name) const { return folder_ / name; }

 private:
  Path folder_;
};

TEST_F(Ranks, TakeTurnsAndShareFailures) {
  std::vector<int64_t> makers;
  const int64_t rank = ranks::own();
  ranks::in_turns(
      5, [&](int64_t item) { return at::full({item + 1}, rank); },
      [&](int64_t item, const Tensor& made) {
        EXPECT_EQ(made.numel(), item + 1);
        makers.push_back(made[-1].item<int64_t>());
      });
  EXPECT_THAT(makers, testing::ElementsAre(0, 1, 0, 1, 0));
  EXPECT_THAT([] { ranks::on_leader([] { reject("no room"); }); }, rejects("no room"));
}

struct Start {
  std::string job, preset, stage;
  int64_t step;  // of the whole fit, with which that stage begins
};

class RanksInEveryFit : public Ranks, public testing::WithParamInterface<Start> {};

INSTANTIATE_TEST_SUITE_P(
    Ranks, RanksInEveryFit,
    testing::Values(Start{"dynamics", "default", "dynamics", 1}, Start{"dynamics", "default", "field", 12},
                    Start{"dynamics", "paper", "field", 1}, Start{"steady", "default", "field-survey", 1},
                    Start{"steady", "paper", "input-field", 1}, Start{"stations", "default", "trial 1", 1},
                    Start{"stations", "paper", "omnifield", 1}),
    [](const auto& info) { return fmt::format("{}_{}_{}", info.param.job, info.param.preset, info.param.step); });

// The optimiser's state after one step is a multiple of the gradient, or of its products with itself.
Tensor gradient_in(const Path& checkpoint, const std::string& stage) {
  const Tensors state = under(read_archive(checkpoint).tensors, stage + "/optimizer.");
  std::vector<Tensor> parts;
  for (const auto& [name, tensor] : state) {
    const std::string slot = name.substr(0, name.rfind('.'));
    const bool turned = state.contains(slot + ".left_basis") || state.contains(slot + ".right_basis");
    if (name.ends_with(turned ? "_factor" : ".mean")) parts.push_back(tensor.flatten());
  }
  return at::cat(parts);
}

void gather_errors(const Json& scores, bool wanted, std::vector<double>& errors) {
  if (scores.is_number() && wanted) errors.push_back(scores);
  if (!scores.is_structured()) return;
  for (const auto& [key, inner] : scores.items()) gather_errors(inner, wanted || key == "rmse", errors);
}

TEST_P(RanksInEveryFit, GiveOneRanksGradientAndItsErrors) {
  const Start& one = GetParam();
  const auto stop = [&](const std::string& name) {
    // Only the last rank asks, and all must stop.
    small::Stopper stopper(ranks::own() + 1 == ranks::count() ? one.step : -1);
    EXPECT_THROW(small::fit(one.job, one.preset, file(name), false, stopper), Interrupted);
  };
  Observer silent;
  std::vector<double> of_one;
  std::vector<double> of_all;
  stop("all");
  ranks::on_leader([&] {
    stop("one");
    const Tensor expected = gradient_in(file("one.checkpoint"), one.stage);
    EXPECT_GT(as_number(expected.abs().max()), 0);
    EXPECT_LT(relative_error(gradient_in(file("all.checkpoint"), one.stage), expected), 1e-4);
    // The ranks go on from the single one's checkpoint.
    std::filesystem::copy(file("one.checkpoint"), file("all.checkpoint"),
                          std::filesystem::copy_options::overwrite_existing);
    gather_errors(small::fit(one.job, one.preset, file("one"), true, silent).at("scores"), false, of_one);
  });
  const Json summary = small::fit(one.job, one.preset, file("all"), true, silent);
  EXPECT_EQ(summary.at("ranks"), 2);
  EXPECT_EQ(summary.at("resumed_from"), one.step);
  if (!ranks::leads()) return;
  gather_errors(summary.at("scores"), false, of_all);
  ASSERT_FALSE(of_one.empty());
  EXPECT_LT(as_number((at::tensor(of_all) / at::tensor(of_one) - 1).nan_to_num(0).abs().max()), 0.02);
}

}  // namespace
}  // namespace fieldcast
