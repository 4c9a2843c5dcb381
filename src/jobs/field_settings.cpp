#include "jobs/field_settings.h"

#include <cmath>

#include "base/check.h"
#include "base/text.h"

namespace fieldcast {
namespace {

constexpr double kMostGivenNodes = 65536;

}  // namespace

int64_t settled(Settings& settings, const std::string& key, int64_t choice) {
  if (settings.integer(key) == 0) settings.set(key, choice);
  return settings.integer(key);
}

std::vector<int64_t> given_nodes(const Settings& settings, size_t axes) {
  const std::string text = settings.text("field.nodes");
  if (text == "auto") return {};
  std::vector<std::string> pieces = split(text, 'x');
  if (pieces.size() == 1) pieces.resize(axes, text);
  std::vector<int64_t> nodes;
  double total = 1;
  for (const std::string& piece : pieces) {
    const double count = parse_number(piece).value_or(0);
    total *= count;
    if (pieces.size() != axes || count < 1 || count != std::floor(count) || total > kMostGivenNodes) {
      reject(
          "setting field.nodes must be auto, one whole number, or {} joined by x, with at most {} nodes in all; not {}",
          axes, kMostGivenNodes, text);
    }
    nodes.push_back(std::llround(count));
  }
  return nodes;
}

std::vector<Group> field_groups(const Settings& settings, const marble::Field& field, const std::string& prefix) {
  std::vector<Group> groups;
  for (const auto& [name, weight] : field.weights()) {
    const char* const key =
        name == "Phi" ? "field.grid_rate" : (name == "A" || name == "a" ? "field.hyper_rate" : "field.rate");
    groups.push_back({{{prefix + name, weight}}, settings.number(key), 0, settings.number("field.clamp")});
  }
  return groups;
}

double flops_per_point(const marble::FieldShape& shape) {
  return 2 * static_cast<double>(shape.width * (shape.layers * 32 + (shape.layers - 1) * shape.width + shape.outputs));
}

}  // namespace fieldcast
