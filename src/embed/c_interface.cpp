// The C interface: raw arrays to tensors, exceptions to statuses, and the host's modes kept.
#include <cfenv>
#include <cstdio>
#include <mutex>
#include <variant>

#include "base/check.h"
#include "base/one_thread.h"
#include "embed/states.h"
#include "fieldcast/fieldcast.h"
#include "fieldcast/models.h"

namespace fieldcast::embed {
namespace {

using Model = std::variant<DynamicsModel, SteadyModel, StationsModel>;
using State = std::variant<DynamicsState, SteadyState, StationsState>;

constexpr std::array kJobs{"dynamics", "steady", "stations"};  // in the order of both
constexpr std::array kLists{"axes", "outputs", "inputs", "parameters", "forcings"};
constexpr size_t kLargestArray = size_t{1} << 40;  // more is a negative size that was cast

// An array of its own, so that telling of a lack of memory takes none.
thread_local std::array<char, 2048> last_error{};
thread_local std::string last_notes;

struct Notes : Observer {
  void note(const std::string& text) override { last_notes += text + "\n"; }
};

// Missing values are NaN, so a host's traps would fire, and its rounding or flushing to 0 would change the numbers.
class UsualArithmetic {
 public:
  UsualArithmetic() {
    std::fegetenv(&hosts_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~UsualArithmetic() { std::fesetenv(&hosts_); }
  UsualArithmetic(const UsualArithmetic&) = delete;
  UsualArithmetic& operator=(const UsualArithmetic&) = delete;

 private:
  std::fenv_t hosts_{};
};

int failed(int status, const char* message) {
  std::snprintf(last_error.data(), last_error.size(), "%s", message);
  return status;
}

template <class Work>
int guarded(const Work& work) noexcept {
  last_error[0] = '\0';
  last_notes.clear();
  try {
    const UsualArithmetic arithmetic;
    const OneThread one_thread;
    Notes notes;
    work(notes);
    return FIELDCAST_OK;
  } catch (const InputError& error) {
    return failed(FIELDCAST_BAD_INPUT, error.what());
  } catch (const c10::Error& error) {
    return failed(FIELDCAST_FAILURE, error.what_without_backtrace());
  } catch (const std::exception& error) {
    return failed(FIELDCAST_FAILURE, error.what());
  } catch (...) {
    return failed(FIELDCAST_FAILURE, "an unknown failure");
  }
}

template <class Value>
Value& required(Value* pointer, const char* what) {
  if (pointer == nullptr) reject("{} is NULL", what);
  return *pointer;
}

// How many rows of `width` an array has.
int64_t rows_in(size_t size, int64_t width, const char* what) {
  if (size == 0 || size > kLargestArray || size % width != 0)
    reject("{} has the size {}, and needs one or more rows of {}", what, size, width);
  return static_cast<int64_t>(size / width);
}

void require_size(const double* array, size_t size, at::IntArrayRef shape, const char* what) {
  if (std::cmp_not_equal(size, c10::multiply_integers(shape)))
    reject("{} has the size {}, and needs {}", what, size, fmt::join(shape, " x "));
  if (size > 0) required(array, what);
}

// A copy, since the host may change its arrays after the call.
Tensor copied(const double* array, size_t size, at::IntArrayRef shape, const char* what) {
  require_size(array, size, shape, what);
  Tensor copy = at::empty(shape, at::kDouble);
  std::copy_n(array, size, copy.data_ptr<double>());
  return copy;
}

Tensor copied_rows(const double* array, size_t size, int64_t width, const char* what) {
  return copied(array, size, {rows_in(size, width, what), width}, what);
}

void copy_out(const Tensor& values, double* array) {
  std::copy_n(values.contiguous().const_data_ptr<double>(), values.numel(), array);
}

Model loaded(const std::filesystem::path& path) {
  const std::string job = job_of(path);
  if (job == "dynamics") return DynamicsModel::load(path);
  if (job == "steady") return SteadyModel::load(path);
  return StationsModel::load(path);
}

State state_of(const DynamicsModel& model) { return DynamicsState(model); }
State state_of(const SteadyModel& model) { return SteadyState(model); }
State state_of(const StationsModel& model) { return StationsState(model); }

struct Label {
  std::string name, units;
};

std::vector<std::vector<Label>> lists_of(const Signature& signature) {
  std::vector<std::vector<Label>> lists(1);
  for (const Axis& axis : signature.axes) lists[0].push_back({axis.name, axis.units});
  for (const auto* const list : {&signature.outputs, &signature.inputs, &signature.parameters, &signature.forcings}) {
    lists.emplace_back();
    for (const Variable& one : *list) lists.back().push_back({one.name, one.attributes.value("units", "")});
  }
  return lists;
}

}  // namespace
}  // namespace fieldcast::embed

using namespace fieldcast;
using namespace fieldcast::embed;

struct fieldcast_model {
  Model model;
  Signature signature = std::visit([](const auto& own) { return own.signature(); }, model);
  std::vector<std::vector<Label>> lists = lists_of(signature);

