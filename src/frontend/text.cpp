#include "frontend/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace fieldcast {
namespace {

constexpr size_t kMostRows = 12;

// The first rows and the last, and between them an even spread.
bool is_shown(size_t row, size_t rows) {
  const size_t every = (rows + kMostRows / 2 - 1) / (kMostRows / 2);
  return rows <= kMostRows || row < kMostRows / 2 - 1 || row + 1 == rows || row % every == 0;
}

// A line for each parameter and forcing.
std::string drivers_text(const Json& holder, const std::string& before) {
  std::string text;
  for (const auto& [key, kind] : {std::pair("parameters", "parameter"), std::pair("forcing", "forcing")}) {
    const Json ranges = holder.value(key, Json::object());
    for (const auto& [name, range] : ranges.items()) {
      text += fmt::format("{}{} {}: {} to {}\n", before, kind, with_units(name, range["units"]), plain(range["least"]),
                          plain(range["most"]));
    }
  }
  return text;
}

std::string coverage_cell(const Json& value) {
  return value.is_number() && !std::isnan(value.get<double>()) ? fmt::format("{:>9.0f}%", 100 * value.get<double>())
                                                               : fmt::format("{:>10}", "-");
}

// One variable's errors by lead. The plain RMSE has the coverage and the choice of method beside it.
std::string errors_table(const Json& report, const std::string& variable, const std::string& measure) {
  const Json& by_method = report["scores"][variable];
  const Json& leads = report["leads"];
  const bool whole = measure == "rmse";
  const bool covered = whole && by_method["model"].contains("coverage");
  std::string text = fmt::format("\n{}{}\n{:>6}", with_units(variable, report["units"][variable]),
                                 whole ? "" : ", weighted by cell size", "lead");
  for (const auto& [method, errors] : by_method.items()) text += fmt::format("{:>13}", method);
  text += fmt::format("{}{}\n", covered ? "  coverage" : "", whole ? "  answered by" : "");
  for (size_t row = 0; row < leads.size(); ++row) {
    if (!is_shown(row, leads.size())) continue;
    text += fmt::format("{:>6}", plain(leads[row]));
    for (const Json& errors : by_method) text += error_cell(errors[measure][row]);
    if (covered) text += coverage_cell(by_method["model"]["coverage"][row]);
    text += (whole ? "  " + plain(report["method_by_lead"][variable][row]) : "") + "\n";
  }
  return text;
}

}  // namespace

std::string printable(const std::string& text) {
  std::string shown;
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    shown += code < ' ' || code == 0x7f ? fmt::format("\\x{:02x}", code) : std::string(1, letter);
  }
  return shown;
}

std::string error_cell(const Json& value) {
  return value.is_number() && !std::isnan(value.get<double>()) ? fmt::format("{:>13.4g}", value.get<double>())
                                                               : fmt::format("{:>13}", "-");
}

std::string plain(const Json& value) {
  if (value.is_string()) return printable(value.get<std::string>());
  if (value.is_number_float()) return fmt::format("{:.7g}", value.get<double>());
  return value.dump();
}

std::string with_units(const std::string& name, const Json& units) {
  return printable(name) + (units.get<std::string>().empty() ? "" : " (" + plain(units) + ")");
}

std::string runs_text(const Json& description) {
  const Json& time = description["time"];
  std::vector<std::string> layout;
  for (const auto& [name, size] : description["layout"].items())
    layout.push_back(fmt::format("{} {}", printable(name), plain(size)));
  std::string text =
      fmt::format("{}\n  {} run(s) of {} frame(s) at {} points ({})\n  time: {} to {}", plain(description["source"]),
                  plain(description["runs"]), plain(description["frames"]), plain(description["points"]),
                  fmt::join(layout, ", "), plain(time["first"]), plain(time["last"]));
  if (!time["step"].is_null())
    text += (time["even"] ? ", every " : ", unevenly, on average every ") + plain(time["step"]);
  if (!time["calendar"].is_null()) text += ", " + plain(time["calendar"]) + " calendar";
  if (description["empty_frames"] != 0) text += ", " + plain(description["empty_frames"]) + " frames empty";
  for (const auto& [name, axis] : description["axes"].items()) {
    text += fmt::format("\n  axis {}: {} to {}", with_units(name, axis["units"]), plain(axis["least"]),
                        plain(axis["most"]));
    if (!axis["period"].is_null()) text += ", period " + plain(axis["period"]);
  }
  for (const auto& [name, variable] : description["variables"].items()) {
    text += fmt::format("\n  variable {}: {} to {}, mean {}; {} masked points, {} gaps",
                        with_units(name, variable["units"]), plain(variable["least"]), plain(variable["most"]),
                        plain(variable["mean"]), plain(variable["masked_points"]), plain(variable["gaps"]));
  }
  return text + "\n" + drivers_text(description, "  ");
}

std::string scores_text(const Json& report) {
  std::string text =
      fmt::format("RMSE of {} forecast(s){}; leads are in steps of {}.\n", plain(report["forecasts"]),
                  report.contains("validated_on") ? " on " + plain(report["validated_on"]) + ", held back" : "",
                  plain(report["step"]));
  if (report["scores"].front()["model"].contains("coverage")) text += "Coverage is that of the model's 90% interval.\n";
  text += drivers_text(report, "The model takes the ");
  for (const Json& season : report.value("seasons", Json::array()))
    text += fmt::format("Its dynamics change with the time of {}.\n", plain(season));
  for (const auto& [variable, by_method] : report["scores"].items()) {
    text += errors_table(report, variable, "rmse");
    if (by_method["model"].contains("weighted_rmse")) text += errors_table(report, variable, "weighted_rmse");
  }
  return text;
}

std::string options_text(const std::vector<Option>& options, const Settings& paper) {
  std::string text = "| Setting | `default` | `paper` | Allowed | Meaning |\n|---|---|---|---|---|\n";
  for (const Option& option : options) {
    std::string allowed = fmt::format("{}", fmt::join(option.choices, ", "));
    if (option.initial.is_number()) allowed = fmt::format("{:g} to {:g}", option.least, option.most);
    if (option.initial.is_boolean()) allowed = "true, false";
    text += fmt::format("| `{}` | {} | {} | {} | {} |\n", option.key, plain(option.initial),
                        plain(paper.values()[option.key]), allowed, option.help);
  }
  return text;
}

}  // namespace fieldcast
