// `fieldcast._core`. Each function converts its arguments, calls the public interface without the GIL, and converts the
// result. Plain options come as one JSON text.
#include <c10/util/Exception.h>

#include "base/check.h"
#include "data/roles.h"
#include "data/tables/times.h"
#include "fieldcast/device.h"
#include "fieldcast/models.h"
#include "fieldcast/report.h"
#include "frontend/text.h"
#include "objects.h"

namespace fieldcast::python {
namespace {

using Names = std::vector<std::string>;

// What differs by name from job to job.
template <class Model>
struct Job;
template <>
struct Job<DynamicsModel> {
  static constexpr auto options = dynamics_options;
  static constexpr auto settings = dynamics_settings;
  static constexpr auto text = scores_text;
};
template <>
struct Job<SteadyModel> {
  static constexpr auto options = steady_options;
  static constexpr auto settings = steady_settings;
  static constexpr auto text = steady_text;
};
template <>
struct Job<StationsModel> {
  static constexpr auto options = stations_options;
  static constexpr auto settings = stations_settings;
  static constexpr auto text = stations_text;
};

template <class Value>
std::optional<Value> option(const Json& options, const char* key) {
  return options.value(key, Json()).is_null() ? std::nullopt : std::optional(options[key].get<Value>());
}

std::optional<Source> optional_source(const py::handle& description) {
  return description.is_none() ? std::nullopt : std::optional(to_source(description));
}

py::tuple with_text(const Json& result, const std::string& text) {
  return py::make_tuple(to_python(result), to_text(text));
}

// All that a fit takes beside its data.
struct Recipe {
  Json options;
  FitPlan plan;

  Recipe(const py::str& text, const std::string& checkpoint) : options(to_json(text)) {
    plan.minutes = option<double>(options, "minutes");
    plan.steps = option<int64_t>(options, "steps");
    plan.started -= std::chrono::microseconds(std::llround(1e6 * options.at("seconds_spent").get<double>()));
    plan.seed = options.at("seed");
    plan.checkpoint = checkpoint;
    plan.resume = options.at("resume");
    plan.device = find_device(options.at("device"));
  }

  template <class Model>
  [[nodiscard]] Settings settings() const {
    Settings settings = Job<Model>::settings(options.at("preset"));
    for (const Json& changes : options.at("changes")) settings.set_all(changes);
    return settings;
  }
};

DynamicsModel fit_dynamics(Call& call, const py::handle& data, const Recipe& recipe) {
  const Settings settings = recipe.settings<DynamicsModel>();
  const Source source = to_source(data);
  return call.result_of([&] { return DynamicsModel::fit(source.runs(call), settings, recipe.plan, call); });
}

SteadyModel fit_steady(Call& call, const py::handle& data, const Recipe& recipe) {
  const Settings settings = recipe.settings<SteadyModel>();
  const Source source = to_source(data);
  const Names targets = recipe.options.at("target");
  return call.result_of(
      [&] { return SteadyModel::fit(source.cases(targets, call), targets, settings, recipe.plan, call); });
}

StationsModel fit_stations(Call& call, const py::handle& data, const py::handle& fields, const Recipe& recipe) {
  const Settings settings = recipe.settings<StationsModel>();
  const Source source = to_source(data);
  const std::optional<Source> target_source = optional_source(fields);
  return call.result_of([&] {
    std::optional<Runs> targets;
    const Readings readings = source.readings(table_reading_of(source.flags), call, &targets);
    if (!learns_whole_fields(source.flags, settings)) targets.reset();
    if (target_source) targets = target_source->runs(call);
    return StationsModel::fit(readings, targets ? &*targets : nullptr, settings, recipe.plan, call);
  });
}

// The arguments of a prediction. `where` is `at` or `grid`.
struct Question {
  Source given;
  std::optional<Source> where, forcing;
  Json options;

