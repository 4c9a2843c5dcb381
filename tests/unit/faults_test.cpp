#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

#include "base/archive.h"
#include "base/check.h"
#include "fieldcast/models.h"
#include "jobs/identity.h"
#include "jobs/planning.h"
#include "small_fits.h"

namespace fieldcast {
namespace {

namespace fs = std::filesystem;
using namespace small;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

// Writes beyond this size fail, as on a full disk.
class FileLimit {
 public:
  explicit FileLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  FileLimit(const FileLimit&) = delete;
  FileLimit& operator=(const FileLimit&) = delete;
  ~FileLimit() {
    setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit before_{};
};

void load(const Path& path) {
  const std::string job = job_of(path);
  if (job == "dynamics") DynamicsModel::load(path);
  if (job == "steady") SteadyModel::load(path);
  if (job == "stations") StationsModel::load(path);
}

class Faults : public testing::Test {
 protected:
  Faults() { fs::create_directories(folder_); }
  ~Faults() override { fs::remove_all(folder_); }

  [[nodiscard]] Path model() const { return folder_ / "model"; }
  [[nodiscard]] Path file(const std::string& name) const { return folder_ / name; }
  [[nodiscard]] std::set<std::string> files() const {
    std::set<std::string> names;
    for (const auto& entry : fs::directory_iterator(folder_)) names.insert(entry.path().filename());
    return names;
  }
  std::string fit_dynamics(bool resume, int64_t stop_after = -1) const {
    Stopper stopper(stop_after);
    try {
      fit("dynamics", "paper", model(), resume, stopper);
    } catch (const Interrupted&) {
      return stopper.notes + "stopped";
    }
    return stopper.notes;
  }

