#include "console.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <indicators/progress_bar.hpp>
#include <iostream>

#include "launcher.h"
#include "signals.h"

namespace fieldcast::cli {

Console::Console(std::chrono::steady_clock::time_point started) : started_(started), speaks_(find_launch().rank == 0) {}
Console::~Console() { clear_bar(); }

void Console::log(const Json& event) {
  if (log_path_.empty() || !speaks_) return;
  if (!log_.is_open()) log_.open(log_path_, std::ios::app);
  waiting_.push_back(event);
  for (const Json& line : waiting_) log_ << line.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
  log_.flush();
  waiting_.clear();
}

void Console::clear_bar() {
  if (bar_) std::cerr << "\r\033[K" << std::flush;
  bar_.reset();
}

void Console::note(const std::string& text) {
  if (!said_.insert(text).second) return;
  notes_.push_back(text);
  clear_bar();
  if (speaks_) std::cerr << "note: " << printable(text) << '\n';
  waiting_.push_back({{"event", "note"}, {"text", text}});
}

void Console::progress(const Progress& progress) {
  if (!speaks_) return;
  const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count();
  Json event = {{"event", "progress"},           {"seconds", seconds},
                {"stage", progress.stage},       {"step", progress.step},
                {"fraction", progress.fraction}, {"loss", progress.loss}};
  if (progress.validation) {
    event["validation"] = *progress.validation;
    best_validation_ = std::fmin(*progress.validation, best_validation_.value_or(NAN));
  }
  log(event);

  std::string status = fmt::format("{:.0f} s", seconds);
  if (std::isfinite(progress.loss)) status += fmt::format(", step {}, loss {:.2e}", progress.step, progress.loss);
  if (best_validation_) status += fmt::format(", validation {:.2e}", *best_validation_);
  if (progress.fraction >= 1) {
    clear_bar();
    best_validation_.reset();
    std::cerr << progress.stage << ": done at " << status << '\n';
  } else if (isatty(STDERR_FILENO) != 0) {
    namespace option = indicators::option;
    if (!bar_) {
      bar_ = std::make_unique<indicators::ProgressBar>(option::BarWidth(10), option::PrefixText(progress.stage + " "),
                                                       option::Stream(std::cerr));
    }
    bar_->set_option(option::PostfixText(status));
    bar_->set_progress(static_cast<size_t>(100 * progress.fraction));
  }
}

bool Console::should_stop() { return stop_is_asked(); }

}  // namespace fieldcast::cli
