#pragma once

#include <c10/core/Device.h>

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>

namespace fieldcast {

struct FitPlan {
  /// At most one of these. With neither, a fit runs the length in its settings if they give any, and else 5 minutes.
  std::optional<double> minutes;
  std::optional<int64_t> steps;  ///< per stage; the same seed, data and thread count then give the same model
  std::chrono::steady_clock::time_point started = std::chrono::steady_clock::now();  ///< when the minutes began
  uint64_t seed = 0;
  std::filesystem::path checkpoint;  ///< none if empty; it outlives the fit, for the caller to remove
  bool resume = false;
  c10::Device device = c10::kCPU;  ///< from `find_device`
};

}  // namespace fieldcast