 private:
  Path folder_ = Path(testing::TempDir()) / fmt::format("fieldcast-faults-{}", getpid());
};

class EveryFit : public Faults, public testing::WithParamInterface<std::tuple<std::string, std::string>> {};

INSTANTIATE_TEST_SUITE_P(Faults, EveryFit,
                         testing::Combine(testing::Values("dynamics", "steady", "stations"),
                                          testing::Values("default", "paper")),
                         [](const auto& info) { return std::get<0>(info.param) + "_" + std::get<1>(info.param); });

TEST_P(EveryFit, ResumesToTheSameBytesHoweverOftenItStops) {
  const auto& [job, preset] = GetParam();
  Observer silent;
  fit(job, preset, file("whole"), false, silent);
  int stops = 0;
  while (!fs::exists(model()) && stops < 20) {
    Stopper stopper(9);
    try {
      fit(job, preset, model(), true, stopper);
    } catch (const Interrupted&) {
      ++stops;
    }
  }
  EXPECT_GT(stops, 0);
  EXPECT_TRUE(read_bytes(model()) == read_bytes(file("whole")));
  EXPECT_THAT(files(), ElementsAre("model", "whole"));
  load(model());
}

TEST_F(Faults, ARefusalToResumeNamesTheDifference) {
  const FitPlan plan{.steps = 5, .checkpoint = model(), .resume = true};
  const auto refused = [&](const Json& first, const std::vector<std::pair<Json, std::string>>& others) {
    fs::remove(model());
    open_checkpoint(plan, dynamics_settings(), first).save("stage", {{{"step", 3}}, {}});
    EXPECT_EQ(open_checkpoint(plan, dynamics_settings(), first).resumed_from(), 3);
    for (const auto& [data, name] : others)
      EXPECT_THAT([&] { open_checkpoint(plan, dynamics_settings(), data); }, rejects(name + " was "));
  };
  const auto changed = [](auto data, const auto& change) {
    change(data);
    return data;
  };
  const Runs runs = some_runs();
  const auto of_runs = [&](const auto& change) { return identity_of(changed(runs, change), 0); };
  refused(identity_of(runs, 0), {{identity_of(runs, 1), "values"},
                                 {identity_of(some_readings(), nullptr), "the job"},
                                 {of_runs([](Runs& r) { r.variables[0].attributes["units"] = "K"; }), "variables"},
                                 {of_runs([](Runs& r) { r.domain.axes[0].period = 2; }), "axes"},
                                 {of_runs([](Runs& r) { r.domain.points = 2 * r.domain.points; }), "points"},
                                 {of_runs([](Runs& r) { r.times = r.times + 1; }), "times"},
                                 {of_runs([](Runs& r) { r.parameters.values = at::ones({6, 1}); }), "parameters"},
                                 {of_runs([](Runs& r) { r.forcing = at::ones({6, 6, 1}); }), "forcing"}});
  EXPECT_THAT([&] { open_checkpoint(plan, dynamics_settings("paper"), identity_of(runs, 0)); }, rejects(" was "));

  const Cases cases = some_cases();
  const auto of_cases = [&](const auto& change) { return identity_of(changed(cases, change), {"pressure"}); };
  refused(identity_of(cases, {"pressure"}),
          {{identity_of(cases, {"other"}), "--target"},
           {of_cases([](Cases& c) { c.cases[7].values = 2 * c.cases[7].values; }), "values"},
           {of_cases([](Cases& c) { c.cases[7].domain.points = c.cases[6].domain.points; }), "points"},
           {of_cases([](Cases& c) { c.parameters.values = 2 * c.parameters.values; }), "parameters"}});

  const Readings readings = some_readings();
  const auto of_readings = [&](const auto& change) { return identity_of(changed(readings, change), nullptr); };
  refused(identity_of(readings, nullptr),
          {{identity_of(readings, &runs), "targets"},
           {of_readings([](Readings& r) { r.value = r.value + 1; }), "values"},
           {of_readings([](Readings& r) { r.sites.stations[0] = "new"; }), "stations"},
           {of_readings([](Readings& r) { r.sites.covariates = r.sites.covariates + 1; }), "covariates"}});
}

TEST_F(Faults, OneFitAtATimeHoldsAModel) {
  Observer silent;
  FitPlan plan;
  for (const char* name : {"model.123.part", "model.checkpoint.123.part", "model.mine.part"})
    std::ofstream(file(name)) << 1;
  {
    const FitFiles first(model(), plan, silent);
    EXPECT_THAT([&] { FitFiles(file(".") / "model", plan, silent); }, rejects("another fit is writing"));
    EXPECT_THAT(files(), ElementsAre("model.lock", "model.mine.part"));
  }
  EXPECT_THAT(files(), ElementsAre("model.mine.part"));
  const FileLimit full(0);
  EXPECT_THAT([&] { FitFiles(model(), plan, silent); }, rejects("cannot write"));
}

TEST_F(Faults, AFreshFitKeepsAnEarlierCheckpoint) {
  fit_dynamics(false, 3);
  const std::string earlier = read_bytes(file("model.checkpoint"));
  EXPECT_THAT(fit_dynamics(false), HasSubstr("model.checkpoint.1"));
  EXPECT_THAT(files(), ElementsAre("model", "model.checkpoint.1"));
  EXPECT_TRUE(read_bytes(file("model.checkpoint.1")) == earlier);
}

TEST_F(Faults, AFullDiskHarmsNeitherModelNorCheckpoint) {
  fit_dynamics(false);
  const std::string whole = read_bytes(model());
  fit_dynamics(false, 13);
  const std::string checkpoint = read_bytes(file("model.checkpoint"));
  Recorder recorder;
  {
    const FileLimit full(1000);
    EXPECT_THAT([&] { fit("dynamics", "paper", model(), true, recorder); },
                ThrowsMessage<std::runtime_error>(HasSubstr("--resume goes on")));
  }
  EXPECT_THAT(recorder.notes, HasSubstr("model.checkpoint: File too large; training goes on"));
  EXPECT_THAT(files(), ElementsAre("model", "model.checkpoint"));
  EXPECT_TRUE(read_bytes(model()) == whole && read_bytes(file("model.checkpoint")) == checkpoint);
  fs::remove(model());
  fit_dynamics(true);
  EXPECT_TRUE(read_bytes(model()) == whole);
}

TEST_F(Faults, AModelThatCannotBeSavedGoesElsewhere) {
  struct Model {
    Path full;
    Path* saved;
    void save(const Path& path) const {
      if (path == full) throw std::runtime_error("no space");
      std::ofstream(*saved = path) << "weights";
    }
  };
  Observer silent;
  FitPlan plan;
  Path saved;
  const FitFiles held(model(), plan, silent);
  EXPECT_THAT([&] { held.finish(Model{model(), &saved}); },
              ThrowsMessage<std::runtime_error>(HasSubstr("the finished model is in")));
  ASSERT_EQ(read_bytes(saved), "weights");
  fs::remove_all(saved.parent_path());
}

TEST_F(Faults, ADamagedCheckpointIsRefused) {
  fit_dynamics(false, 3);
  const Path path = file("model.checkpoint");
  const Archive good = read_archive(path);
  const auto refused = [&](const std::function<void(Archive&)>& spoil, const std::string& message) {
    Archive archive = good;
    spoil(archive);
    write_archive(path, archive);
    EXPECT_THAT([&] { fit_dynamics(true); }, rejects(message));
  };
  refused([](Archive& a) { a.tensors.at("field/weights.W_1") = at::zeros({1}); }, "no tensor weights.W_1 of the shape");
  refused([](Archive& a) { a.metadata["stages"]["field"].erase("fraction"); }, "is damaged");
  refused([](Archive& a) { a.metadata["checkpoint_version"] = 99; }, "another version");
  EXPECT_THAT([&] { job_of(path); }, rejects("is not a model"));
  fs::resize_file(path, 100);
  EXPECT_THAT([&] { fit_dynamics(true); }, rejects("cut off"));
}

Path released(const std::string& name) { return Path(__FILE__).parent_path() / "../models" / (name + ".safetensors"); }

TEST_F(Faults, AnyCutOrFlippedBitIsFound) {
  const std::string bytes = read_bytes(released("dynamics-2-default"));
  const auto is_refused = [&](const std::string& spoilt) {
    std::ofstream(model(), std::ios::binary) << spoilt;
    return testing::Value([&] { load(model()); }, rejects(model().string()));
  };
  for (size_t at = 0; at < bytes.size(); at += at < 9 ? 1 : 211) {
    std::string flipped = bytes;
    flipped[at] = static_cast<char>(flipped[at] ^ (1 << at % 8));
    EXPECT_TRUE(is_refused(flipped) && is_refused(bytes.substr(0, at))) << at;
  }
  EXPECT_TRUE(is_refused(bytes + " "));
}

TEST_F(Faults, AWronglyShapedOrNewerModelIsRefused) {
  const std::map<std::string, std::vector<std::string>> spoilt{
      {"dynamics-2-drivers", {"choice", "sites", "field.Phi", "ode.W_P", "spread.pattern"}},
      {"steady-1-mirrored", {"sites.rows", "solution_modes.modes", "field.b_2", "network.entries"}},
      {"stations-1-paper", {"climate.local", "regression.scales", "published.dec.W_out"}}};
  for (const auto& [name, keys] : spoilt) {
    const Archive good = read_archive(released(name));
    for (const std::string& key : keys) {
      const Tensor& tensor = good.tensors.at(key);
      const int64_t axis = key == "choice" ? 1 : 0;  // more rows of it are only a longer horizon
      for (const Tensor& other : {at::cat({tensor, tensor}, axis), tensor.to(at::kBool), Tensor()}) {
        Archive archive = good;
        archive.tensors[key] = other;
        if (!other.defined()) archive.tensors.erase(key);
        write_archive(model(), archive);
        EXPECT_THAT([&] { load(model()); }, rejects("is damaged")) << name << " " << key;
      }
    }
    Archive newer = good;
    newer.metadata["format_version"] = 99;
    write_archive(model(), newer);
    EXPECT_THAT([&] { load(model()); }, rejects("upgrade fieldcast"));
  }
}

}  // namespace
}  // namespace fieldcast
