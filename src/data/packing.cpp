#include "data/packing.h"

#include <algorithm>
#include <cmath>

#include "base/tensors.h"
#include "base/text.h"

namespace fieldcast {
namespace {

std::vector<double> numbers_of(const Array& array, const char* attribute) {
  const Json value = array.attributes.value(attribute, Json());
  if (value.is_array()) return value.get<std::vector<double>>();
  if (value.is_number()) return {value.get<double>()};
  const auto written = parse_number(array.text(attribute));
  return written ? std::vector{*written} : std::vector<double>();
}

}  // namespace

void unpack_in_place(const Array& array, const Storage& storage) {
  const Tensor& values = array.values;
  const double wrap = lower_case(array.text("_Unsigned")) == "true" ? storage.wrap : 0;
  const auto stored = [&](double value) { return value < 0 ? value + wrap : value; };
  if (wrap > 0) values.add_(values < 0, wrap);

  std::vector<double> fills = numbers_of(array, "_FillValue");
  if (fills.empty() && wrap == 0 && storage.fill) fills.push_back(*storage.fill);
  std::ranges::copy(numbers_of(array, "missing_value"), std::back_inserter(fills));
  for (const double fill : fills) {
    if (!std::isnan(fill)) values.masked_fill_(values == stored(fill), NAN);
  }
  const std::vector<double> scale = numbers_of(array, "scale_factor");
  const std::vector<double> offset = numbers_of(array, "add_offset");
  const auto unpack = [&] {
    if (!scale.empty()) values.mul_(scale[0]);
    if (!offset.empty()) values.add_(offset[0]);
  };
  const auto mask_outside = [&](const std::vector<double>& least, const std::vector<double>& most) {
    if (!least.empty()) values.masked_fill_(values < stored(least.front()), NAN);
    if (!most.empty()) values.masked_fill_(values > stored(most.back()), NAN);
  };
  // Older archives give the valid range of packed integers in physical units, and say so by its type.
  const Json range = array.attributes.value(
      "valid_range", array.attributes.value("valid_min", array.attributes.value("valid_max", Json())));
  const bool physical = storage.whole && (range.is_array() && !range.empty() ? range[0] : range).is_number_float();
  if (physical) unpack();
  mask_outside(numbers_of(array, "valid_range"), numbers_of(array, "valid_range"));
  mask_outside(numbers_of(array, "valid_min"), numbers_of(array, "valid_max"));
  if (!physical) unpack();
}

void forget_packing(Array& array) {
  for (const char* used : {"_FillValue", "missing_value", "_Unsigned", "scale_factor", "add_offset", "valid_range",
                           "valid_min", "valid_max"}) {
    array.attributes.erase(used);
  }
}

}  // namespace fieldcast