  [[nodiscard]] const std::vector<Label>& list(int which) const {
    if (which < 0 || which >= std::ssize(lists)) reject("{} is no list; give one such as FIELDCAST_AXES", which);
    return lists[which];
  }
  [[nodiscard]] const Label& label(int which, int index) const {
    if (index < 0 || index >= std::ssize(list(which)))
      reject("the model has {} {}, so none has the index {}", list(which).size(), kLists.at(which), index);
    return list(which)[index];
  }
};

struct fieldcast_state {
  State state;
  Signature signature;
  std::mutex turn;

  template <class Own>
  Own& as(const char* what) {
    if (!std::holds_alternative<Own>(state)) reject("a {} model takes no {}", kJobs.at(state.index()), what);
    return std::get<Own>(state);
  }
  [[nodiscard]] Tensor points(const double* array, size_t size) const {
    const size_t covariates = std::holds_alternative<StationsState>(state) ? signature.parameters.size() : 0;
    return copied_rows(array, size, static_cast<int64_t>(signature.axes.size() + covariates), "points");
  }
  [[nodiscard]] Tensor parameters(const double* array, size_t size) const {
    return copied(array, size, {std::ssize(signature.parameters)}, "parameters");
  }
};

namespace {

template <class Value, class Get>
Value told(const fieldcast_model* model, Value on_failure, const Get& get) noexcept {
  Value value = on_failure;
  guarded([&](Observer&) { value = static_cast<Value>(get(required(model, "the model"))); });
  return value;
}

template <class Work>
int in_turn(fieldcast_state* state, const Work& work) noexcept {
  return guarded([&](Observer& observer) {
    const std::scoped_lock lock(required(state, "the state").turn);
    work(observer);
  });
}

}  // namespace

const char* fieldcast_error() { return last_error.data(); }
const char* fieldcast_notes() { return last_notes.c_str(); }

int fieldcast_load(const char* path, fieldcast_model** model) {
  return guarded([&](Observer&) {
    required(model, "the place for the model") = nullptr;
    *model = new fieldcast_model{loaded(&required(path, "the path"))};
  });
}

void fieldcast_free_model(fieldcast_model* model) { delete model; }

const char* fieldcast_job(const fieldcast_model* model) {
  return told<const char*>(model, nullptr, [](const auto& own) { return kJobs.at(own.model.index()); });
}

int fieldcast_count(const fieldcast_model* model, int list) {
  return told(model, -1, [&](const auto& own) { return own.list(list).size(); });
}

const char* fieldcast_name(const fieldcast_model* model, int list, int index) {
  return told<const char*>(model, nullptr, [&](const auto& own) { return own.label(list, index).name.c_str(); });
}

const char* fieldcast_units(const fieldcast_model* model, int list, int index) {
  return told<const char*>(model, nullptr, [&](const auto& own) { return own.label(list, index).units.c_str(); });
}

int fieldcast_history(const fieldcast_model* model) {
  return told(model, -1, [](const auto& own) { return own.signature.history; });
}

double fieldcast_step(const fieldcast_model* model) {
  return told(model, -1., [](const auto& own) { return own.signature.step; });
}

const char* fieldcast_time_units(const fieldcast_model* model) {
  return told<const char*>(model, nullptr, [](const auto& own) { return own.signature.time_units.c_str(); });
}

int fieldcast_new_state(const fieldcast_model* model, fieldcast_state** state) {
  return guarded([&](Observer&) {
    required(state, "the place for the state") = nullptr;
    const auto& own = required(model, "the model");
    *state = new fieldcast_state{std::visit([](const auto& one) { return state_of(one); }, own.model), own.signature};
  });
}

void fieldcast_free_state(fieldcast_state* state) { delete state; }

int fieldcast_give_frames(fieldcast_state* state, const double* points, size_t points_size, const double* frames,
                          size_t frames_size, const double* parameters, size_t parameters_size, double time) {
  return in_turn(state, [&](Observer& observer) {
    auto& own = state->as<DynamicsState>("frames");
    const Tensor places = state->points(points, points_size);
    const std::array shape{state->signature.history, places.size(0), int64_t{std::ssize(state->signature.inputs)}};
    own.start(places, copied(frames, frames_size, shape, "frames"), state->parameters(parameters, parameters_size),
              time, observer);
  });
}

int fieldcast_give_forcing(fieldcast_state* state, const double* times, size_t times_size, const double* values,
                           size_t values_size) {
  return in_turn(state, [&](Observer&) {
    auto& own = state->as<DynamicsState>("forcing");
    if (state->signature.forcings.empty()) reject("the model takes no forcing");
    const Tensor when = copied_rows(times, times_size, 1, "times").flatten();
    own.add_forcing(when, copied(values, values_size, {when.size(0), std::ssize(state->signature.forcings)}, "values"));
  });
}

int fieldcast_give_case(fieldcast_state* state, const double* points, size_t points_size, const double* fields,
                        size_t fields_size, const double* parameters, size_t parameters_size) {
  return in_turn(state, [&](Observer&) {
    auto& own = state->as<SteadyState>("case");
    const Tensor places = state->points(points, points_size);
    own.give(places, copied(fields, fields_size, {places.size(0), std::ssize(state->signature.inputs)}, "fields"),
             state->parameters(parameters, parameters_size));
  });
}

int fieldcast_give_readings(fieldcast_state* state, const double* points, size_t points_size, const double* times,
                            size_t times_size, const double* values, size_t values_size) {
  return in_turn(state, [&](Observer& observer) {
    auto& own = state->as<StationsState>("readings");
    const Tensor places = state->points(points, points_size);
    own.give(places, copied(times, times_size, {places.size(0)}, "times"),
             copied(values, values_size, {places.size(0), std::ssize(state->signature.inputs)}, "values"), observer);
  });
}

int fieldcast_advance(fieldcast_state* state, double duration) {
  return in_turn(state, [&](Observer& observer) {
    if (auto* const stations = std::get_if<StationsState>(&state->state)) return stations->advance(duration);
    state->as<DynamicsState>("time").advance(duration, observer);
  });
}

int fieldcast_predict(fieldcast_state* state, const double* points, size_t points_size, double* mean, size_t mean_size,
                      double* deviation, size_t deviation_size) {
  return in_turn(state, [&](Observer& observer) {
    const Tensor places = state->points(points, points_size);
    const std::array shape{places.size(0), int64_t{std::ssize(state->signature.outputs)}};
    require_size(mean, mean_size, shape, "mean");
    if (deviation != nullptr) require_size(deviation, deviation_size, shape, "deviation");
    const Prediction made = std::visit(
        [&]<class Own>(Own& own) -> Prediction {
          if constexpr (std::is_same_v<Own, DynamicsState>) {
            return {own.mean(places, observer), deviation != nullptr ? own.deviations(places, observer) : Tensor()};
          } else {
            return own.predict(places, observer);
          }
        },
        state->state);
    copy_out(made.means, mean);
    if (deviation != nullptr) copy_out(made.deviations, deviation);
  });
}
