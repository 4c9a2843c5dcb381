// `fieldcast._core`. Each function converts its arguments, calls the public interface without the GIL, and converts the
// result. Plain options come as one JSON text.
#include <c10/util/Exception.h>

#include "arguments.h"
#include "base/check.h"
#include "data/roles.h"
#include "data/tables/queries.h"
#include "data/variables.h"
#include "fieldcast/device.h"
#include "fieldcast/fit_files.h"
#include "fieldcast/models.h"
#include "fieldcast/report.h"
#include "frontend/text.h"

namespace fieldcast::python {
namespace {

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

py::tuple with_text(const Json& result, const std::string& text) {
  return py::make_tuple(to_python(result), to_text(text));
}

// Each goes on from `start`, unless that is null.
DynamicsModel fitted(const DynamicsModel* start, const Recipe& recipe, const Settings& settings, const FitPlan& plan,
                     Call& call) {
  const Runs runs = recipe.data.runs(call);
  return start != nullptr ? start->fine_tuned(runs, settings, plan, call)
                          : DynamicsModel::fit(runs, settings, plan, call);
}

SteadyModel fitted(const SteadyModel* start, const Recipe& recipe, const Settings& settings, const FitPlan& plan,
                   Call& call) {
  if (start != nullptr)
    return start->fine_tuned(recipe.data.cases(start->fields(), call, start->places()), settings, plan, call);
  const Names targets = recipe.options.at("target");
  return SteadyModel::fit(recipe.data.cases(targets, call), targets, settings, plan, call);
}

StationsModel fitted(const StationsModel* start, const Recipe& recipe, const Settings& settings, const FitPlan& plan,
                     Call& call) {
  const ReadingFlags& flags = recipe.data.flags;
  std::optional<Runs> fields;
  const Readings readings =
      recipe.data.readings(start != nullptr ? reading_for(*start, flags) : table_reading_of(flags), call, &fields);
  if (!learns_whole_fields(flags, settings)) fields.reset();
  if (recipe.targets) fields = recipe.targets->runs(call);
  const Runs* const targets = fields ? &*fields : nullptr;
  return start != nullptr ? start->fine_tuned(readings, targets, settings, plan, call)
                          : StationsModel::fit(readings, targets, settings, plan, call);
}

template <class Model>
Model fit(Call& call, const Recipe& recipe, const Model* start) {
  const Settings settings =
      recipe.applied_to(start != nullptr ? start->settings() : Job<Model>::settings(recipe.options.at("preset")));
  return call.result_of([&] {
    FitPlan plan = recipe.plan;
    std::optional<FitFiles> files;
    if (!recipe.output.empty()) files.emplace(recipe.output, plan, call);
    Model model = fitted(start, recipe, settings, plan, call);
    if (files) files->finish(model);
    return model;
  });
}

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
    tables::add_answers(
        table, model.predict(question.given.readings(reading, call), queries, question.stations_request(), call));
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

at::Tensor mean_of(const DynamicsModel& model, const Question& question, const Arguments& arguments, Call& call) {
  const Runs runs = question.given.runs(call);
  return model.mean(runs, question.forecast_request(runs, call), arguments, call);
}

at::Tensor mean_of(const SteadyModel& model, const Question& question, const Arguments& arguments, Call& call) {
  if (!question.given.empty()) return model.mean(question.cases(model, call), arguments, call);
  // The arguments say it all, and also how many cases there are.
  int64_t count = arguments.shape.defined() && arguments.shape.dim() == 3 ? arguments.shape.size(0) : 1;
  for (const auto& [name, values] : arguments.parameters) count = std::max(count, values.numel());
  Cases cases{"the arguments"};
  while (cases.count() < count) cases.cases.push_back({std::to_string(cases.count()), {}, at::empty({0, 0})});
  return model.mean(cases, arguments, call);
}

at::Tensor mean_of(const StationsModel& model, const Question& question, const Arguments& arguments, Call& call) {
  const TableReading reading = reading_for(model, question.given.flags);
  const Queries queries = to_queries(question.required_where().table(reading), reading, call);
  return model.mean(question.given.readings(reading, call), queries, question.stations_request(), arguments, call);
}

template <class Model>
py::object mean(const Model& model, Call& call, const Question& question, const py::handle& points,
                const py::dict& parameters, const py::handle& shape) {
  Arguments arguments{from_torch(points), {}, from_torch(shape)};
  for (const auto& [name, values] : parameters) arguments.parameters[py::cast<std::string>(name)] = from_torch(values);
  return to_torch(call.result_of([&] { return mean_of(model, question, arguments, call); }));
}

Json signature_json(const Signature& signature) {
  Names axes;
  for (const Axis& axis : signature.axes) axes.push_back(axis.role);
  return {{"axes", axes},
          {"outputs", names_of(signature.outputs)},
          {"inputs", names_of(signature.inputs)},
          {"parameters", names_of(signature.parameters)},
          {"forcings", names_of(signature.forcings)}};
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
  type.def_static("fit", fit<Model>);
  type.def("mean", mean<Model>);
  type.def("signature", [](const Model& model) { return to_python(signature_json(model.signature())); });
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
  py::class_<Recipe>(module, "Recipe").def(py::init<py::handle, py::handle, py::str, std::string>());
  py::class_<Question>(module, "Question").def(py::init<py::handle, py::handle, py::handle, py::str>());
  model_class<DynamicsModel>(module, "Dynamics").def("predict", forecast);
  model_class<SteadyModel>(module, "Steady").def("predict", predict_cases);
  model_class<StationsModel>(module, "Stations").def("predict", predict_rows).def("map", predict_map);
  module.def("inspect", inspect);
  module.def("simulate", simulated);
  module.def("job_of", [](const std::string& path) { return job_of(path); });
  module.def("role_of_name", role_of_name);
  module.def("printable", printable);
}

}  // namespace
}  // namespace fieldcast::python

PYBIND11_MODULE(_core, module) { fieldcast::python::define(module); }
