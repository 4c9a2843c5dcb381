#include "fieldcast/dataset.h"

#include <algorithm>

#include "base/check.h"
#include "data/marks.h"

namespace fieldcast {

std::string Array::text(const std::string& attribute) const {
  const auto found = attributes.find(attribute);
  return found != attributes.end() && found->is_string() ? found->get<std::string>() : "";
}

bool Array::spans(const std::string& dimension) const { return std::ranges::count(dimensions, dimension) > 0; }

const Array* Dataset::find(const std::string& name) const {
  const auto found = std::ranges::find(arrays, name, &Array::name);
  return found == arrays.end() ? nullptr : &*found;
}

std::string Dataset::listing() const {
  std::vector<std::string> entries;
  entries.reserve(arrays.size());
  for (const Array& array : arrays) {
    if (array.name == kSizes) continue;
    entries.push_back(array.dimensions.empty()
                          ? fmt::format("{}({})", array.name, fmt::join(array.values.sizes(), ", "))
                          : fmt::format("{}({})", array.name, fmt::join(array.dimensions, ", ")));
  }
  return entries.empty() ? "no numeric arrays" : fmt::format("{}", fmt::join(entries, ", "));
}

}  // namespace fieldcast
