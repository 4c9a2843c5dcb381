// Derivatives against central differences of the ordinary predictions.
#include <torch/csrc/autograd/autograd.h>

#include "data/stations/series.h"
#include "fieldcast/simulate.h"
#include "jobs/dynamics/parts.h"
#include "jobs/stations/parts.h"
#include "jobs/steady/parts.h"
#include "saved.h"

namespace fieldcast {
namespace {

using Function = std::function<Tensor(const Tensor&)>;

Tensor gradient(const Tensor& sum, const Tensor& by) { return torch::autograd::grad({sum}, {by}, {}, true, true)[0]; }

// A model is smooth only in pieces, so a few differences straddle a kink or a change of neighbours.
void expect_mostly_equal(const Tensor& actual, const Tensor& expected, double share) {
  const double size = as_number(expected.abs().median());
  ASSERT_GT(size, 0);
  ASSERT_EQ(count_true(~actual.isfinite()), 0);
  const Tensor close = (actual - expected).abs() < 0.02 * (expected.abs() + size);
  EXPECT_GE(as_number(close.to(at::kDouble).mean()), share) << at::stack({actual.flatten(), expected.flatten()}, 1);
}

// For functions [Q] of rows [Q, columns], where a row's value depends on that row alone.
void expect_slopes(const Function& tracked, const Function& plain, const Tensor& at, const Tensor& steps,
                   double share = 0.85) {
  const Tensor rows = at.clone().requires_grad_();
  const Tensor values = tracked(rows);
  const Tensor expected = plain(at);
  EXPECT_LT(as_number((values - expected).abs().max()), 1e-4 * as_number(expected.std()));
  const Tensor slopes = gradient(values.sum(), rows);
  for (int64_t c = 0; c < at.size(1); ++c) {
    const Tensor step = steps * (at::arange(at.size(1)) == c);
    expect_mostly_equal(slopes.select(1, c), (plain(at + step) - plain(at - step)) / (2 * steps[c]), share);
  }
}

// The same for the slopes of the slopes along the first column.
void expect_curvatures(const Function& tracked, const Tensor& at, const Tensor& steps, double share = 0.85) {
  const Function slope = [&](const Tensor& given) {
    const Tensor rows = given.requires_grad() ? given : given.clone().requires_grad_();
    return gradient(tracked(rows).sum(), rows).select(1, 0);
  };
  expect_slopes(slope, slope, at, steps, share);
}

Domain domain_of(const Signature& signature, const Tensor& points) {
  return {signature.axes, points, {{"point", points.size(0)}}};
}

struct Choice {
  std::string model;
  int64_t method;
};

std::ostream& operator<<(std::ostream& to, const Choice& choice) { return to << choice.model << " " << choice.method; }

template <class Model>
struct Saved : testing::TestWithParam<Choice> {
  Archive archive = read_archive(saved_path(GetParam().model));
  Model model = answering_by<Model>(GetParam().method, archive);
  Signature signature = model.signature();
  Recorder observer;

