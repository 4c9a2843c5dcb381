#include <unistd.h>

#include <fstream>

#include "base/check.h"
#include "base/files.h"
#include "data/pieces.h"
#include "fieldcast/files.h"
#include "support.h"

namespace fieldcast {
namespace {

TEST(Blocks, SlabsMakeUpEveryRangeOfEntries) {
  const Tensor whole = at::arange(24).view({2, 3, 1, 4});
  for (int64_t first = 0; first < 24; ++first) {
    for (int64_t stop = first + 1; stop <= 24; ++stop) {
      std::vector<Tensor> entries;
      for (const Slab& slab : slabs_of(whole.sizes(), {first, stop})) entries.push_back(slab.of(whole).flatten());
      ASSERT_TRUE(at::cat(entries).equal(at::arange(first, stop))) << first << " to " << stop;
      ASSERT_LE(entries.size(), 5);
    }
  }
}

TEST(Blocks, AnySizesOfBlockGiveTheSameArraysAndSums) {
  const Tensor whole = at::arange(5 * 2 * 7, at::kDouble).view({5, 2, 7});
  const Tensor totals = at::empty({5}, at::kDouble);
  BlockedDataset blocked{{"a", {{"u", {"run", "time", "x"}, pending(whole.sizes(), at::kDouble)}}}, 5, 7};
  blocked.section = [&](IndexRange items) {
    const auto piece = [&, items](IndexRange points) {
      const Tensor values = rows_in(whole, items).slice(2, points.first, points.stop);
      return Piece{{values}, values.sum({1, 2})};
    };
    return Section{piece, [&, items](const Tensor& sums) { rows_in(totals, items).copy_(sums); }};
  };
  for (const auto& [items, points] : {std::pair{1, 1}, {2, 3}, {3, 7}, {9, 9}}) {
    blocked.items_at_once = items;
    blocked.points_at_once = points;
    totals.zero_();
    EXPECT_TRUE(gathered(blocked).arrays[0].values.equal(whole));
    EXPECT_TRUE(totals.equal(whole.sum({1, 2})));
    std::vector<Tensor> sections;
    for_each_section(blocked, [&](const Dataset& part) { sections.push_back(part.arrays[0].values); });
    EXPECT_TRUE(at::cat(sections).equal(whole));
  }
}

TEST(Blocks, ALongTableComesInPartsThatKeepTheirLines) {
  constexpr int64_t kRows = 6000;
  const Path path = Path(testing::TempDir()) / fmt::format("fieldcast-parts-{}.csv", getpid());
  std::ofstream file(path);
  file << "x,y,remark\n0,0,\"two\nlines\"\n \n";
  for (int64_t row = 1; row < kRows; ++row) file << row << ",0," << std::string(1000, 'a') << "\n";
  file.close();
  std::vector<Table> parts;
  read_table_in_parts(path, {})([&](const Table& part) { parts.push_back(part); });
  Observer silent;
  const Domain places = read_places(path, silent);
  std::filesystem::remove(path);
  ASSERT_EQ(parts.size(), 2);
  EXPECT_EQ(parts[0].rows() + parts[1].rows(), kRows);
  EXPECT_THAT(parts[1].place(parts[1].rows() - 1), testing::EndsWith(fmt::format("line {}", kRows + 3)));
  EXPECT_TRUE(places.points.select(1, 0).equal(at::arange(kRows, at::kDouble)));
}

}  // namespace
}  // namespace fieldcast
