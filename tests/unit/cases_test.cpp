#include <gmock/gmock.h>

#include "base/tensors.h"
#include "data/variables.h"
#include "fieldcast/cases.h"

namespace fieldcast {
namespace {

using testing::ElementsAre;

Cases cases_of(std::vector<Array> arrays, const Reading& reading = {}) {
  Observer silent;
  return to_cases({{"memory", std::move(arrays)}}, reading, silent);
}

TEST(Cases, PaddedPointsGoBackToTheirPlaces) {
  const Tensor x = at::rand({3, 5}, at::kDouble);
  x[1][2] = NAN;
  const Cases cases = cases_of({{"x", {"run", "point"}, x},
                                {"y", {"run", "point"}, x * 2},
                                {"u", {"point", "run"}, x.t() * 3},
                                {"load", {"run"}, at::arange(3, at::kDouble)}});
  EXPECT_EQ(cases.cases[1].domain.points.size(0), 4);
  const Dataset written = to_dataset(cases);
  EXPECT_TRUE(written.find("y")->values.allclose(x * 2, 0, 0, true));
  EXPECT_TRUE(written.find("u")->values.allclose(x * 3, 0, 0, true));
  EXPECT_THAT(to_vector<double>(written.find("load")->values), ElementsAre(0, 1, 2));
}

TEST(Cases, AFieldNamedAsAnAxisSurvivesWritingAndReading) {
  const Tensor y = at::rand({3, 4, 5});
  const Cases again = cases_of(to_dataset(cases_of({{"y", {}, y}}, {.axes = {"run", "x", "y"}})).arrays);
  ASSERT_EQ(again.fields.size(), 1);
  EXPECT_TRUE(again.cases[2].values.flatten().equal(y[2].flatten()));
  EXPECT_TRUE(again.cases[2].domain.points.is_same(again.cases[0].domain.points));
}

TEST(Cases, SizesAddUpToTheArea) {
  const Tensor radius = at::linspace(1, 2, 30, at::kDouble).unsqueeze(1);
  const Tensor angle = at::linspace(0, M_PI, 60, at::kDouble);
  const Cases ring = cases_of({{"X", {"i", "j"}, radius * angle.cos()}, {"Y", {"i", "j"}, radius * angle.sin()}});
  EXPECT_NEAR(as_number(ring.cases[0].domain.sizes.sum()), 1.5 * M_PI, 5e-3);
  const Cases grid =
      cases_of({{"x", {"x"}, at::tensor({4., 0., 1.})}, {"y", {"y"}, at::tensor({0., 0.25})}}, {.periods = {{"y", 2}}});
  EXPECT_THAT(to_vector<double>(grid.cases[0].domain.sizes), ElementsAre(1.5, 0.5, 2, 1.5, 0.5, 2));
}

TEST(Cases, VectorsSplitAndJoin) {
  const Array velocity{"U", {"point", "component"}, at::rand({4, 3})};
  const Cases cases = cases_of({{"x", {"point"}, at::arange(4, at::kDouble)}, velocity, {"p", {"point"}, at::rand(4)}},
                               {.variables = {"U"}});
  ASSERT_EQ(cases.fields.size(), 3);
  EXPECT_EQ(cases.fields[2].name, "U_z");
  std::vector<Array> parts = components_of(velocity, 1);
  EXPECT_TRUE(with_components_joined(parts)[0].values.equal(velocity.values));
  parts.pop_back();
  EXPECT_EQ(with_components_joined(parts).size(), 2);
}

}  // namespace
}  // namespace fieldcast
