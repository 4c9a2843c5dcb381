#include <gmock/gmock.h>

#include <fstream>

#include "base/tensors.h"
#include "fieldcast/error.h"
#include "fieldcast/files.h"

namespace fieldcast {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::Pointwise;
namespace fs = std::filesystem;

// A unit cube as a polyhedron, a pyramid on it, a triangle on a wall, and a ghost tetrahedron.
constexpr const char* kMixedMesh = R"(# vtk DataFile Version 4.2
mixed
ASCII
DATASET UNSTRUCTURED_GRID
POINTS 10 double
0 0 0  1 0 0  1 1 0  0 1 0  0 0 1  1 0 1  1 1 1  0 1 1  0.5 0.5 2  0 0 -1
CELLS 4 47
31 6 4 0 3 2 1 4 4 5 6 7 4 0 1 5 4 4 1 2 6 5 4 2 3 7 6 4 3 0 4 7
5 4 5 6 7 8
3 0 1 2
4 0 3 1 9
CELL_TYPES 4
42 14 5 10
CELL_DATA 4
VECTORS U double
1 2 3  4 5 6  7 8 9  0 0 0
FIELD flags 1
vtkGhostType 1 4 unsigned_char
0 0 0 1
)";

class Meshes : public testing::Test {
 protected:
  void SetUp() override {
    fs::create_directories(folder);
    for (const char* name : {"a.vtk", "b.vtk"}) std::ofstream(folder / name) << kMixedMesh;
  }
  void TearDown() override { fs::remove_all(folder); }

  Cases read(const fs::path& path, const Reading& reading = {}) { return read_cases({path}, reading, silent); }

  fs::path folder = fs::temp_directory_path() / fmt::format("fieldcast-meshes-{}", getpid());
  Observer silent;
};

TEST_F(Meshes, SizesAreThoseOfTheSolidCells) {
  const Domain cells = read(folder / "a.vtk").cases[0].domain;
  EXPECT_THAT(to_vector<double>(cells.sizes), Pointwise(DoubleNear(1e-12), {1., 1. / 3, 0.}));
  EXPECT_THAT(to_vector<double>(cells.points[1]), Pointwise(DoubleNear(1e-12), {0.5, 0.5, 1.2}));
  const Domain points = read(folder / "a.vtk", {.location = "points"}).cases[0].domain;
  ASSERT_EQ(points.sizes.numel(), 9);
  EXPECT_NEAR(as_number(points.sizes[4]), 1. / 8 + 1. / 15, 1e-12);
}

TEST_F(Meshes, ResultsGoOntoTheGivenMeshes) {
  Cases results = read(folder);
  for (Case& one : results.cases) one.values = -one.values;
  results.parameters = {{{"expected_error"}}, at::tensor({0.25, 0.5}, at::kDouble).unsqueeze(1)};
  write_cases(folder / "out", results);
  const Cases again = read(folder / "out", {.variables = {"U", "U_given"}});
  ASSERT_EQ(again.count(), 2);
  EXPECT_THAT(to_vector<double>(again.cases[1].values[1]), testing::UnorderedElementsAre(4, 5, 6, -4, -5, -6));
  EXPECT_TRUE(read(folder / "out/b.vtk", {.variables = {"U"}}).cases[0].values.equal(results.cases[1].values));
  EXPECT_THAT(to_vector<double>(again.parameters.values), ElementsAre(0.25, 0.5));
  EXPECT_TRUE(again.cases[0].domain.sizes.allclose(results.cases[0].domain.sizes));

  EXPECT_THROW(write_cases(folder, results), InputError);
  EXPECT_THROW(write_cases(folder / "both.vtu", results), InputError);
  results.cases.pop_back();
  EXPECT_THROW(write_cases(folder / "a.vtk", results), InputError);
  EXPECT_THROW(write_cases(folder / "a.vti", results), InputError);
  write_cases(folder / "a.vtu", results);
  EXPECT_TRUE(read(folder / "a.vtu", {.variables = {"U"}}).cases[0].values.equal(results.cases[0].values));
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 4);
}

TEST_F(Meshes, NamesSurviveNetcdf) {
  write_cases(folder / "all.nc", read(folder));
  const Cases again = read(folder / "all.nc", {.variables = {"U"}});
  EXPECT_EQ(again.cases[1].name, "b");
  EXPECT_THAT(to_vector<double>(again.cases[1].values[2]), ElementsAre(7, 8, 9));
}

}  // namespace
}  // namespace fieldcast
