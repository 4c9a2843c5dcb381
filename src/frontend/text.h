// Results as text for people.
#pragma once

#include "fieldcast/settings.h"

namespace fieldcast {

/// `text` with control characters shown as escapes, so that a name in a file cannot drive the terminal.
std::string printable(const std::string& text);
/// A value without JSON's quotes, and safe to print.
std::string plain(const Json& value);
/// A number in a column 13 wide, or a dash.
std::string error_cell(const Json& value);
std::string with_units(const std::string& name, const Json& units);

/// From `describe`.
std::string runs_text(const Json& description);
std::string cases_text(const Json& description);
std::string readings_text(const Json& description);

/// From the summary or an evaluation of a dynamics, a steady and a stations model.
std::string scores_text(const Json& report);
std::string steady_text(const Json& report);
std::string stations_text(const Json& report);

/// A Markdown table, with each option's value in the two presets.
std::string options_text(const std::vector<Option>& options, const Settings& paper);

}  // namespace fieldcast
