#include "data/tables/times.h"
#include "fieldcast/files.h"
#include "folder.h"
#include "io/dictionary.h"

namespace fieldcast {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Column text_column(const std::string& name, const std::vector<std::string>& cells) {
  return {name, {}, at::arange(std::ssize(cells), at::kInt), cells};
}

Column number_column(const std::string& name, const std::vector<double>& numbers) {
  return {name, at::tensor(numbers, at::kDouble)};
}

using Tables = FolderTest;

TEST(Times, GoToTextAndBack) {
  EXPECT_EQ(parse_time("1970-01-02"), 86400);
  EXPECT_EQ(parse_time("2001-09-09T03:46:40+02:00"), 1000000000);
  EXPECT_EQ(parse_time("2020-02-28 24:00"), parse_time("2020-02-29"));
  EXPECT_EQ(iso_time(-1), "1969-12-31T23:59:59");
  for (int64_t time = -4000000000; time < 8000000000; time += 123456789) EXPECT_EQ(parse_time(iso_time(time)), time);
  for (const char* const text : {"", "2021-02-29", "03/04/2021", "2021-03", "2021-03-04T24:01", "2021-03-04 noon"})
    EXPECT_THAT([&] { parse_time(text); }, rejects("cannot read the time")) << text;
}

TEST(Times, DurationsAreWholeSeconds) {
  EXPECT_THAT((std::vector{seconds_in("1d"), seconds_in("1.5h"), seconds_in("30min"), seconds_in("0")}),
              ElementsAre(86400, 5400, 1800, 0));
  EXPECT_THAT([] { seconds_in("3"); }, rejects("cannot read the duration"));
  EXPECT_THAT([] { seconds_in("1mo"); }, rejects("no fixed length"));
  EXPECT_THAT([] { seconds_in("-1h"); }, rejects("not negative"));
}

TEST_F(Tables, ReadingsAreSortedWhateverTheOrderOfRowsAndFiles) {
  const std::string header = "station,lon,lat,time,variable,value,height\n";
  const Path one =
      file("1.csv", header + "b,3,4,1970-01-02T00:00Z,u,5,30\na,2,1,1970-01-02,v,4,20\na,1,1,1970-01-01,v,2,10\n");
  const Path two = file("2.csv", header + "a,2,1,1970-01-02,u,3,\na,1,1,1970-01-01,u,1,10\n");
  for (const auto& paths : {std::vector{one, two}, std::vector{two, one}}) {
    const Readings readings = read_readings(paths, {.covariates = {"height"}}, recorder);
    EXPECT_THAT(readings.sites.stations, ElementsAre("a", "a", "b"));
    EXPECT_THAT(to_vector<double>(readings.sites.positions), ElementsAre(1, 1, 2, 1, 3, 4));
    EXPECT_THAT(to_vector<double>(readings.sites.covariates), ElementsAre(10, 20, 30));
    EXPECT_THAT(to_vector<int64_t>(readings.time), ElementsAre(0, 0, 86400, 86400, 86400));
    EXPECT_THAT(to_vector<int32_t>(readings.site), ElementsAre(0, 0, 1, 1, 2));
    EXPECT_THAT(to_vector<int32_t>(readings.variable), ElementsAre(0, 1, 0, 1, 0));
    EXPECT_THAT(to_vector<double>(readings.value), ElementsAre(1, 2, 3, 4, 5));
  }
  EXPECT_THAT(recorder.notes, HasSubstr("1 station(s) that moved"));
}

TEST_F(Tables, AFrameOfNumbersTakesTheSamePath) {
  Table frame{"frame",
              {number_column("id", {7, 8, 7}), number_column("x", {5e6 + 0.125, 5e6, 5e6 + 0.125}),
               number_column("y", {1, 2, 1}), number_column("time", {1.6e9, 1.6e9, 1.6e9 + 60}),
               number_column("u", {0.1, NAN, 0.3})}};
  const Readings readings = to_readings({frame}, {}, recorder);
  EXPECT_FALSE(readings.sites.geographic);
  EXPECT_THAT(readings.sites.stations, ElementsAre("7"));
  EXPECT_THAT(to_vector<double>(readings.sites.positions), ElementsAre(5e6 + 0.125, 1));
  EXPECT_THAT(to_vector<int64_t>(readings.time), ElementsAre(1600000000, 1600000060));
  EXPECT_THAT(to_vector<double>(readings.value), ElementsAre(0.1, 0.3));

  const TableReading more{.variables = {"u", "v"}, .require_variables = false};
  EXPECT_EQ(to_readings({frame}, more, recorder).variables.size(), 1);
  frame.columns.back() = number_column("u", {1, INFINITY, 2});
  EXPECT_THAT([&] { to_readings({frame}, {}, recorder); }, rejects("frame, row 1 (counting from 0): u is infinite"));
  frame.columns.back() = number_column("u", {1});
  EXPECT_THAT([&] { to_readings({frame}, {}, recorder); }, rejects("another length"));
}

TEST_F(Tables, QueriesKeepTheirOrderAndGoBackUnchanged) {
  const std::string text =
      "station,lon,lat,time,variable,height,remark\n"
      "007,-1.50,2.0,1970-01-02T00:00Z,v,5,\"a, \"\"b\"\"\"\n"
      "003,3e0,4,1970-01-01T01:00+01:00,u,6, NA \n"
      "007,-1.5,2,1970-01-02T00:00Z,u,5,\n"
      "007,-1.5,2,1970-01-02T00:00Z,u,9,\n";
  Table table = read_table(file("q.csv", text), {});
  const Queries queries = to_queries(table, {.covariates = {"height"}}, recorder);
  EXPECT_THAT(queries.variables, ElementsAre("u", "v"));
  EXPECT_THAT(queries.sites.stations, ElementsAre("003", "007", "007"));
  EXPECT_THAT(to_vector<double>(queries.sites.covariates), ElementsAre(6, 5, 9));
  EXPECT_THAT(to_vector<int32_t>(queries.site), ElementsAre(1, 0, 1, 2));
  EXPECT_THAT(to_vector<int32_t>(queries.variable), ElementsAre(1, 0, 0, 0));
  EXPECT_THAT(to_vector<int64_t>(queries.time), ElementsAre(86400, 0, 86400, 86400));
  EXPECT_EQ(queries.site.scalar_type(), at::kInt);
  write_table(folder / "out.csv", table);
  EXPECT_EQ(read_bytes(folder / "out.csv"), text);
}

TEST_F(Tables, QueriesLoseNoRow) {
  const auto reading = [&](const std::string& rows, const std::vector<std::string>& covariates = {}) {
    return [=, this] {
      to_queries(read_table(file("q.csv", "lon,lat,time,variable,h\n1,2,2020-01-01,u,3\n" + rows), {}),
                 {.covariates = covariates}, recorder);
    };
  };
  EXPECT_THAT(reading(",2,2020-01-01,u,3\n"), rejects("line 3: the position is missing"));
  EXPECT_THAT(reading("1,2,,u,3\n"), rejects("line 3: the time is missing"));
  EXPECT_THAT(reading("1,2,2020-01-01,,3\n"), rejects("line 3: the variable is missing"));
  EXPECT_THAT(reading("1,2,2020-01-01,u,\n", {"h"}), rejects("line 3: the h is missing"));
  EXPECT_THAT(reading("", {"elevation"}), rejects("no column for the covariate elevation"));
}

TEST_F(Tables, WrittenNumbersRoundTripAndTextIsNoFormula) {
  const std::vector<double> numbers{0.1 + 0.2, -1e-300, NAN, 1.0 / 3};
  const Table table{"", {text_column("station", {"=1+1", "@x,y", "-5", "a\nb"}), number_column("-mean", numbers)}};
  write_table(folder / "out.csv", table);
  EXPECT_EQ(read_bytes(folder / "out.csv"),
            "station,'-mean\n'=1+1,0.30000000000000004\n\"'@x,y\",-1e-300\n-5,\n\"a\nb\",0.3333333333333333\n");
  write_table(folder / "out.tsv.gz", table);
  EXPECT_TRUE(is_table(folder / "out.tsv.gz"));
  const Table back = read_table(folder / "out.tsv.gz", {});
  EXPECT_EQ(back.separator, '\t');
  EXPECT_THAT(back.columns[1].texts, ElementsAre("0.30000000000000004", "-1e-300", "", "0.3333333333333333"));
}

TEST_F(Tables, AFailedWriteLeavesTheOldFile) {
  const Path path = file("out.csv", "old");
  const Table ragged{"", {number_column("a", {1, 2}), number_column("b", {1})}};
  EXPECT_THAT([&] { write_table(path, ragged); }, rejects("another length"));
  EXPECT_EQ(read_bytes(path), "old");
  EXPECT_THAT([&] { check_table_output(folder / "out.nc"); }, rejects("ends in .csv"));
}

// So many distinct values are kept as numbers, until text turns up in a later block.
TEST_F(Tables, ManyDistinctValuesSurviveLateText) {
  constexpr int64_t kRows = 400000;
  std::string text = "lon,lat,time,value\n";
  for (int64_t row = 0; row < kRows; ++row)
    text += fmt::format("{},1,{},{}\n", row % 100, 1600000000 + row / 100, static_cast<double>(row) / 7);
  const Tensor expected = at::arange(kRows, at::kDouble) / 7;
  EXPECT_LT(relative_error(read_readings({file("a.csv", text)}, {}, recorder).value, expected), 1e-15);
  const Path censored = file("b.csv", text + "0,1,1700000000,<3\n");
  EXPECT_THAT([&] { read_readings({censored}, {}, recorder); }, rejects("line 400002: '<3'"));
  const Tensor values = read_readings({censored}, {.censored = "half"}, recorder).value;
  EXPECT_LT(relative_error(values, at::cat({expected, at::full({1}, 1.5, at::kDouble)})), 1e-15);
}

TEST_F(Tables, TypedColumnsKeepTheirMeaning) {
  const Table frame{"the frame",
                    {{"id", at::tensor({int64_t{9007199254740993}, int64_t{7}})},
                     {"lon", at::tensor({116.397F, 1.234F})},
                     number_column("lat", {1.234, 2}),
                     {.name = "when", .numbers = at::tensor({0., 3600.}, at::kDouble), .times = Times::kLocal},
                     {"u", at::tensor({2.5F, 99.9F})},
                     number_column("v", {1, 2})}};
  const TableReading reading{.decimal = "comma", .missing = {"99.9"}, .time_format = "%Y-%j", .zone = "+08:00"};
  const Readings readings = to_readings({frame}, reading, recorder);
  EXPECT_THAT(readings.sites.stations, ElementsAre("7", "9007199254740993"));
  EXPECT_THAT(to_vector<double>(readings.sites.positions), ElementsAre(1.234, 2, 116.397, 1.234));
  EXPECT_THAT(to_vector<int64_t>(readings.time), ElementsAre(-28800, -28800, -25200));
  EXPECT_THAT(to_vector<double>(readings.value), ElementsAre(2.5, 1, 2));

  Table other = frame;
  other.columns[3].times = Times::kUtc;
  EXPECT_EQ(to_readings({other}, reading, recorder).time[0].item<int64_t>(), 0);
  other.columns[3] = {.name = "date", .numbers = at::tensor({0., 86400.}, at::kDouble), .times = Times::kLocal};
  EXPECT_THAT(to_vector<int64_t>(to_readings({other}, reading, recorder).time), ElementsAre(-28800, -28800, 57600));
  other.columns[3].times = Times::kDates;
  write_table(folder / "days.parquet", other);
  EXPECT_THAT(to_vector<int64_t>(read_readings({folder / "days.parquet"}, reading, recorder).time),
              ElementsAre(0, 0, 86400));
}

TEST_F(Tables, ParquetServesForPlacesParametersAndForcing) {
  const auto saved = [&](const std::vector<Column>& columns) {
    write_table(folder / "a.parquet", {"", columns});
    return folder / "a.parquet";
  };
  const Column index{"__index_level_0__", at::tensor({int64_t{3}, int64_t{9}})};
  const Column x = number_column("x", {0.5, 2});
  EXPECT_THAT(to_vector<double>(read_places(saved({index, x}), recorder).points), ElementsAre(0.5, 2));
  EXPECT_THAT([&] { read_places(saved({number_column("x", {1, NAN})}), recorder); }, rejects("row 1"));
  const Column days{.name = "time", .numbers = at::tensor({86400., 129600.}, at::kDouble), .times = Times::kUtc};
  const Dataset forcing = read_forcing(saved({index, days, number_column("heat", {4, 5})}), "standard");
  ASSERT_EQ(forcing.arrays.size(), 2);
  EXPECT_THAT(to_vector<double>(forcing.arrays[0].values), ElementsAre(1, 1.5));
  const Json cases = describe(read_cases({saved({index, number_column("load", {4, 5})})}, {}, recorder));
  EXPECT_EQ(cases["parameters"].size(), 1);
  EXPECT_EQ(cases["parameters"]["load"]["mean"], 4.5);
}

TEST_F(Tables, DirectionsAreReadFromCompassPointsAndAveragedAcrossNorth) {
  const auto read = [&](const std::string& first, const std::string& second, const TableReading& reading) {
    const std::string rows = fmt::format("1,2,2021-03-04T01:00Z,{},1\n1,2,2021-03-04T02:00Z,{},1\n", first, second);
    return read_readings({file("wind.csv", "lon,lat,time,wd,x2\n" + rows)}, reading, recorder);
  };
  const auto directions = [&](const std::string& first, const std::string& second, const std::string& average) {
    const Readings readings = read(first, second, {.average = average, .circular = {"wd"}});
    return to_vector<double>(readings.value.masked_select(readings.variable == 0));
  };
  EXPECT_THAT(directions("NNW", "360", ""), ElementsAre(337.5, 0));
  EXPECT_THAT(directions("calm", "-90", ""), ElementsAre(270));
  EXPECT_THAT(directions("359", "1", "1d"), ElementsAre(0));
  EXPECT_THAT(directions("nw", "5", "1d"), ElementsAre(340));
  EXPECT_THAT(directions("E", "W", "1d"), ElementsAre());
  EXPECT_THAT(recorder.notes, HasSubstr("dropped 1 mean(s) of directions that cancel"));
  EXPECT_EQ(describe(read("350", "20", {.circular = {"wd"}}))["variables"]["wd"]["mean"], 5);
  EXPECT_THAT([&] { directions("10", "990", ""); }, rejects("990, which is no direction"));
  EXPECT_THAT([&] { directions("N", "gusty", ""); }, rejects("line 3: 'gusty'"));
  EXPECT_THAT([&] { read("1", "2", {.circular = {"wind"}}); }, rejects("no readings of wind"));
  read("N", "S", {});
  read("1", "359", {});
  EXPECT_THAT(recorder.notes, testing::AllOf(HasSubstr("--circular can name it"), HasSubstr("give --circular wd")));
}

TEST_F(Tables, MonthsAreAStepAndAStationMayMove) {
  std::string text = "station,lon,lat,time,u\n";
  for (const int month : {1, 2, 3, 4, 7, 8})
    text += fmt::format("a,{},2,2021-{:02}-01,{}\n", month < 8 ? 1 : 3, month, month);
  const Path path = file("a.csv", text);
  const Json monthly = describe(read_readings({path}, {}, recorder));
  EXPECT_EQ(monthly["time"]["step"], "1 month");
  EXPECT_EQ(monthly["variables"]["u"]["gaps"], 2);
  EXPECT_EQ(monthly["sites"], 2);
  EXPECT_THAT(recorder.notes, HasSubstr("1 station(s) that moved"));
  const Readings quarters = read_readings({path}, {.average = "3mo"}, recorder);
  EXPECT_THAT(to_vector<double>(quarters.value), ElementsAre(2, 4, 7, 8));
  EXPECT_EQ(iso_time(quarters.time[-1].item<int64_t>()), "2021-07-01T00:00:00");
  EXPECT_EQ(calendar_step(30 * 86400, std::vector<int64_t>{0, 30 * 86400, 90 * 86400}), 30 * 86400);
}

// Each padding moves the cuts between the pieces of text to other places in their rows, such as between \r and \n.
TEST_F(Tables, RowsAndLinesSurviveTheCutsOfALongFile) {
  constexpr int64_t kRows = 140'000;
  for (const std::string cell : {"abcde", "\"a\r\nb\""}) {
    std::string rows;
    for (int64_t row = 0; row < kRows; ++row) rows += "1,2," + cell + "\r\n";
    for (size_t padding = 0; padding < cell.size() + 6; ++padding) {
      const std::string text = "lon,lat,note\r\n1,2," + std::string(padding, 'x') + "\r\n" + rows;
      const Table table = read_table(file("a.csv", text), {});
      ASSERT_EQ(table.rows(), kRows + 1);
      ASSERT_EQ(table.columns[2].texts.size(), 2);
      const int64_t line = 3 + (kRows - 1) * (cell[0] == '"' ? 2 : 1);
      ASSERT_THAT(table.place(kRows), testing::EndsWith(fmt::format("line {}", line)));
    }
  }
  std::string text = "lon,lat\n \n";
  for (int64_t row = 0; row < 600'000; ++row) text += "1,2\n";
  EXPECT_THAT([&] { read_table(file("a.csv", text + "1,2,3\n" + text), {}); }, rejects("line 600003 has 3 field(s)"));
}

TEST(Dictionary, TellsApartTextsThatDifferInAnyOneByte) {
  io::Dictionary dictionary;
  for (int round = 0; round < 2; ++round) {
    int32_t code = 0;
    for (size_t size = 0; size < 40; ++size) {
      for (size_t at = 0; at <= size; ++at) {
        std::string text(size, 'a');
        if (at < size) text[at] = 'b';
        ASSERT_EQ(dictionary.code_of(text), code++) << text;
      }
    }
  }
}

TEST_F(Tables, PastTheLimitsAFileIsRefused) {
  const auto reading = [&](const std::string& text) { return [&, text] { read_table(file("a.csv", text), {}); }; };
  EXPECT_THAT(reading("lon,lat" + std::string(10'000, ',') + "\n"), rejects("over 10000 columns"));
  EXPECT_THAT(reading("lon,lat," + std::string(1 << 20, 'x') + "\n"), rejects("or 1 MB"));
  EXPECT_THAT(reading("lon,lat\n1,2\n1,\"" + std::string(18 << 20, 'x')), rejects("line 3 begins a row of over 16 MB"));
}

}  // namespace
}  // namespace fieldcast
