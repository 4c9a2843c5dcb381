#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "frontend/flags.h"

namespace fieldcast::cli {

constexpr int kFailure = 1;
constexpr int kBadInput = 2;

/// A parsed command line. It has no types of the library's, so that parsing need not load it.
struct Command : ReadingFlags, SimulationFlags {
  std::chrono::steady_clock::time_point started = std::chrono::steady_clock::now();
  std::string name, job;
  std::vector<std::filesystem::path> files, truth, targets;
  std::filesystem::path model, output;
  bool json = false;
  int threads = 0;
  std::string device = "cpu";
  uint64_t seed = 0;

  // simulate
  std::filesystem::path truth_output;

  // fit
  std::optional<double> minutes;
  std::optional<int64_t> steps, history;
  std::string preset = "default", longest_lead;
  std::filesystem::path config, start;
  std::vector<std::string> assignments;
  bool resume = false;

  // predict and evaluate
  std::filesystem::path at, png, forcing;
  std::string grid, lead;
  std::vector<std::string> times, quantiles, thresholds;
  std::optional<int64_t> horizon;
};

}  // namespace fieldcast::cli

/// Runs a command and returns the exit status. It is in a module of its own, with LibTorch behind it.
extern "C" int fieldcast_run_command(const fieldcast::cli::Command& command);
