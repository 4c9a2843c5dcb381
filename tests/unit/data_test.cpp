#include "data/clock.h"
#include "data/frames.h"
#include "data/mask.h"
#include "data/roll_out.h"
#include "data/space.h"
#include "data/split.h"
#include "fieldcast/dynamics.h"
#include "support.h"

namespace fieldcast {
namespace {

TEST(Calendar, CountsDaysBothWays) {
  for (const char* name : {"standard", "proleptic_gregorian", "julian", "noleap", "all_leap", "360_day"}) {
    const Calendar calendar(name);
    for (int64_t day = -800; day < 900'000; day += 173) ASSERT_EQ(calendar.day_of(calendar.date_of(day)), day) << name;
  }
  const Calendar standard("");
  EXPECT_EQ(standard.day_of({2000, 3, 1}) - standard.day_of({1970, 1, 1}), 11017);
  EXPECT_EQ(standard.day_of({1582, 10, 15}) - standard.day_of({1582, 10, 4}), 1);
  EXPECT_FALSE(standard.contains({1900, 2, 29}));
  EXPECT_TRUE(Calendar("360_day").contains({1900, 2, 30}));
}

TEST(Clock, ReadsUnitsAsFilesWriteThem) {
  EXPECT_EQ(Clock("hours since 1-1-1 00:00:0.0", "gregorian").label(17067072), "1948-01-01");
  EXPECT_EQ(Clock("Minutes since 2020-02-28T23:00:00+01:00", "").label(1590), "2020-03-01T00:30:00");
  EXPECT_EQ(Clock("days since 2020-02-28", "noleap").label(1), "2020-03-01");
  EXPECT_EQ(Clock("months since 1960-01-01", "").label(14), "1961-03-01");
  EXPECT_FALSE(Clock("seconds since start", "").dated());
  EXPECT_THAT([] { Clock("days since 2021-02-30", ""); }, rejects("time units"));
  EXPECT_THAT([] { Clock("days since 2021-02-01", "lunar"); }, rejects("unknown calendar"));
}

TEST(Clock, StepsByCalendarMonths) {
  const Clock clock("days since 2001-01-01", "");
  const TimeStep month{30.436875 * kSecondsPerDay, 1, true};
  EXPECT_EQ(clock.label(clock.advanced(0, 14, month)), "2002-03-01");
  EXPECT_EQ(clock.label(clock.advanced(58, 1, month)), "2001-03-31");
  EXPECT_DOUBLE_EQ(steps_in("2mo", clock, month), 2);
  EXPECT_DOUBLE_EQ(steps_in("36h", clock, {kSecondsPerDay, 0, true}), 1.5);
  EXPECT_THAT([&] { steps_in("2 fortnights", clock, month); }, rejects("cannot read the duration"));
}

Domain longitudes(const Tensor& values) {
  return {{{"lon", "lon"}}, values.to(at::kDouble).unsqueeze(1), {{"point", values.size(0)}}};
}

TEST(Space, GivesLongitudesOnePlaceHoweverTheyAreWritten) {
  Observer silent;
  const Space region = Space::fit(longitudes(at::tensor({350, 355, 0, 5, 10})), silent);
  EXPECT_FALSE(region.axes[0].periodic);
  EXPECT_LT(relative_error(region.to_unit(longitudes(at::tensor({-10, 360, 10, -20})), "").flatten(),
                           at::tensor({0., 0.5, 1., -0.5})),
            1e-12);
  EXPECT_TRUE(Space::fit(longitudes(at::arange(-180, 180, 10)), silent).axes[0].periodic);
  EXPECT_FALSE(Space::fit(longitudes(at::arange(-180, 160, 10)), silent).axes[0].periodic);
}

TEST(Space, PlacesAnAssumedAxisOnlyOnce) {
  const Space space{{{.role = "x", .name = "x", .origin = 10, .extent = 4, .even = true}}};
  const Domain bare{{{.name = "x", .role = "x", .assumed = true}}, at::linspace(0, 1, 3, at::kDouble).unsqueeze(1)};
  EXPECT_THAT(to_vector<double>(space.placed(space.placed(bare, ""), "").points), testing::ElementsAre(10, 12, 14));
}

TEST(Split, NeverValidatesOnATrainingFrame) {
  for (int64_t trial = 0; trial < 40; ++trial) {
    const Random random(trial);
    const int64_t runs = 1 + trial % 8;
    const int64_t history = 1 + trial % 3;
    const Tensor present = random["holes"].uniform({runs, 40}, 1) < 0.9;
    const Split split = split_frames(present, history, 0, 0, random);
    EXPECT_TRUE((split.training ^ split.validation).equal(present));
    const Tensor scored = split.starts.unsqueeze(1) + at::arange(1, split.horizon + 1);
    const Tensor same_run = scored.floor_divide(40) == split.starts.floor_divide(40).unsqueeze(1);
    EXPECT_EQ(count_true(split.training.take(scored.masked_select(same_run))), 0) << trial;
    EXPECT_EQ(count_true(~present.take(split.starts.unsqueeze(1) - at::arange(history))), 0) << trial;
  }
  EXPECT_THAT([] { split_frames(at::ones({1, 3}, at::kBool), 1, 0, 0, Random(0)); }, rejects("at least 4 frames"));
}

TEST(Windows, StayWithinARunAndSkipHoles) {
  const Tensor usable = at::tensor({1, 1, 0, 1, 1, 1, 1, 0}).view({2, 4}).to(at::kBool);
  EXPECT_THAT(to_vector<int64_t>(window_starts(usable, 2)), testing::ElementsAre(0, 4, 5));
}

TEST(Mask, TellsLandFromSparseSampling) {
  const Tensor places = at::cartesian_prod({at::arange(40, at::kDouble), at::arange(40, at::kDouble)});
  EXPECT_TRUE(forms_regions(places, (places - 20).norm(2, 1) < 8));
  for (const double share : {0.05, 0.2, 0.6})
    EXPECT_FALSE(forms_regions(places, Random(0).uniform({1600}, 0.5) + 0.5 < share));
}

TEST(RollOut, StaysFiniteAndKeepsFractionsAside) {
  const auto squaring = [](const Tensor& history, int64_t /*step*/, double fraction) {
    return history.select(1, 0).pow(1 + 40 * fraction);
  };
  const Trajectory wild = roll_out(at::full({1, 1, 1}, 3.), {500, 1}, 10, squaring);
  EXPECT_LE(as_number(wild.states.abs().max()), 10.001);
  EXPECT_EQ(wild.held_from, 1);

  const auto drifting = [](const Tensor& history, int64_t /*step*/, double fraction) {
    return history.select(1, 0) + fraction * fraction;
  };
  const Trajectory calm = roll_out(at::zeros({1, 1, 1}), {2, 0.5, 0, 1.5}, 10, drifting);
  EXPECT_THAT(to_vector<double>(calm.states), testing::ElementsAre(2, 0.25, 0, 1.25));
  EXPECT_TRUE(std::isinf(calm.held_from));
}

TEST(Settings, NameTheFault) {
  Settings settings = dynamics_settings();
  settings.assign("field.width = 1e2");
  EXPECT_EQ(settings.integer("field.width"), 100);
  EXPECT_THAT([&] { settings.assign("falback=false"); }, rejects("nearest is 'fallback'"));
  EXPECT_THAT([&] { settings.assign("omega=3"); }, rejects("nearest is 'field.omega'"));
  EXPECT_THAT([&] { settings.assign("field.width=1.5"); }, rejects("whole number from 0 to 2048"));
  EXPECT_THAT([&] { settings.assign("fallback=maybe"); }, rejects("true or false"));
  EXPECT_THAT([&] { settings.assign("mask=land"); }, rejects("auto, keep, fill"));
}

}  // namespace
}  // namespace fieldcast
