#include "jobs/findings.h"

#include "base/random.h"
#include "jobs/fingerprints.h"
#include "support.h"

namespace fieldcast {
namespace {

TEST(Sketch, ThinsALargeGridAndKeepsItAGrid) {
  const Domain domain = grid_domain("x=0:999:1,y=0:499:1");
  const Sketch sketch = Sketch::of(domain, 6000);
  EXPECT_TRUE(sketch.grid);
  EXPECT_EQ(sketch.points.size(0), 100 * 50);
  EXPECT_TRUE(sketch.points.equal(rows_at(domain.points, sketch.rows)));
  EXPECT_THAT(sketch.remark, testing::HasSubstr("One node in 10"));
}

TEST(Sketch, SlicesASolidGridAcrossItsShortestAxis) {
  const Domain domain = grid_domain("x=0:9:1,y=0:4:2,z=0:7:1");
  const Sketch sketch = Sketch::of(domain, 6000);
  EXPECT_EQ(sketch.points.sizes(), at::IntArrayRef({80, 2}));
  EXPECT_THAT(sketch.remark, testing::HasSubstr("y = 2"));
}

TEST(Sketch, KeepsTheEdgesOfACurvedGrid) {
  const Tensor polar = at::cartesian_prod({at::linspace(1, 2, 50, at::kDouble), at::linspace(0, 3, 200, at::kDouble)});
  const Domain domain{{{"x", "x"}, {"y", "y"}},
                      at::view_as_real(at::polar(polar.select(1, 0), polar.select(1, 1))),
                      {{"ring", 50}, {"ray", 200}}};
  const Sketch sketch = Sketch::of(domain, 400);
  EXPECT_EQ(sketch.columns, 40);
  EXPECT_EQ(sketch.rows.numel(), 400);
  EXPECT_EQ(sketch.rows[-1].item<int64_t>(), 9999);
}

TEST(Sketch, KeepsLongitudesTogetherAcrossTheDateLine) {
  EXPECT_THAT(to_vector<double>(kept_together(at::tensor({170., -175.}))), testing::ElementsAre(170, 185));
  EXPECT_THAT(to_vector<double>(kept_together(at::tensor({350., 5.}))), testing::ElementsAre(-10, 5));
  EXPECT_TRUE(kept_together(at::arange(0., 360.)).equal(at::arange(0., 360.)));
}

TEST(Items, ListTheWorstOfManyButCountWinsOverAll) {
  Items items{"case", {}, at::arange(1000, at::kDouble), {{"rival", at::full({1000}, 749.5, at::kDouble)}}};
  items.model[0].fill_(NAN);
  for (int64_t item = 0; item < 1000; ++item) items.names.push_back(std::to_string(item));
  const Json ranked = items.ranked();
  EXPECT_EQ(ranked["count"], 999);
  EXPECT_EQ(ranked["names"].size(), 300);
  EXPECT_EQ(ranked["names"][99], "900");
  EXPECT_EQ(ranked["wins"]["rival"], 250);
  std::vector<std::string> titles;
  for (const Items::Pick& pick : items.picks(3)) titles.push_back(pick.title);
  EXPECT_THAT(titles, testing::ElementsAre("999 (largest error)", "500 (median error)", "1 (smallest error)"));
}

TEST(Fingerprints, KnowAFieldInAnyOrderButNotMovedOrAtRest) {
  const Domain domain = grid_domain("x=0:9:1");
  const Tensor values = Random(0).normal({10, 1});
  Cases cases;
  cases.fields = {{"u"}};
  cases.cases.push_back({"own", domain, values});
  cases.cases.push_back({"reversed", {domain.axes, domain.points.flip(0)}, values.flip(0).to(at::kDouble)});
  cases.cases.push_back({"moved", domain, values.roll(1)});
  cases.cases.push_back({"at rest", domain, at::ones({10, 1})});
  const std::vector<int64_t> found = to_vector<int64_t>(fingerprints_of(cases));
  EXPECT_EQ(found[0], found[1]);
  EXPECT_NE(found[0], found[2]);
  EXPECT_EQ(found[3], 0);
}

}  // namespace
}  // namespace fieldcast
