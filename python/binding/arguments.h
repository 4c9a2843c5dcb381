// The arguments of a fit and of a prediction, as the library's plans and requests.
#pragma once

#include "base/check.h"
#include "data/tables/times.h"
#include "fieldcast/device.h"
#include "fieldcast/dynamics.h"
#include "fieldcast/stations.h"
#include "fieldcast/steady.h"
#include "objects.h"

namespace fieldcast::python {

using Names = std::vector<std::string>;

template <class Value>
std::optional<Value> option(const Json& options, const char* key) {
  return options.value(key, Json()).is_null() ? std::nullopt : std::optional(options[key].get<Value>());
}

inline std::optional<Source> optional_source(const py::handle& description) {
  return description.is_none() ? std::nullopt : std::optional(to_source(description));
}

/// The arguments of a fit.
struct Recipe {
  Source data;
  std::optional<Source> targets;
  Json options;
  std::filesystem::path output;
  FitPlan plan;

  Recipe(const py::handle& given, const py::handle& fields, const py::str& text, const std::string& path)
      : data(to_source(given)), targets(optional_source(fields)), options(to_json(text)), output(path) {
    plan.minutes = option<double>(options, "minutes");
    plan.steps = option<int64_t>(options, "steps");
    plan.started -= std::chrono::microseconds(std::llround(1e6 * options.at("seconds_spent").get<double>()));
    plan.seed = options.at("seed");
    plan.resume = options.at("resume");
    plan.device = find_device(options.at("device"));
    for (const std::filesystem::path& input : data.paths) {
      if (std::error_code absent; std::filesystem::equivalent(input, output, absent))
        reject("the output {} is also an input; choose another name", path);
    }
  }

  [[nodiscard]] Settings applied_to(Settings settings) const {
    for (const Json& changes : options.at("changes")) settings.set_all(changes);
    return settings;
  }
};

/// The arguments of a prediction or an evaluation. `where` is `at` or `grid`.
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

}  // namespace fieldcast::python
