#include <omp.h>

#include <cfenv>
#include <csignal>
#include <thread>

#include "fieldcast/fieldcast.h"
#include "saved.h"

namespace fieldcast {
namespace {

using testing::HasSubstr;

// A tensor as a pointer and a size.
#define ARRAY(tensor) (tensor).contiguous().data_ptr<double>(), static_cast<size_t>((tensor).numel())

template <class Handle>
using Owned = std::unique_ptr<Handle, void (*)(Handle*)>;

Owned<fieldcast_model> load(const Path& path) {
  fieldcast_model* model = nullptr;
  EXPECT_EQ(fieldcast_load(path.c_str(), &model), FIELDCAST_OK) << fieldcast_error();
  return {model, fieldcast_free_model};
}

Owned<fieldcast_state> state_of(const fieldcast_model* model) {
  fieldcast_state* state = nullptr;
  EXPECT_EQ(fieldcast_new_state(model, &state), FIELDCAST_OK) << fieldcast_error();
  return {state, fieldcast_free_state};
}

// [2, Q, outputs]: the means, and the deviations if they are asked for.
Tensor predicted(fieldcast_state* state, const Tensor& points, int64_t outputs, bool deviations = true) {
  Tensor both = at::zeros({2, points.size(0), outputs}, at::kDouble);
  EXPECT_EQ(fieldcast_predict(state, ARRAY(points), ARRAY(both[0]), deviations ? both[1].data_ptr<double>() : nullptr,
                              both[1].numel()),
            FIELDCAST_OK)
      << fieldcast_error();
  return both;
}

// What C++ gives, and how to get it through C.
struct Pair {
  Tensor expected;
  std::function<Tensor(fieldcast_state*)> through_c;
};

Pair dynamics_pair(const std::string& name) {
  const Archive archive = read_archive(saved_path(name));
  const DynamicsModel model = DynamicsModel::load(saved_path(name));
  const Signature signature = model.signature();
  const Runs run = run_for(archive, signature);
  const Tensor points = at::cat({points_in(archive, 9), run.domain.points.slice(0, 0, 3)});
  const bool spread = archive.tensors.contains("spread.deviations");
  Observer silent;
  const Dataset forecast = model.forecast(
      run, {.leads = {"0", "0.3", "1", "2.5", "6"}, .places = Domain{signature.axes, points, {{"point", 12}}}}, silent);
  std::vector<Tensor> columns;
  for (const Variable& output : signature.outputs) {
    const Tensor means = forecast.find(output.name)->values[0];
    columns.push_back(at::stack({means, spread ? forecast.find(output.name + "_std")->values[0] : means * 0}, 1));
  }
  return {at::stack(columns, -1), [=](fieldcast_state* state) {
            const Tensor frames = run.values->read(at::arange(signature.history));
            EXPECT_EQ(
                fieldcast_give_frames(state, ARRAY(run.domain.points), ARRAY(frames), ARRAY(run.parameters.values),
                                      as_number(run.times[0][signature.history - 1])),
                FIELDCAST_OK)
                << fieldcast_error();
            if (!signature.forcings.empty()) fieldcast_give_forcing(state, ARRAY(run.times), ARRAY(run.forcing));
            std::vector<Tensor> all;
            for (const auto& [count, duration] : {std::pair(0, 0.), {1, 0.3}, {7, 0.1}, {2, 0.75}, {1, 3.5}}) {
              for (int i = 0; i < count; ++i) EXPECT_EQ(fieldcast_advance(state, duration), FIELDCAST_OK);
              if (count == 2) predicted(state, points.flip(0), std::ssize(signature.outputs), false);
              all.push_back(predicted(state, points, std::ssize(signature.outputs), spread));
            }
            return at::stack(all);
          }};
}

Pair steady_pair(const std::string& name) {
  const Archive archive = read_archive(saved_path(name));
  const SteadyModel model = SteadyModel::load(saved_path(name));
  const Cases given = case_for(archive, model.signature());
  const Tensor points = points_in(archive, 12);
  Observer silent;
  const Cases solved = model.predict(given, {Domain{model.signature().axes, points, {{"point", 12}}}}, silent);
  return {solved.cases[0].values.slice(1, 0, 2).t().unsqueeze(2), [=](fieldcast_state* state) {
            const Case& one = given.cases[0];
            EXPECT_EQ(
                fieldcast_give_case(state, ARRAY(one.domain.points), ARRAY(one.values), ARRAY(given.parameters.values)),
                FIELDCAST_OK)
                << fieldcast_error();
            return predicted(state, points, 1);
          }};
}

Pair stations_pair(const std::string& name) {
  const StationsModel model = StationsModel::load(saved_path(name));
  const Tensor sites = read_archive(saved_path(name)).tensors.at("sites.positions").slice(0, 0, 10);
  const Tensor positions = sites.index_select(0, sites.select(1, 0).argsort());
  const Tensor values = 10 + Random(0).normal({30, 2}).to(at::kDouble);
  const Tensor times = (at::arange(3) + 19000).repeat_interleave(10) * 86400;
  const Tensor none = at::empty({10, 0}, at::kDouble);
  const Tensor site = at::arange(10, at::kInt).repeat_interleave(2);
  const Tensor variable = at::arange(2, at::kInt).repeat({10});
  const Readings given{"given",          model.signature().inputs, {{}, true, positions, {}, none},
                       site.repeat({3}), variable.repeat({3}),     times.repeat_interleave(2),
                       values.flatten()};
  const Tensor points = positions + 0.2 * (at::arange(10) % 2).unsqueeze(1);
  const Queries queries{"asked", model.variables(), {{}, true, points, {}, none},
                        site,    variable,          (times[-1] + 86400).repeat({20})};
  Observer silent;
  const std::vector<Column> columns = model.predict(given, queries, {}, silent);
  return {at::stack({columns[0].numbers, columns[1].numbers}).view({2, 10, 2}), [=](fieldcast_state* state) {
            EXPECT_EQ(fieldcast_give_readings(state, ARRAY(positions.repeat({3, 1})), ARRAY(times.to(at::kDouble)),
                                              ARRAY(values)),
                      FIELDCAST_OK)
                << fieldcast_error();
            EXPECT_EQ(fieldcast_advance(state, 86400), FIELDCAST_OK);
            return predicted(state, points, 2);
          }};
}

Pair pair_for(const std::string& name) {
  return (name.starts_with("dynamics") ? dynamics_pair
          : name.starts_with("steady") ? steady_pair
                                       : stations_pair)(name);
}

using EachModel = testing::TestWithParam<const char*>;

TEST_P(EachModel, GivesTheNumbersOfCppFromSeveralThreadsAtOnce) {
  const Pair pair = pair_for(GetParam());
  const auto model = load(saved_path(GetParam()));
  const Tensor alone = pair.through_c(state_of(model.get()).get());
  EXPECT_TRUE(alone.isnan().equal(pair.expected.isnan()));
  EXPECT_LT(relative_error(alone.nan_to_num(), pair.expected.nan_to_num()), 2e-6);
  std::vector<Tensor> results(4);
  {
    std::vector<std::jthread> threads;
    for (Tensor& result : results) threads.emplace_back([&] { result = pair.through_c(state_of(model.get()).get()); });
  }
  for (const Tensor& result : results) EXPECT_TRUE(result.nan_to_num().equal(alone.nan_to_num()));
}

INSTANTIATE_TEST_SUITE_P(CInterface, EachModel,
                         testing::Values("dynamics-1-default", "dynamics-1-classical", "dynamics-2-default",
                                         "dynamics-2-drivers", "dynamics-2-kernel", "dynamics-2-sparse",
                                         "dynamics-2-sphere", "steady-1-morphing", "steady-1-rough",
                                         "stations-1-default"));

TEST(CInterface, LeavesItsHostAsItWas) {
  const Archive archive = read_archive(saved_path("dynamics-2-default"));
  const Runs run = run_for(archive, DynamicsModel::load(saved_path("dynamics-2-default")).signature());
  std::vector<double> frame = to_vector<double>(run.values->read(at::zeros({1}, at::kLong)));
  frame[3] = NAN;
  const std::vector<double> points = to_vector<double>(run.domain.points);
  const auto forecast = [&] {
    const auto state = state_of(load(saved_path("dynamics-2-default")).get());
    std::array<double, 1> mean{};
    fieldcast_give_frames(state.get(), points.data(), points.size(), frame.data(), frame.size(), nullptr, 0, 0);
    fieldcast_advance(state.get(), 2);
    EXPECT_EQ(fieldcast_predict(state.get(), std::array{0.31, 0.47}.data(), 2, mean.data(), 1, nullptr, 0),
              FIELDCAST_OK);
    return mean[0];
  };
  const auto handlers = [] {
    std::vector<void (*)(int)> all;
    for (const int number : {SIGINT, SIGTERM, SIGFPE, SIGSEGV, SIGBUS, SIGPIPE}) {
      struct sigaction action{};
      sigaction(number, nullptr, &action);
      all.push_back(action.sa_handler);
    }
    return all;
  };
  const auto before = handlers();
  const double usual = forecast();
  // A new thread, since LibTorch sets a thread's count on first use.
  std::jthread([&] {
    omp_set_num_threads(7);
    std::feclearexcept(FE_ALL_EXCEPT);
    std::fesetround(FE_UPWARD);
    feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
    const int traps = fegetexcept();
    EXPECT_EQ(forecast(), usual);
    EXPECT_EQ(std::fetestexcept(FE_ALL_EXCEPT), 0);
    EXPECT_EQ(std::fegetround(), FE_UPWARD);
    EXPECT_EQ(fegetexcept(), traps);
    EXPECT_EQ(omp_get_max_threads(), 7);
  }).join();
  EXPECT_EQ(handlers(), before);
}

TEST(CInterface, DescribesAModel) {
  const auto model = load(saved_path("dynamics-2-drivers"));
  EXPECT_STREQ(fieldcast_job(model.get()), "dynamics");
  EXPECT_EQ(fieldcast_count(model.get(), FIELDCAST_AXES), 1);
  EXPECT_STREQ(fieldcast_name(model.get(), FIELDCAST_OUTPUTS, 0), "u");
  EXPECT_STREQ(fieldcast_name(model.get(), FIELDCAST_PARAMETERS, 0), "gain");
  EXPECT_STREQ(fieldcast_units(model.get(), FIELDCAST_FORCINGS, 0), "N");
  EXPECT_EQ(fieldcast_history(model.get()), 1);
  EXPECT_EQ(fieldcast_step(model.get()), 1);
  EXPECT_EQ(fieldcast_name(model.get(), FIELDCAST_AXES, 1), nullptr);
  EXPECT_THAT(fieldcast_error(), HasSubstr("has 1 axes"));
  EXPECT_EQ(fieldcast_count(model.get(), 9), -1);
  EXPECT_EQ(fieldcast_job(nullptr), nullptr);
}

TEST(CInterface, RefusesBadInputAndKeepsItsState) {
  const auto refused = [](int status, const char* text) {
    EXPECT_EQ(status, FIELDCAST_BAD_INPUT) << text;
    EXPECT_THAT(fieldcast_error(), HasSubstr(text));
  };
  fieldcast_model* none = nullptr;
  refused(fieldcast_load("absent.safetensors", &none), "absent.safetensors");
  refused(fieldcast_load(__FILE__, &none), "c_interface_test.cpp");
  refused(fieldcast_load(nullptr, &none), "the path is NULL");
  refused(fieldcast_advance(nullptr, 1), "the state is NULL");

  const auto owned = state_of(load(saved_path("dynamics-2-drivers")).get());
  fieldcast_state* const state = owned.get();
  const Tensor x = at::linspace(0, 1, 24, at::kDouble).unsqueeze(1);
  const double gain = 1.5;
  const auto give = [&](const Tensor& frames) {
    return fieldcast_give_frames(state, ARRAY(x), ARRAY(frames), &gain, 1, 0);
  };
  refused(fieldcast_advance(state, 1), "no frames");
  ASSERT_EQ(give(x.sin()), FIELDCAST_OK);
  EXPECT_STREQ(fieldcast_error(), "");
  const Tensor before = predicted(state, x, 1);
  refused(give(x.slice(0, 1)), "frames has the size 23, and needs 1 x 24 x 1");
  refused(give(1 / x), "infinite");
  refused(give(x * NAN), "frame(s) that have readings");
  refused(fieldcast_give_frames(state, ARRAY(x), nullptr, 24, &gain, 1, 0), "frames is NULL");
  refused(fieldcast_give_frames(state, ARRAY(x), ARRAY(x), nullptr, 0, 0), "parameters has the size 0");
  refused(fieldcast_give_case(state, ARRAY(x), ARRAY(x), &gain, 1), "a dynamics model takes no case");
  refused(fieldcast_give_forcing(state, ARRAY(x.flip(0)), ARRAY(x)), "times that rise");
  refused(fieldcast_advance(state, 1), "no values of the forcing force");
  refused(fieldcast_advance(state, -1), "0 or more");
  refused(fieldcast_advance(state, NAN), "0 or more");
  const Tensor out = at::zeros_like(x);
  refused(fieldcast_predict(state, ARRAY(x), ARRAY(out.slice(0, 1)), nullptr, 0), "mean has the size 23");
  refused(fieldcast_predict(state, ARRAY(x * NAN), ARRAY(out), nullptr, 0), "must be finite");
  refused(fieldcast_predict(state, &gain, static_cast<size_t>(-1), ARRAY(out), nullptr, 0), "points has the size");
  EXPECT_EQ(count_true(out), 0);
  EXPECT_TRUE(predicted(state, x, 1).equal(before));
  predicted(state, x + 2, 1);
  EXPECT_THAT(fieldcast_notes(), HasSubstr("outside the training domain"));
}

}  // namespace
}  // namespace fieldcast
