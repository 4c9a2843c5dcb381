#pragma once

#include <filesystem>

#include "fieldcast/runs.h"

namespace fieldcast {

/// Writes a PNG of the truth, the forecast and their difference at a few of the times that both hold, for the
/// forecast's first run and first variable. A 3-D field shows its middle slice, and a 1-D field all times at once.
void plot_comparison(const Runs& forecast, const Runs& truth, const std::filesystem::path& path);

}  // namespace fieldcast
