#pragma once

#include <filesystem>

#include "fieldcast/readings.h"

namespace fieldcast {

/// Writes a PNG of the truth, the forecast and their difference at a few of the times that both hold, for the
/// forecast's first run and first variable. A 3-D field shows its middle slice, and a 1-D field all times at once.
void plot_comparison(const Runs& forecast, const Runs& truth, const std::filesystem::path& path);

/// Writes a PNG of a grid's last time, with the stations marked. Each variable `u` gets a row: itself, `u_std` and
/// `u_exceeds`, where present. The last may have a numeric attribute `threshold`, for its title.
void plot_map(const Dataset& map, const Sites& stations, const std::filesystem::path& png);

}  // namespace fieldcast
