#include "data/variables.h"

#include <algorithm>

#include "base/check.h"
#include "base/tensors.h"
#include "base/text.h"
#include "data/marks.h"

namespace fieldcast {
namespace {

using Names = std::vector<std::string>;

// Tensors are in VTK's order.
Names component_names(int64_t count) {
  if (count == 2) return {"x", "y"};
  if (count == 3) return {"x", "y", "z"};
  if (count == 4) return {"xx", "xy", "yx", "yy"};
  if (count == 6) return {"xx", "yy", "zz", "xy", "yz", "xz"};
  if (count == 9) return {"xx", "xy", "xz", "yx", "yy", "yz", "zx", "zy", "zz"};
  Names names;
  while (std::ssize(names) < count) names.push_back(std::to_string(names.size()));
  return names;
}

Names with_components(const Names& names, const std::vector<Dataset>& datasets) {
  Names all;
  for (const std::string& name : names) {
    bool is_vector = false;
    for (const Dataset& dataset : datasets) {
      for (const Array& array : dataset.arrays) {
        if (array.text("component_of") != name) continue;
        is_vector = true;
        if (std::ranges::count(all, array.name) == 0) all.push_back(array.name);
      }
    }
    if (!is_vector) all.push_back(name);
  }
  return all;
}

}  // namespace

Variable variable_of(const Array& array) {
  Variable variable{array.name, Json::object(), !array.attributes.contains(kBareArray)};
  for (const char* name : {"units", "long_name", "standard_name", "component_of", "component", "components"}) {
    if (!array.text(name).empty()) variable.attributes[name] = array.text(name);
  }
  return variable;
}

Tensor order_of(const std::vector<Variable>& wanted, const std::vector<Variable>& own, const std::string& wanted_source,
                const std::string& own_source) {
  const Names names = names_of(own);
  if (!std::ranges::is_permutation(names, names_of(wanted))) {
    reject("{} holds [{}], and {} holds [{}]; add what is absent, or choose the shared ones with --variables",
           own_source, fmt::join(names, ", "), wanted_source, fmt::join(names_of(wanted), ", "));
  }
  std::vector<int64_t> order;
  for (const Variable& variable : wanted) {
    order.push_back(std::ranges::find(names, variable.name) - names.begin());
    const std::string units = own[order.back()].attributes.value("units", "");
    if (const std::string expected = variable.attributes.value("units", ""); units != expected) {
      reject("{} is in '{}' in {}, and in '{}' in {}; convert one", variable.name, expected, wanted_source, units,
             own_source);
    }
  }
  return at::tensor(order, at::kLong);
}

void require_units(const Variable& given, const Variable& learned, const std::string& source) {
  const std::string units = given.attributes.value("units", "");
  const std::string expected = learned.attributes.value("units", "");
  if (!units.empty() && !expected.empty() && units != expected)
    reject("{}: {} is in '{}', and the model learned it in '{}'; convert it", source, learned.name, units, expected);
}

std::vector<Array> components_of(const Array& array, int64_t axis) {
  std::vector<Array> parts;
  for (const std::string& name : component_names(array.values.size(axis))) {
    Array part{array.name + "_" + name, array.dimensions, array.values.select(axis, std::ssize(parts)),
               array.attributes};
    part.dimensions.erase(part.dimensions.begin() + axis);
    part.attributes.update(
        {{"component_of", array.name}, {"component", name}, {"components", std::to_string(array.values.size(axis))}});
    parts.push_back(std::move(part));
  }
  return parts;
}

std::vector<Array> with_components_joined(const std::vector<Array>& arrays) {
  std::vector<Array> joined;
  for (const Array& array : arrays) {
    const std::string whole = array.text("component_of");
    const std::string stem = whole + "_" + array.text("component");
    if (whole.empty() || !array.name.starts_with(stem)) {
      joined.push_back(array);
      continue;
    }
    const std::string ending = array.name.substr(stem.size());
    const Names names = component_names(std::llround(parse_number(array.text("components")).value_or(0)));
    std::vector<Tensor> parts;
    for (const std::string& name : names) {
      const auto part = std::ranges::find(arrays, fmt::format("{}_{}{}", whole, name, ending), &Array::name);
      if (part != arrays.end()) parts.push_back(part->values);
    }
    if (parts.empty() || parts.size() != names.size()) {
      joined.push_back(array);
    } else if (array.text("component") == names[0]) {
      joined.emplace_back(whole + ending, array.dimensions, at::stack(parts, -1)).dimensions.emplace_back("component");
    }
  }
  return joined;
}

Reading naming_components(Reading reading, const std::vector<Dataset>& datasets) {
  reading.variables = with_components(reading.variables, datasets);
  reading.targets = with_components(reading.targets, datasets);
  return reading;
}

}  // namespace fieldcast