  [[nodiscard]] Tensor steps(double share) const {
    const Tensor ends = in_units(archive, at::arange(2).unsqueeze(1).repeat({1, std::ssize(signature.axes)}));
    return ends.diff(1, 0)[0] * share;
  }
};

Choice by(const std::string& kind, dynamics::Method method) {
  return {"dynamics-" + kind, static_cast<int64_t>(method)};
}

struct DynamicsSlopes : Saved<DynamicsModel> {
  Runs run = run_for(archive, signature);
  Function tracked = [&](const Tensor& points) {
    return model.mean(run, {.leads = {"1.5"}}, {points}, observer)[0][0].select(1, -1);
  };
  Function plain = [&](const Tensor& points) {
    const Dataset forecast = model.forecast(run, {.leads = {"1.5"}, .places = domain_of(signature, points)}, observer);
    return forecast.find(signature.outputs.back().name)->values.flatten();
  };
};

TEST_P(DynamicsSlopes, ByPointsAreThoseOfTheForecast) {
  expect_slopes(tracked, plain, points_in(archive, 40), steps(3e-4));
  expect_curvatures(tracked, points_in(archive, 40), steps(3e-4), 0.75);
}

using dynamics::Method;
INSTANTIATE_TEST_SUITE_P(EachMethod, DynamicsSlopes,
                         testing::Values(by("2-default", Method::kMarble), by("2-default", Method::kLinear),
                                         by("2-default", Method::kPersistence), by("2-default", Method::kClimatology),
                                         by("1-paper", Method::kMarble), by("2-kernel", Method::kKernel),
                                         by("2-sphere", Method::kMarble), by("2-sparse", Method::kLinear),
                                         by("2-sparse", Method::kPersistence)));

using DynamicsSlopesAtSites = DynamicsSlopes;

TEST_P(DynamicsSlopesAtSites, AreNotLostInTakingTheSitesValue) {
  expect_slopes(tracked, plain, sites_in(archive).slice(0, 1, -1), steps(3e-4), 0.7);
}

INSTANTIATE_TEST_SUITE_P(EachWayToThem, DynamicsSlopesAtSites,
                         testing::Values(by("2-drivers", Method::kLinear), by("2-drivers", Method::kPersistence),
                                         by("2-kernel", Method::kKernel), by("2-sparse", Method::kLinear),
                                         by("2-sparse", Method::kPersistence)));

using DynamicsDesign = DynamicsSlopes;

TEST_P(DynamicsDesign, SlopesByAParameterAreThoseOfTheForecast) {
  // This model learned next to nothing of its parameter, so it gets other weights.
  for (const char* name : {"ode.W_L", "linear.map"})
    archive.tensors[name] = archive.tensors.at(name) + 0.05 * Random(4).normal(archive.tensors.at(name).sizes());
  model = answering_by<DynamicsModel>(GetParam().method, archive);
  const Tensor gain = at::scalar_tensor(1.4, at::kDouble).requires_grad_();
  const Tensor size = model.mean(run, {.steps = 6}, {.parameters = {{"gain", gain}}}, observer).square().sum();
  const auto size_at = [&](double value) {
    run.parameters.values.fill_(value);
    return as_number(model.forecast(run, {.steps = 6}, observer).find("u")->values.square().sum());
  };
  const double expected = (size_at(1.45) - size_at(1.35)) / 0.1;
  EXPECT_NEAR(as_number(gradient(size, gain)), expected, 0.02 * std::abs(expected));
}

TEST_P(DynamicsDesign, WhatHasNoSlopesIsRefused) {
  const auto asking = [&](const Arguments& arguments) {
    return [&, arguments] { std::ignore = model.mean(run, {.steps = 1}, arguments, observer); };
  };
  EXPECT_THAT(asking({.parameters = {{"mass", at::ones({})}}}),
              rejects("does not respond to mass; it responds to gain"));
  EXPECT_THAT(asking({.parameters = {{"gain", at::ones({3})}}}), rejects("gain must be one number"));
  EXPECT_THAT(asking({at::ones({3, 2})}), rejects("the 1 column(s) x, not the shape [3, 2]"));
  EXPECT_THAT(asking({at::full({3, 1}, NAN)}), rejects("must be finite"));
  run.forcing.requires_grad_();
  EXPECT_THAT(asking({}), rejects("detach it"));
}

INSTANTIATE_TEST_SUITE_P(EachMethod, DynamicsDesign,
                         testing::Values(by("2-drivers", Method::kMarble), by("2-drivers", Method::kLinear)));

struct SteadySlopes : Saved<SteadyModel> {
  Cases given = case_for(archive, signature);

  Tensor predicted(const Cases& cases, const std::optional<Domain>& places = {}) {
    return model.predict(cases, {places}, observer).cases[0].values.select(1, 0);
  }
};

TEST_P(SteadySlopes, ByPointsAreThoseOfThePrediction) {
  const Function tracked = [&](const Tensor& points) { return model.mean(given, {points}, observer).flatten(); };
  const Function plain = [&](const Tensor& points) { return predicted(given, domain_of(signature, points)); };
  expect_slopes(tracked, plain, points_in(archive, 40), steps(3e-4));
  expect_curvatures(tracked, points_in(archive, 40), steps(3e-4), 0.75);
}

TEST_P(SteadySlopes, ByAParameterAreThoseOfThePrediction) {
  if (signature.parameters.empty()) return;
  const Tensor load = given.parameters.values.clone().requires_grad_();
  const Tensor size = model.mean(given, {.parameters = {{"load", load}}}, observer).square().sum();
  const auto size_at = [&](double change) {
    Cases changed = given;
    changed.parameters.values = given.parameters.values + change;
    return as_number(predicted(changed).square().sum());
  };
  const Tensor slope = gradient(size, load);
  const double expected = (size_at(0.02) - size_at(-0.02)) / 0.04;
  EXPECT_NEAR(as_number(slope), expected, 0.02 * std::abs(expected));
  EXPECT_TRUE(std::isfinite(as_number(gradient(slope.sum(), load))));
}

TEST_P(SteadySlopes, ByTheShapeAreThoseOfThePredictionOrAreRefused) {
  const Tensor points = given.cases[0].domain.points;
  const Tensor height = at::zeros({}, at::kDouble).requires_grad_();
  // Off the sites, whose even spacing would put every search at a tie.
  const Tensor start = points + 1e-3 * Random(2).normal(points.sizes()) * (archive.metadata.at("meshing") == "free");
  const Tensor move = (1.5 * points.slice(1, 0, 1)).sin() * (1 - points.slice(1, 1)) * at::arange(2);
  const auto tracked = [&] { return model.mean(given, {.shape = start + height * move}, observer).flatten(); };
  if (archive.metadata.at("meshing") == "fixed" || GetParam().model == "steady-1-paper") {
    EXPECT_THAT(tracked, rejects("no derivatives by the shape"));
    return;
  }
  const auto plain = [&](double change) {
    Cases changed = given;
    changed.cases[0].domain.points = start + change * move;
    return predicted(changed);
  };
  const Tensor values = tracked();
  EXPECT_LT(relative_error(values.detach(), plain(0)), 1e-5);
  // Each value's slope, as the gradient of a gradient by its cotangent.
  const Tensor cotangent = at::ones_like(values).requires_grad_();
  expect_mostly_equal(gradient(gradient(values.dot(cotangent), height), cotangent), (plain(2e-4) - plain(-2e-4)) / 4e-4,
                      0.8);
}

INSTANTIATE_TEST_SUITE_P(
    EachMethod, SteadySlopes,
    testing::Values(Choice{"steady-1-classical", steady::kProcess}, Choice{"steady-1-classical", steady::kSpline},
                    Choice{"steady-1-morphing", steady::kMarble}, Choice{"steady-1-mirrored", steady::kMarble},
                    Choice{"steady-1-free", steady::kMarble}, Choice{"steady-1-rough", steady::kMarble},
                    Choice{"steady-1-paper", steady::kMarble}));

class StationsSlopes : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    Observer silent;
    all_ = to_readings({simulate(SensorNetwork{36, 60}, silent)}, {.covariates = {"elevation"}}, silent);
  }

