#include <unistd.h>

#include <fstream>

#include "base/memory.h"
#include "base/random.h"
#include "base/scratch.h"
#include "data/census.h"
#include "jobs/dynamics/frame_sample.h"
#include "jobs/dynamics/outset.h"
#include "support.h"

namespace fieldcast {
namespace {

using testing::HasSubstr;
using testing::Not;

class Scratch : public testing::Test {
 protected:
  void SetUp() override {
    // Beside the tests, since the usual temporary folder may be in memory.
    folder_ = std::filesystem::read_symlink("/proc/self/exe").parent_path() / fmt::format("scratch-{}", getpid());
    std::filesystem::create_directories(folder_);
    if (const char* const old = std::getenv("TMPDIR")) old_folder_ = old;
    setenv("TMPDIR", folder_.c_str(), 1);
    setenv("FIELDCAST_RESIDENT_MB", "0.1", 1);
  }
  void TearDown() override {
    unsetenv("FIELDCAST_RESIDENT_MB");
    old_folder_.empty() ? unsetenv("TMPDIR") : setenv("TMPDIR", old_folder_.c_str(), 1);
    std::filesystem::remove_all(folder_);
  }

  [[nodiscard]] const Path& folder() const { return folder_; }
  static std::string mappings() { return (std::stringstream() << std::ifstream("/proc/self/maps").rdbuf()).str(); }

 private:
  Path folder_;
  std::string old_folder_;
};

TEST_F(Scratch, HoldsWhatIsBeyondTheAllowanceAndLeavesNothing) {
  Tensor first = roomy_empty({20000}, at::kFloat, "a");
  EXPECT_THAT(mappings(), Not(HasSubstr(folder())));
  Tensor second = roomy_empty({20000}, at::kFloat, "b").fill_(2);
  Tensor third = roomy_empty({20000}, at::kFloat, "c").fill_(3);
  EXPECT_THAT(mappings(), HasSubstr(folder()));
  EXPECT_TRUE(std::filesystem::is_empty(folder()));
  EXPECT_EQ(as_number(second.sum() + third.sum()), 100000);
  first = second = third = Tensor();
  first = roomy_empty({20000}, at::kFloat, "a");
  EXPECT_THAT(mappings(), Not(HasSubstr(folder())));
}

TEST_F(Scratch, WithNoRoomMemoryStandsInOrTheNeedIsStated) {
  const auto petabytes = [] { roomy_empty({1 << 25, 1 << 25}, at::kFloat, "reading a.nc"); };
  EXPECT_THAT(petabytes, rejects("reading a.nc needs about 4.5e+06 GB"));
  EXPECT_THAT(petabytes, rejects("GB free"));
  setenv("TMPDIR", (folder() / "absent").c_str(), 1);
  EXPECT_THAT(petabytes, rejects("absent does not serve (No such file"));
  EXPECT_EQ(as_number(roomy_empty({100000}, at::kFloat, "a").fill_(1).sum()), 100000);
}

TEST_F(Scratch, TilesCopyEveryEntryOfFarStrides) {
  const Tensor far = scratch_empty({5, 1 << 24}, at::kFloat, "a").slice(1, 0, 7);
  const Tensor values = Random(1).normal({7, 5});
  copy_in_tiles(far, values.t());
  EXPECT_TRUE(far.equal(values.t()));
}

TEST_F(Scratch, TheLimitIsTheLeastOfAGroupAndItsParents) {
  const auto write = [&](const std::string& name, const std::string& text) {
    std::filesystem::create_directories((folder() / name).parent_path());
    std::ofstream(folder() / name) << text;
  };
  write("two", "0::/jobs/7/step\n");
  write("jobs/7/step/memory.max", "max\n");
  write("jobs/7/memory.max", "4000000000\n");
  write("jobs/memory.max", "9000000000\n");
  EXPECT_EQ(control_group_limit(folder() / "two", folder()), 4e9);
  // A container sees its own group at the root, under the host's name.
  write("one", "5:cpu:/jobs/7\n4:memory:/docker/abc\n");
  write("memory/memory.limit_in_bytes", "2000000000\n");
  EXPECT_EQ(control_group_limit(folder() / "one", folder()), 2e9);
  EXPECT_EQ(control_group_limit(folder() / "absent", folder()), INFINITY);
}

Runs runs_of(const Tensor& values, Observer& observer) {
  return to_runs({{"runs", {{"u", {"run", "time", "x"}, values}}}}, {}, observer);
}

TEST(LargeRuns, AFillIsFoundAmongMoreValuesThanAreSampled) {
  const Tensor values = at::arange(1 << 12, at::kFloat).sin().repeat({2, 600, 1});
  values[1][599][7].fill_(-9999);
  Recorder recorder;
  const Census census = take_census(runs_of(values, recorder));
  EXPECT_THAT(recorder.notes, HasSubstr("took 1 values of -9999"));
  EXPECT_EQ(as_number(census.counts[7]), 1199);
  EXPECT_GE(as_number(census.lowest), -1);
  EXPECT_EQ(as_number(values.min()), -9999);  // the caller's array is as it was
}

TEST(LargeRuns, ASampleIsWholeRunsOrElseStretchesFromStartToEnd) {
  Observer silent;
  const Tensor whole = dynamics::sample_of_frames(runs_of(at::zeros({100, 20, 2}), silent), 500, 15, Random(0));
  EXPECT_EQ(count_true(whole), 500);
  EXPECT_EQ(count_true(whole.all(1)), 25);
  const Runs long_runs = runs_of(at::zeros({2, 5000, 2}), silent);
  const Tensor stretches = dynamics::sample_of_frames(long_runs, 1024, 15, Random(0));
  EXPECT_EQ(count_true(stretches), 1024);
  EXPECT_EQ(count_true(stretches.diff(1, 1)), 2 * 6);
  EXPECT_EQ(count_true(stretches.select(1, 0) & stretches.select(1, -1)), 2);
  EXPECT_EQ(count_true(dynamics::sample_of_frames(long_runs, 10000, 15, Random(0))), 10000);
}

TEST(LargeRuns, ARunsMaskDoesNotDependOnTheRunsInItsBlock) {
  dynamics::Survey survey;
  survey.mask_sites.places = at::tensor({0., 1.}, at::kDouble).unsqueeze(1);
  survey.mask = at::tensor({0, 1}).unsqueeze(1) > 0;
  const dynamics::Given given{survey.mask_sites, at::tensor({1.F, NAN, 1.F, 2.F}, at::kFloat).view({2, 1, 2, 1})};
  EXPECT_THAT(to_vector<int64_t>(masked_at(survey, given, survey.mask_sites)), testing::ElementsAre(0, 1, 0, 0));
}

}  // namespace
}  // namespace fieldcast
