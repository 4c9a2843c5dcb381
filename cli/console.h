#pragma once

#include <chrono>
#include <filesystem>
#include <fstream>
#include <memory>
#include <set>

#include "fieldcast/observer.h"
#include "frontend/text.h"

namespace indicators {
class ProgressBar;
}

namespace fieldcast::cli {

/// Sends notes and progress to standard error, with a bar on a terminal, and during a fit to a JSON-lines log.
class Console final : public Observer {
 public:
  explicit Console(std::chrono::steady_clock::time_point started);
  ~Console() override;

  /// Appends to this log from the first step of training on.
  void log_to(const std::filesystem::path& log) { log_path_ = log; }
  /// Writes one line to the log, after any that were waiting for it to open.
  void log(const Json& event);

  /// Each note so far, once.
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

  void note(const std::string& text) override;
  void progress(const Progress& progress) override;
  bool should_stop() override;

 private:
  void clear_bar();

  std::chrono::steady_clock::time_point started_;
  bool speaks_;  ///< only the first rank does
  std::unique_ptr<indicators::ProgressBar> bar_;
  std::set<std::string> said_;
  std::vector<std::string> notes_;
  std::optional<double> best_validation_;
  std::filesystem::path log_path_;
  std::ofstream log_;
  std::vector<Json> waiting_;
};

}  // namespace fieldcast::cli
