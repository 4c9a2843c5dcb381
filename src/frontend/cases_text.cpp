#include <fmt/format.h>
#include <fmt/ranges.h>

#include "frontend/text.h"

namespace fieldcast {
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

std::string steady_text(const Json& report) {
  std::string text = report.contains("validated_on")
                         ? fmt::format("Errors on {}, held back.\n", plain(report["validated_on"]))
                         : fmt::format("Errors on {} case(s).\n", plain(report["cases"]));
  for (const auto& [target, by_method] : report["scores"].items()) {
    const bool weighted = by_method.front().contains("weighted_relative_l2");
    text += fmt::format("\n{}\n{:<18}{:>13}{:>13}{:>13}\n", with_units(target, report["units"][target]), "",
                        "relative L2", "RMSE", weighted ? "L2 by size" : "");
    for (const auto& [method, errors] : by_method.items()) {
      text += fmt::format("  {:<16}{}{}{}{}\n", method, error_cell(errors["relative_l2"]), error_cell(errors["rmse"]),
                          weighted ? error_cell(errors.value("weighted_relative_l2", Json())) : "",
                          report["method"][target] == method ? "  answers" : "");
    }
    if (report.contains("coverage_90") && report["coverage_90"][target].is_number())
      text += fmt::format("  The 90% intervals cover {:.1f}%.\n", 100 * report["coverage_90"][target].get<double>());
  }
  if (report.contains("outside_range") && !report["outside_range"].empty()) {
    text += fmt::format("\n{} case(s) lie outside the training range, first {}.\n", report["outside_range"].size(),
                        plain(report["outside_range"][0]));
  }
  return text;
}

}  // namespace fieldcast
