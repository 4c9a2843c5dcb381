#include <unistd.h>

#include <fstream>

#include "base/check.h"
#include "base/files.h"
#include "data/tables/times.h"
#include "fieldcast/files.h"
#include "support.h"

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

class Tables : public testing::Test {
 protected:
  void SetUp() override { std::filesystem::create_directories(folder); }
  void TearDown() override { std::filesystem::remove_all(folder); }

  Path file(const std::string& name, const std::string& text) {
    std::ofstream(folder / name, std::ios::binary) << text;
    return folder / name;
  }

  Path folder = std::filesystem::temp_directory_path() / fmt::format("fieldcast-tables-{}", getpid());
  Recorder recorder;
};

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

}  // namespace
}  // namespace fieldcast
