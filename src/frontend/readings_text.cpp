#include <fmt/format.h>

#include <array>

#include "frontend/text.h"

namespace fieldcast {

std::string readings_text(const Json& description) {
  const auto every = [](const Json& step) { return step.is_null() ? "" : ", every " + plain(step); };
  const auto range = [](const Json& of) { return plain(of["least"]) + " to " + plain(of["most"]); };
  const Json& time = description["time"];
  std::string text = fmt::format("{}\n  {} reading(s) at {} station(s)", plain(description["source"]),
                                 plain(description["readings"]), plain(description["stations"]));
  if (description["sites"] != description["stations"]) text += ", in " + plain(description["sites"]) + " places";
  text += fmt::format("\n  time: {} to {} UTC{}", plain(time["first"]), plain(time["last"]), every(time["step"]));
  for (const auto& [name, axis] : description["axes"].items())
    text += fmt::format("\n  axis {}: {}", name, range(axis));
  for (const auto& [name, covariate] : description["covariates"].items())
    text += fmt::format("\n  covariate {}: {}", plain(name), range(covariate));
  for (const auto& [name, variable] : description["variables"].items()) {
    text += fmt::format("\n  {} {}: {}, mean {}; {} reading(s) at {} station(s){}, {} gaps",
                        variable["circular"] ? "direction" : "variable", with_units(name, variable["units"]),
                        range(variable), plain(variable["mean"]), plain(variable["readings"]),
                        plain(variable["stations"]), every(variable["step"]), plain(variable["gaps"]));
  }
  return text + "\n";
}

std::string stations_text(const Json& report) {
  std::string text =
      fmt::format("Scores from {} on. Coverage is that of the 90% interval; * marks the method that answers.\n",
                  plain(report["scored_from"]));
  const std::array<std::pair<std::string, std::string>, 3> titles{
      {{"interpolation", fmt::format("At {} hidden site(s)", plain(report["hidden_sites"]))},
       {"forecast", plain(report["lead"]) + " ahead"},
       {"targets", "Targets, " + plain(report["lead"]) + " ahead"}}};
  for (const auto& [variable, exams] : report["scores"].items()) {
    text +=
        "\n" + with_units(variable, report["units"][variable]) + (exams.empty() ? ": nothing to score it on\n" : "\n");
    for (const auto& [exam, title] : titles) {
      if (!exams.contains(exam)) continue;
      text += fmt::format("  {:<26}{:>11}{:>11}{:>10}\n", title, "RMSE", "CRPS", "coverage");
      for (const auto& [method, scores] : exams[exam].items()) {
        const bool answers = report["method_by_task"][variable].value(exam, "") == method;
        text += fmt::format("  {} {:<24}{:>11.4g}{:>11.4g}{:>9.0f}%\n", answers ? '*' : ' ', method,
                            scores["rmse"].get<double>(), scores["crps"].get<double>(),
                            100 * scores["coverage"].get<double>());
      }
    }
  }
  return text;
}

}  // namespace fieldcast
