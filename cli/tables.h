// Results as text for people.
#pragma once

#include "fieldcast/settings.h"

namespace fieldcast::cli {

/// From `describe(runs)`.
std::string runs_text(const Json& description);
/// From a model's summary or evaluation.
std::string scores_text(const Json& report);
/// A Markdown table, with each option's value in the two presets.
std::string options_text(const std::vector<Option>& options, const Settings& paper);

}  // namespace fieldcast::cli
