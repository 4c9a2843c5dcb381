// Labelled arrays as a table.
#include <algorithm>

#include "base/check.h"
#include "base/scratch.h"
#include "base/text.h"
#include "data/clock.h"
#include "data/domain.h"
#include "data/marks.h"
#include "data/pieces.h"
#include "data/tables/cells.h"
#include "io/formats.h"

namespace fieldcast::io {
namespace {

constexpr int64_t kRowsAtOnce = 1 << 16;

Column column_of(const Array& array, const Tensor& values) {
  if (array.attributes.contains(kTexts)) return {array.name, {}, values.to(at::kInt), array.attributes[kTexts]};
  Column column{array.name, values.scalar_type() == at::kFloat ? values : values.to(at::kDouble)};
  if (array.text("units").find(" since ") == std::string::npos) return column;
  const Clock clock(array.text("units"), array.text("calendar"));
  if (!clock.dated()) return column;
  column = tables::as_text(column);
  for (std::string& text : column.texts) {
    if (const auto time = parse_number(text)) text = clock.stamp(*time);
  }
  return column;
}

void hand_out_rows(const Dataset& dataset, const TableUse& use) {
  const Array& largest =
      *std::ranges::max_element(dataset.arrays, {}, [](const Array& array) { return array.values.dim(); });
  std::vector<Dimension> dimensions;
  for (const std::string& name : largest.dimensions)
    dimensions.push_back({name, largest.values.size(std::ssize(dimensions))});
  for (const Slab& slab : slabs_of(largest.values.sizes(), kRowsAtOnce)) {
    Table table;
    for (const Array& array : dataset.arrays)
      table.columns.push_back(column_of(array, slab.of(arranged(array, dimensions)).flatten()));
    use(table);
    release_pages();
  }
}

}  // namespace

void write_csv_arrays(const Path& path, const BlockedDataset& blocked) {
  const auto parts = [&](const TableUse& use) {
    for_each_section(blocked, [&](const Dataset& section) { hand_out_rows(section, use); });
  };
  write_csv(path, parts, {});
}

}  // namespace fieldcast::io
