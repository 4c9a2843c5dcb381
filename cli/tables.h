// Results as text for people.
#pragma once

#include "fieldcast/settings.h"

namespace fieldcast::cli {

/// A value without JSON's quotes, and safe to print.
std::string plain(const Json& value);
/// A number in a column 13 wide, or a dash.
std::string error_cell(const Json& value);
std::string with_units(const std::string& name, const Json& units);

/// From `describe(runs)`.
std::string runs_text(const Json& description);
/// From a model's summary or evaluation.
std::string scores_text(const Json& report);
/// A Markdown table, with each option's value in the two presets.
std::string options_text(const std::vector<Option>& options, const Settings& paper);

}  // namespace fieldcast::cli
