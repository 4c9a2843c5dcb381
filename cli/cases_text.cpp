#include "cases_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "console.h"
#include "tables.h"

namespace fieldcast::cli {
namespace {

std::string places_text(const Json& description) {
  const Json& points = description["points"];
  if (points["most"] == 0) return "with no points";
  std::string text = description["shared_points"] == true ? "on the same " : "each on its own ";
  text += plain(points["least"]) + (points["least"] == points["most"] ? "" : " to " + plain(points["most"]));
  text += " " + description.value("location", "points");
  std::vector<std::string> layout;
  for (const auto& [name, size] : description["layout"].items())
    layout.push_back(fmt::format("{} {}", printable(name), plain(size)));
  return layout.empty() ? text : fmt::format("{} ({})", text, fmt::join(layout, ", "));
}

}  // namespace

std::string cases_text(const Json& description) {
  std::string text = fmt::format("{}\n  {} case(s), {}", plain(description["source"]), plain(description["cases"]),
                                 places_text(description));
  for (const auto& [key, kind] : {std::pair{"axes", "axis"}, {"fields", "field"}, {"parameters", "parameter"}}) {
    for (const auto& [name, entry] : description[key].items()) {
      text += fmt::format("\n  {} {}: {} to {}", kind, with_units(name, entry["units"]), plain(entry["least"]),
                          plain(entry["most"]));
      if (!entry.contains("period")) {
        text += ", mean " + plain(entry["mean"]);
      } else if (!entry["period"].is_null()) {
        text += ", period " + plain(entry["period"]);
      }
      if (entry["missing"] != 0) text += "; " + plain(entry["missing"]) + " missing";
    }
  }
  return text + "\n";
}

}  // namespace fieldcast::cli
