// Properties of the data rules: forms of the same data give the same result. Each is tried on several seeded draws.
#include "base/random.h"
#include "data/clock.h"
#include "data/tables/times.h"
#include "fieldcast/cases.h"
#include "fieldcast/files.h"
#include "folder.h"

namespace fieldcast {
namespace {

using testing::HasSubstr;

constexpr int64_t kStations = 7, kTimes = 9;

class DataRules : public FolderTest, public testing::WithParamInterface<int> {
 protected:
  Random random{static_cast<uint64_t>(GetParam())};
};
INSTANTIATE_TEST_SUITE_P(Seeds, DataRules, testing::Range(0, 6));

Table rows_of(Table table, const Tensor& rows) {
  for (Column& column : table.columns) {
    Tensor& cells = column.codes.defined() ? column.codes : column.numbers;
    cells = rows_at(cells, rows);
  }
  return table;
}

// Station, lon, lat, time, and the variables u and v with gaps.
Table wide_table(const Random& random) {
  const Tensor station = at::arange(kStations).repeat_interleave(kTimes);
  const auto places = [&](const char* name, double most) {
    return rows_at((random[name].uniform({kStations}, most).to(at::kDouble) * 1e3).round() / 1e3, station);
  };
  const Tensor hours = random["hours"].subset(kTimes, 100'000).repeat(kStations).to(at::kDouble);
  Table table{"wide",
              {{"station", station},
               {"lon", places("lon", 179)},
               {"lat", places("lat", 89)},
               {.name = "time", .numbers = 3600 * hours, .times = Times::kUtc}}};
  for (const char* name : {"u", "v"}) {
    const Tensor values = random[name].normal({station.numel()}).to(at::kDouble);
    table.columns.push_back({name, values.masked_fill(values > 1, NAN)});
  }
  return table;
}

Table long_table(const Table& wide) {
  Table table = rows_of(wide, at::arange(wide.rows()).repeat(2));
  table.columns[4] = {"variable", {}, at::arange(2, at::kInt).repeat_interleave(wide.rows()), {"u", "v"}};
  table.columns[5] = {"value", at::cat({wide.columns[4].numbers, wide.columns[5].numbers})};
  return table;
}

void expect_same(const Readings& a, const Readings& b) {
  EXPECT_EQ(a.sites.stations, b.sites.stations);
  EXPECT_TRUE(a.sites.positions.equal(b.sites.positions));
  EXPECT_TRUE(a.site.equal(b.site) && a.variable.equal(b.variable) && a.time.equal(b.time) && a.value.equal(b.value));
}

TEST_P(DataRules, LongAndWideTablesAgreeInAnyOrderOfRowsColumnsAndFiles) {
  const Table wide = wide_table(random);
  const Readings expected = to_readings({wide}, {}, recorder);
  EXPECT_EQ(expected.value.numel(),
            count_true(wide.columns[4].numbers.isfinite()) + count_true(wide.columns[5].numbers.isfinite()));
  const Table whole = long_table(wide);
  std::vector<Table> files;
  for (const Tensor& rows : random["order"].subset(whole.rows(), whole.rows()).chunk(1 + GetParam())) {
    std::vector<Column>& columns = files.emplace_back(rows_of(whole, rows)).columns;
    std::ranges::rotate(columns, columns.begin() + std::ssize(files) - 1);
  }
  expect_same(to_readings(files, {}, recorder), expected);
}

TEST_P(DataRules, EveryContainerGivesBackItsTable) {
  const Table table = long_table(wide_table(random));
  for (const char* name : {"a.csv", "a.tsv.gz", "a.parquet"}) {
    write_table(folder / name, table);
    expect_same(read_readings({folder / name}, {}, recorder), to_readings({table}, {}, recorder));
  }
}

TEST_P(DataRules, CopiesCountOnceAndOtherRepeatsAreAveraged) {
  const Table table = wide_table(random);
  const Table copies = rows_of(table, random["copies"].integers(40, table.rows()));
  Readings expected = to_readings({table}, {}, recorder);
  expect_same(to_readings({copies, table}, {}, recorder), expected);
  Table higher = table;
  for (const size_t c : {4, 5}) higher.columns[c].numbers = table.columns[c].numbers + 2;
  EXPECT_LT(relative_error(to_readings({copies, higher, table}, {}, recorder).value, expected.value + 1), 1e-15);
}

TEST_P(DataRules, StationsHaveOneLongitudeHoweverItIsWritten) {
  const Table table = wide_table(random);
  Table turned = table;
  turned.columns[1].numbers = table.columns[1].numbers.remainder(360);
  expect_same(to_readings({turned}, {}, recorder), to_readings({table}, {}, recorder));
}

// u(time, lat, lon).
Dataset grid(const Random& random, const std::string& calendar = "standard") {
  return {"grid.nc",
          {{"time", {"time"}, at::arange(6, at::kDouble), {{"units", "days since 2000-02-26"}, {"calendar", calendar}}},
           {"lat", {"lat"}, at::tensor({-20., 5., 12., 60.}, at::kDouble)},
           {"lon", {"lon"}, at::arange(5, at::kDouble) * 15 - 30 + 180 * std::round(random.unit())},
           {"u", {"time", "lat", "lon"}, random["u"].normal({6, 4, 5}).to(at::kDouble), {{"units", "K"}}}}};
}

Dataset along(Dataset dataset, const std::string& dimension, const Tensor& entries) {
  for (Array& array : dataset.arrays) {
    const int64_t axis = std::ranges::find(array.dimensions, dimension) - array.dimensions.begin();
    if (axis < array.values.dim()) array.values = array.values.index_select(axis, entries);
  }
  return dataset;
}

// [points, 2 + frames]: each place on the globe with its values, in a fixed order.
Tensor by_place(const Runs& runs) {
  const Tensor places = runs.domain.points.remainder(360);
  const Tensor values = runs.values->read(at::arange(runs.times.numel())).select(2, 0).t();
  return rows_at(at::cat({places, values.nan_to_num(1e9)}, 1),
                 (places.select(1, 0) * 1e3 + places.select(1, 1)).argsort());
}

TEST_P(DataRules, FieldsAgreeInAnyOrderOfAxesNodesFramesAndFiles) {
  Dataset mixed = grid(random);
  const Tensor expected = by_place(to_runs({mixed}, {}, recorder));
  Array& field = mixed.arrays[3];
  const std::vector<int64_t> order = to_vector<int64_t>(random["axes"].subset(3, 3));
  field.dimensions = {field.dimensions[order[0]], field.dimensions[order[1]], field.dimensions[order[2]]};
  field.values = field.values.permute(order).contiguous();
  mixed.arrays[2].values = (mixed.arrays[2].values + 180).remainder(360) - (GetParam() % 2 == 0 ? 180 : 540);
  mixed = along(along(mixed, "lat", random["lat"].subset(4, 4)), "lon", random["lon"].subset(5, 5));
  const Tensor frames = random["frames"].subset(6, 6);
  const Runs runs =
      to_runs({along(mixed, "time", frames.slice(0, 0, 4)), along(mixed, "time", frames.slice(0, 3))}, {}, recorder);
  EXPECT_TRUE(by_place(runs).equal(expected));
  EXPECT_THAT(recorder.notes, HasSubstr("dropped 1 repeated frame"));
}

TEST_P(DataRules, PackingThatDiffersByFileIsUndoneAfterMasking) {
  Dataset whole = grid(random);
  whole.arrays[3].values.masked_fill_(whole.arrays[3].values > 1, NAN);  // a mask that changes with time
  std::vector<Path> files;
  for (const Tensor& frames : at::arange(6).chunk(2)) {
    Dataset part = along(whole, "time", frames);
    const double scale = 1e-3 * (0.5 + random["scale"].unit(std::ssize(files)));
    const double offset = 20 * random["offset"].unit(std::ssize(files));
    Array& field = part.arrays[3];
    field.values = ((field.values - offset) / scale).round().nan_to_num().to(at::kLong);
    field.values.masked_fill_(along(whole, "time", frames).arrays[3].values.isnan(), 1'000'000);
    field.attributes.update({{"scale_factor", scale}, {"add_offset", offset}, {"missing_value", 1'000'000}});
    write_dataset(files.emplace_back(folder / fmt::format("{}.nc", files.size())), part);
  }
  const Tensor errors = by_place(read_runs(files, {}, recorder)) - by_place(to_runs({whole}, {}, recorder));
  EXPECT_LE(as_number(errors.abs().max()), 0.75e-3);
}

TEST_P(DataRules, ACaseKeepsEachValueWithItsPointInAnyOrder) {
  const Tensor order = random["order"].subset(20, 20);
  const Tensor table = random["table"].normal({3, 4, 20}).to(at::kDouble);
  const Dataset dataset{
      "cases.nc",
      {{"x", {"run", "point"}, table[0]}, {"y", {"point", "run"}, table[1].t()}, {"u", {"run", "point"}, table[2]}}};
  const Dataset back = to_dataset(to_cases({along(dataset, "point", order)}, {}, recorder));
  for (int64_t row = 0; const char* name : {"x", "y", "u"})
    EXPECT_TRUE(back.find(name)->values.to(at::kDouble).allclose(table[row++].index_select(1, order), 1e-6)) << name;
}

TEST_P(DataRules, TimesGoToDatesAndBackInEveryCalendar) {
  for (const char* calendar : {"standard", "proleptic_gregorian", "julian", "noleap", "all_leap", "360_day"}) {
    const Clock hours("hours since 0001-01-01", calendar);
    const Clock days("days since 2300-02-03 06:00", calendar);
    for (const int64_t hour : to_vector<int64_t>(random[calendar].integers(20, 2400 * 8640))) {
      const auto time = static_cast<double>(hour);
      const std::string stamp = hours.stamp(time);
      EXPECT_EQ(hours.from_day(parse_day(stamp, hours.calendar()).value_or(NAN)), time) << calendar;
      EXPECT_EQ(days.stamp(days.from_day(hours.to_day(time))), stamp) << calendar;
    }
  }
}

TEST_P(DataRules, EvenMonthsKeepTheOrderOfTimesAndTheDayOfTheMonth) {
  for (const int64_t draw : to_vector<int64_t>(random.integers(200, 4'000'000))) {
    const int64_t time = 3600 * (draw - 2'000'000);
    EXPECT_LT(on_even_months(time), on_even_months(time + 3600));
    EXPECT_LE(std::abs(from_even_months(on_even_months(time)) - time), 2);
    const std::string month = iso_time(time).substr(0, 8);
    EXPECT_EQ((on_even_months(parse_time(month + "15")) - 14 * 86400) % kMonthSeconds, 0);
  }
  EXPECT_EQ(on_even_months(parse_time("2021-03-31")) - on_even_months(parse_time("2021-02-28")), kMonthSeconds);
}

using Fields = FolderTest;

TEST_F(Fields, FilesThatDisagreeAreBothNamed) {
  const auto join_changed = [&](const std::function<void(Dataset&)>& change) {
    return [=, this] {
      Dataset later = grid(Random(0));
      later.source = "later.nc";
      later.arrays[0].values += 6;
      change(later);
      to_runs({grid(Random(0)), later}, {}, recorder);
    };
  };
  const auto names_both = [](const std::string& cause) {
    return testing::AllOf(rejects(cause), rejects("grid.nc"), rejects("later.nc"));
  };
  EXPECT_THAT(join_changed([](Dataset& file) { file.arrays[0].attributes["calendar"] = "noleap"; }),
              names_both("noleap"));
  EXPECT_THAT(join_changed([](Dataset& file) { file.arrays[1].values += 1; }), names_both("different points"));
  EXPECT_THAT(join_changed([](Dataset& file) { file.arrays[3].attributes["units"] = "degC"; }), names_both("degC"));
  join_changed([](Dataset& file) { file.arrays[0].values += 2; })();
  EXPECT_THAT(recorder.notes, HasSubstr("2 frames are absent"));
}

TEST_F(Fields, MonthsSinceAreWholeMonthsWithANoteUnlessTheyAreExact) {
  for (const std::string calendar : {"360_day", "standard"}) {
    Dataset file = grid(Random(0), calendar);
    file.arrays[0].attributes["units"] = "months since 1999-11-01";
    const Json time = describe(to_runs({file}, {}, recorder))["time"];
    EXPECT_EQ(time["last"], "2000-04-01");
    EXPECT_EQ(time["step"], "1 month");
    EXPECT_EQ(recorder.notes.find("calendar months") != std::string::npos, calendar == "standard");
  }
}

TEST_F(Fields, AMemberIsDroppedOrChosenAndNeverJustTheFirst) {
  Dataset file = grid(Random(0));
  file.arrays[0].name = file.arrays[0].dimensions[0] = "valid_time";
  const Tensor values = file.arrays[3].values;
  file.arrays[3] = {
      "u", {"expver", "number", "valid_time", "lat", "lon"}, at::stack({values * NAN, values}).unsqueeze(0)};
  EXPECT_THAT([&] { to_runs({file}, {}, recorder); }, rejects("--select number=0"));
  const Runs runs = to_runs({file}, {.select = {{"number", "1"}}}, recorder);
  EXPECT_TRUE(runs.values->read(at::arange(6)).flatten().equal(values.flatten()));
  EXPECT_THAT(recorder.notes, HasSubstr("dropped the axis expver"));
}

TEST_F(Fields, ARotatedGridLiesAtItsAuxiliaryCoordinates) {
  Dataset file = grid(Random(0));
  file.arrays[1].attributes = {{"standard_name", "grid_latitude"}, {"units", "degrees_north"}};
  file.arrays[2].attributes = {{"standard_name", "grid_longitude"}, {"units", "degrees_east"}};
  EXPECT_EQ(to_runs({file}, {}, recorder).domain.axes[0].role, "x");
  EXPECT_THAT(recorder.notes, HasSubstr("rotated pole"));
  const Tensor places = Random(1).uniform({2, 4, 5}, 80).to(at::kDouble);
  file.arrays.push_back({"nav_lon", {"lat", "lon"}, places[0], {{"units", "degrees_east"}}});
  file.arrays.push_back({"nav_lat", {"lon", "lat"}, places[1].t(), {{"standard_name", "latitude"}}});
  const Runs runs = to_runs({file}, {}, recorder);
  EXPECT_TRUE(runs.domain.points.equal(places.flatten(1).t()));
  EXPECT_EQ(runs.variables.size(), 1);
}

TEST_F(Fields, UnknownNamesAndWrongLengthsShowWhatThereIs) {
  const Dataset file{"a.npz", {{"u", {}, at::zeros({6, 4})}, {"x", {}, at::arange(5.)}}};
  EXPECT_THAT([&] { to_runs({file}, {.axes = {"time", "x"}}, recorder); },
              rejects("x has 5 values, but the x axis of u has 4"));
  EXPECT_THAT([&] { to_runs({{"a.npz", {file.arrays[0]}}}, {.axes = {"time", "x"}, .variables = {"w"}}, recorder); },
              rejects("named w"));
}

}  // namespace
}  // namespace fieldcast
