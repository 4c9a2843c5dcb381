#include "call.h"

#include <ATen/Parallel.h>
#include <c10/core/DefaultDtype.h>
#include <c10/core/InferenceMode.h>

#include <algorithm>
#include <mutex>

#include "base/exit.h"
#include "fieldcast/error.h"
#include "fieldcast/threads.h"

namespace fieldcast::python {
namespace {

// Taking the GIL can wait 5 ms for another thread, which is longer than a training step.
constexpr std::chrono::milliseconds kBetweenLooks(100);

// The library means float32 where it names no type. The default type belongs to the process, so calls share a count.
class FloatByDefault {
 public:
  FloatByDefault() {
    const std::scoped_lock lock(mutex);
    if (calls++ == 0) callers = c10::get_default_dtype();
    c10::set_default_dtype(caffe2::TypeMeta::Make<float>());
  }
  FloatByDefault(const FloatByDefault&) = delete;
  FloatByDefault& operator=(const FloatByDefault&) = delete;
  ~FloatByDefault() {
    const std::scoped_lock lock(mutex);
    if (--calls == 0) c10::set_default_dtype(callers);
  }

 private:
  static inline std::mutex mutex;
  static inline int calls = 0;
  static inline caffe2::TypeMeta callers;
};

}  // namespace

py::str to_text(const std::string& text) {
  return py::reinterpret_steal<py::str>(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "backslashreplace"));
}

void Call::run(const std::function<void()>& work) {
  std::exception_ptr failure;
  {
    const py::gil_scoped_release released;
    const c10::InferenceMode with_gradients(false);  // even a prediction may take steps of gradient descent
    const c10::impl::ExcludeDispatchKeyGuard full_precision(c10::autocast_dispatch_keyset);
    const FloatByDefault floats;
    const int callers_threads = at::get_num_threads();
    use_threads(threads_);
    try {
      work();
    } catch (...) {
      failure = std::current_exception();
    }
    if (at::get_num_threads() != callers_threads) at::set_num_threads(callers_threads);
  }
  if (raised_) std::rethrow_exception(std::exchange(raised_, nullptr));
  if (failure) std::rethrow_exception(failure);
}

void Call::in_python(const std::function<void()>& callback) {
  const py::gil_scoped_acquire acquired;
  if (stopping_) return;
  try {
    callback();
  } catch (const py::error_already_set&) {
    raised_ = std::current_exception();
    stopping_ = true;
  }
}

void Call::note(const std::string& text) {
  in_python([&] {
    if (std::ranges::count(notes_, text) == 0) note_(to_text(notes_.emplace_back(text)));
  });
}

void Call::progress(const Progress& progress) {
  in_python([&] {
    const py::object validation = progress.validation ? py::cast(*progress.validation) : py::none();
    progress_(to_text(progress.stage), progress.step, progress.fraction, progress.loss, validation);
  });
  // Work that has a checkpoint to save stops by itself.
  if (stopping_ && !ExitDelay::any()) throw Interrupted("stopped");
}

bool Call::should_stop() {
  if (std::chrono::steady_clock::now() < next_look_.load()) return stopping_;
  in_python([] {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  });
  next_look_ = std::chrono::steady_clock::now() + kBetweenLooks;
  return stopping_;
}

}  // namespace fieldcast::python
