#include "embed/states.h"

#include "base/check.h"
#include "data/tables/times.h"
#include "data/variables.h"
#include "frontend/requests.h"
#include "jobs/arguments.h"

namespace fieldcast::embed {
namespace {

constexpr double kLongestAdvance = 1e11;  // seconds

}  // namespace

void SteadyState::give(const Tensor& points, const Tensor& fields, const Tensor& parameters) {
  if (count_true(~parameters.isfinite()) + count_true(fields.isinf()) > 0)
    reject("the case's parameters must be finite, and its fields finite or NaN");
  given_ = Cases{"the given case",
                 signature_.inputs,
                 {signature_.parameters, parameters.unsqueeze(0)},
                 {{"given", domain_at(signature_.axes, points, "the case's points"), fields}}};
}

Prediction SteadyState::predict(const Tensor& points, Observer& observer) const {
  if (!given_) reject("the state has no case; give it one first");
  SteadyRequest request{domain_at(signature_.axes, points, "the points"), {}};
  if (points.equal(given_->cases[0].domain.points)) request.places.reset();
  const Tensor values = model_.predict(*given_, request, observer).cases[0].values.unflatten(1, {-1, 2});
  return {values.select(2, 0), values.select(2, 1)};
}

const Readings& StationsState::given() const {
  if (!given_) reject("the state has no readings; give it some first");
  return *given_;
}

Table StationsState::table_at(const std::string& source, const Tensor& points, const Tensor& times) const {
  if (count_true(~points.isfinite()) + count_true(~times.isfinite()) > 0)
    reject("the points and times of {} must be finite", source);
  const int64_t variables = std::ssize(signature_.outputs);
  std::vector<std::string> names = names_of(signature_.axes);
  std::ranges::copy(names_of(signature_.parameters), std::back_inserter(names));
  Table table{
      source,
      {{.name = "time", .numbers = times.repeat_interleave(variables), .times = Times::kUtc},
       {"variable", {}, at::arange(variables, at::kInt).repeat({times.size(0)}), names_of(signature_.outputs)}}};
  for (int64_t c = 0; const std::string& name : names)
    table.columns.push_back({name, points.select(1, c++).repeat_interleave(variables)});
  return table;
}

TableReading StationsState::reading() const { return reading_for(model_, {}); }

void StationsState::give(const Tensor& points, const Tensor& times, const Tensor& values, Observer& observer) {
  Table table = table_at("the given readings", points, times);
  table.columns.push_back({"value", values.flatten()});
  given_ = to_readings({table}, reading(), observer);
  elapsed_ = 0;
}

void StationsState::advance(double seconds) {
  std::ignore = given();
  if (!(seconds >= 0 && elapsed_ + seconds < kLongestAdvance))
    reject("a state advances by 0 seconds or more, up to {:g} in all, not by {}", kLongestAdvance, seconds);
  elapsed_ += seconds;
}

Prediction StationsState::predict(const Tensor& points, Observer& observer) const {
  const auto last = given().time[-1].item<int64_t>();
  const int64_t elapsed = std::llround(elapsed_);
  // A step of one mean month leads to the same day of the next month.
  const int64_t time =
      is_months(std::llround(signature_.step)) ? from_even_months(on_even_months(last) + elapsed) : last + elapsed;
  const Tensor times = at::full({points.size(0)}, time, at::kDouble);
  const Queries queries = to_queries(table_at("the points", points, times), reading(), observer);
  const std::vector<Column> columns = model_.predict(given(), queries, {.quantiles = {}}, observer);
  return {columns[0].numbers.view({points.size(0), -1}), columns[1].numbers.view({points.size(0), -1})};
}

}  // namespace fieldcast::embed
