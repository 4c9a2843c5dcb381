#pragma once

#include <pybind11/pybind11.h>

#include <atomic>
#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "fieldcast/observer.h"

namespace fieldcast::python {

namespace py = pybind11;

/// Text for Python. Bytes that are not UTF-8, as in a file's name, are shown as escapes.
py::str to_text(const std::string& text);

/// One call from Python into the library. It passes notes and progress back, and watches for Ctrl-C.
class Call final : public Observer {
 public:
  /// With 0 threads, it takes torch's count within the machine's quota.
  Call(int threads, py::object note, py::object progress)
      : threads_(threads), note_(std::move(note)), progress_(std::move(progress)) {}

  /// Does `work` without the GIL, and without the caller's modes of torch. What a signal handler or a callback raised
  /// meanwhile stops the work, and is raised from here.
  void run(const std::function<void()>& work);

  /// The same for work with a result.
  template <class Work>
  auto result_of(const Work& work) {
    std::optional<decltype(work())> result;
    run([&] { result.emplace(work()); });
    return *std::move(result);  // NOLINT(bugprone-unchecked-optional-access)
  }

  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

  void note(const std::string& text) override;
  void progress(const Progress& progress) override;
  bool should_stop() override;

 private:
  void in_python(const std::function<void()>& callback);

  int threads_;
  py::object note_, progress_;
  std::vector<std::string> notes_;
  std::exception_ptr raised_;
  std::atomic<bool> stopping_ = false;
  std::atomic<std::chrono::steady_clock::time_point> next_look_ = std::chrono::steady_clock::now();
};

}  // namespace fieldcast::python