  Question(const py::handle& data, const py::handle& places, const py::handle& series, const py::str& text)
      : given(to_source(data)),
        where(optional_source(places)),
        forcing(optional_source(series)),
        options(to_json(text)) {}

  [[nodiscard]] auto quantiles() const { return option<std::vector<double>>(options, "quantiles"); }
  [[nodiscard]] auto thresholds() const { return options.value("exceed", std::map<std::string, double>()); }
  [[nodiscard]] Names times() const { return options.value("times", Names()); }
  [[nodiscard]] std::optional<int64_t> lead() const {
    const auto text = option<std::string>(options, "lead");
    return text ? std::optional(seconds_or_months_in(*text)) : std::nullopt;
  }
  [[nodiscard]] std::optional<Domain> places(const Domain& like, Call& call) const {
    return where ? std::optional(where->places(like, call)) : std::nullopt;
  }
  [[nodiscard]] const Source& required_where() const {
    if (!where) reject("a stations model needs --at, a table of what to predict, or --grid");
    return *where;
  }

  [[nodiscard]] Cases cases(const SteadyModel& model, Call& call) const {
    return given.cases(model.fields(), call, model.places());
  }
  [[nodiscard]] ForecastRequest forecast_request(const Runs& runs, Call& call) const {
    return {option<int64_t>(options, "steps"),
            times(),
            places(runs.domain, call),
            forcing ? std::optional(forcing->forcing(runs.calendar)) : std::nullopt,
            quantiles(),
            thresholds()};
  }
  [[nodiscard]] StationsRequest stations_request() const {
    return {lead().value_or(0), quantiles().value_or(StationsRequest().quantiles), thresholds()};
  }
};

py::object forecast(const DynamicsModel& model, Call& call, const Question& question) {
  return to_python(call.result_of([&] {
    const Runs runs = question.given.runs(call);
    return model.forecast(runs, question.forecast_request(runs, call), call);
  }));
}

py::object predict_cases(const SteadyModel& model, Call& call, const Question& question) {
  return to_python(call.result_of([&] {
    const SteadyRequest request{question.places(model.places(), call),
                                question.quantiles().value_or(SteadyRequest().quantiles)};
    return to_dataset(model.predict(question.cases(model, call), request, call));
  }));
}

// The columns of the queries, and then those of the answers.
py::object predict_rows(const StationsModel& model, Call& call, const Question& question) {
  return to_python(call.result_of([&] {
    const TableReading reading = reading_for(model, question.given.flags);
    Table table = question.required_where().table(reading);
    const Queries queries = to_queries(table, reading, call);
    add_answers(table,
                model.predict(question.given.readings(reading, call), queries, question.stations_request(), call));
    return table.columns;
  }));
}

py::object predict_map(const StationsModel& model, Call& call, const Question& question) {
  return to_python(call.result_of([&] {
    const Source& grid = question.required_where();
    MapRequest where{grid.places({}, call), grid.dataset(), {}, question.given.flags.variables};
    for (const std::string& time : question.times()) where.times.push_back(parse_time(time));
    const Readings given = question.given.readings(reading_for(model, question.given.flags), call);
    return model.map(given, where, question.stations_request(), call);
  }));
}

// `data` is what the model's `evaluate` takes.
Json scored(const auto& model, const Question& question, const std::string& report, Call& call, const auto&... data) {
  if (report.empty()) return model.evaluate(data..., call);
  return write_report(model, data..., {report, question.options.value("model_name", ""), call.notes()}, call);
}

Json scores_of(const DynamicsModel& model, const Question& question, const std::string& report, Call& call) {
  return scored(model, question, report, call, question.given.runs(call), option<int64_t>(question.options, "horizon"));
}

Json scores_of(const SteadyModel& model, const Question& question, const std::string& report, Call& call) {
  return scored(model, question, report, call, question.cases(model, call));
}

Json scores_of(const StationsModel& model, const Question& question, const std::string& report, Call& call) {
  const ReadingFlags& flags = question.given.flags;
  TableReading reading = reading_for(model, flags);
  if (!flags.variables.empty()) reading.variables = flags.variables;
  return scored(model, question, report, call, question.given.readings(reading, call), question.lead());
}

template <class Model>
py::class_<Model> model_class(py::module_& module, const char* name) {
  py::class_<Model> type(module, name);
  type.def_static("load", [](Call& call, const std::string& path, const std::string& device) {
    return call.result_of([&] { return Model::load(path, find_device(device)); });
  });
  type.def("save",
           [](const Model& model, Call& call, const std::string& path) { call.run([&] { model.save(path); }); });
  type.def_static("options", [] {
    return with_text(Job<Model>::settings("default").values(),
                     options_text(Job<Model>::options(), Job<Model>::settings("paper")));
  });
  type.def("summary", [](const Model& model) { return with_text(model.summary(), Job<Model>::text(model.summary())); });
  type.def("evaluate", [](const Model& model, Call& call, const Question& question, const std::string& report) {
    if (!report.empty()) check_report_path(report);
    const Json scores = call.result_of([&] { return scores_of(model, question, report, call); });
    return with_text(scores, Job<Model>::text(scores));
  });
  return type;
}

py::tuple inspect(Call& call, const py::handle& data, const std::string& job) {
  const Source source = to_source(data);
  auto [description, text] = call.result_of([&] { return source.inspect(job, call); });
  description["notes"] = call.notes();
  return with_text(description, text);
}

py::object simulated(Call& call, const py::str& text) {
  const Json options = to_json(text);
  const SimulationFlags flags{.kind = options.at("kind"),
                              .step = options.at("step"),
                              .viscosity = options.at("viscosity"),
                              .runs = option<int64_t>(options, "runs"),
                              .frames = option<int64_t>(options, "frames"),
                              .resolution = option<int64_t>(options, "resolution"),
                              .stations = option<int64_t>(options, "stations"),
                              .burn_in = option<double>(options, "burn_in")};
  const uint64_t seed = options.at("seed");
  if (flags.kind != "sensors") return to_python(call.result_of([&] { return simulated_fields(flags, seed, call); }));
  const SensorNetwork network = sensor_network(flags, seed);
  if (options.at("truth").get<bool>()) return to_python(call.result_of([&] { return simulate_truth(network, call); }));
  return to_python(call.result_of([&] { return simulate(network, call); }).columns);
}

void translate(std::exception_ptr thrown) {  // NOLINT(performance-unnecessary-value-param): pybind11's signature
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    py::set_error(py::module_::import("fieldcast._calls").attr("InputError"), to_text(error.what()));
  } catch (const c10::Error& error) {
    py::set_error(PyExc_RuntimeError, to_text(error.what_without_backtrace()));
  }
}

void define(py::module_& module) {
  py::register_local_exception_translator(translate);
  py::class_<Call>(module, "Call").def(py::init<int, py::object, py::object>());
  py::class_<Recipe>(module, "Recipe").def(py::init<py::str, std::string>());
  py::class_<Question>(module, "Question").def(py::init<py::handle, py::handle, py::handle, py::str>());
  model_class<DynamicsModel>(module, "Dynamics").def_static("fit", fit_dynamics).def("predict", forecast);
  model_class<SteadyModel>(module, "Steady").def_static("fit", fit_steady).def("predict", predict_cases);
  model_class<StationsModel>(module, "Stations")
      .def_static("fit", fit_stations)
      .def("predict", predict_rows)
      .def("map", predict_map);
  module.def("inspect", inspect);
  module.def("simulate", simulated);
  module.def("job_of", [](const std::string& path) { return job_of(path); });
  module.def("role_of_name", role_of_name);
  module.def("printable", printable);
}

}  // namespace
}  // namespace fieldcast::python

PYBIND11_MODULE(_core, module) { fieldcast::python::define(module); }