  // The last stations are left out, and are then new to the model.
  static Archive fitted(Settings settings) {
    Observer silent;
    settings.set("rejoin", false);
    const Path path = Path(testing::TempDir()) / ("stations-" + std::to_string(getpid()) + ".safetensors");
    StationsModel::fit(kept(all_, all_.site < 32), nullptr, settings, {.steps = 8}, silent).save(path);
    Archive archive = read_archive(path);
    std::filesystem::remove(path);
    // Whatever validation made of so short a training, the network is to count.
    if (archive.tensors.contains("ensemble.trust")) archive.tensors["ensemble.trust"].fill_(1);
    return archive;
  }

  // Rows of longitude, latitude and elevation, on the last days and after them. Some are near stations, by name.
  static void expect_slopes_of(const StationsModel& model, bool named, int64_t columns) {
    constexpr int64_t kRows = 36;
    const Sites& sites = all_.sites;
    const Tensor rows =
        at::cat({sites.positions + (named ? 0.02 : 0.4) * Random(3).normal({kRows, 2}), sites.covariates}, 1);
    const auto queries_at = [&](const Tensor& some) {
      const Tensor own = at::cat({some, rows.slice(1, columns)}, 1);
      return Queries{"the queries",
                     {"temperature"},
                     {named ? sites.stations : std::vector<std::string>(),
                      true,
                      own.slice(1, 0, 2),
                      {"elevation"},
                      own.slice(1, 2)},
                     at::arange(kRows, at::kInt),
                     at::zeros({kRows}, at::kInt),
                     all_.time[-1] + ((at::arange(kRows) % 5).clamp_max(2) - 1) * 86400};
    };
    Observer silent;
    const StationsRequest request{named ? 86400 : 0};
    const Function tracked = [&](const Tensor& own) {
      Arguments arguments{own.slice(1, 0, 2)};
      if (columns > 2) arguments.parameters["elevation"] = own.select(1, 2);
      return model.mean(all_, queries_at(own.detach()), request, arguments, silent);
    };
    const Function plain = [&](const Tensor& own) {
      return model.predict(all_, queries_at(own), request, silent)[0].numbers;
    };
    const Tensor steps = at::tensor({2e-3, 2e-3, 0.5}, at::kDouble).slice(0, 0, columns);
    expect_slopes(tracked, plain, rows.slice(1, 0, columns), steps);
    expect_curvatures(tracked, rows.slice(1, 0, columns), steps, 0.75);
  }

  static inline Readings all_;
};

TEST_F(StationsSlopes, AreThoseOfThePredictionByEachMethod) {
  const Archive archive = fitted(stations_settings());
  for (const stations::Method method : {stations::kOmnifield, stations::kRegression, stations::kKriging,
                                        stations::kInverseDistance, stations::kClimatology}) {
    SCOPED_TRACE(stations::kMethodNames.at(method));
    const auto model = answering_by<StationsModel>(method, archive);
    expect_slopes_of(model, false, method == stations::kInverseDistance ? 2 : 3);
    if (method <= stations::kRegression) expect_slopes_of(model, true, 2);
  }
}

TEST_F(StationsSlopes, AreThoseOfThePublishedNetwork) {
  Settings settings = stations_settings();
  settings.set_all({{"local", false}, {"omnifield.decoder_feed_forward", true}, {"omnifield.space_sigma", 0.1}});
  expect_slopes_of(answering_by<StationsModel>(stations::kOmnifield, fitted(settings)), false, 2);
}

}  // namespace
}  // namespace fieldcast
