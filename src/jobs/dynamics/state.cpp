#include "base/check.h"
#include "fieldcast/dynamics_state.h"
#include "jobs/arguments.h"
#include "jobs/dynamics/course.h"
#include "jobs/dynamics/outset.h"

namespace fieldcast {
namespace {

void require_shape(const Tensor& values, at::IntArrayRef shape, const char* what, const char* meaning) {
  if (values.defined() ? values.sizes() == shape : c10::multiply_integers(shape) == 0) return;
  reject("{} must be [{}], which is [{}], not [{}]", what, meaning, fmt::join(shape, ", "),
         fmt::join(values.sizes(), ", "));
}

}  // namespace

struct DynamicsState::Forecast {
  dynamics::Outset outset;
  dynamics::Given given;
  dynamics::Course course;
  double elapsed = 0;  // the sum of the steps
  double lead = 0;     // the same, unless it is within rounding of a whole step
  Tensor masked;       // at the places; undefined until it is needed

  [[nodiscard]] double time_at(double steps, const TimeStep& step) const {
    return outset.clock.advanced(as_number(outset.start_times), steps, step);
  }
  // From the whole step `first` to `last`.
  [[nodiscard]] Tensor drives(int64_t first, double last) const {
    return outset.matched.conditions.drives(at::zeros({1}, at::kLong), outset.start_times,
                                            std::llround(std::ceil(last)) - first, first);
  }
};

struct DynamicsState::Places {
  Tensor points;
  dynamics::Sites sites;
};

DynamicsState::DynamicsState(const DynamicsModel& model) : parts_(model.parts_), signature_(model.signature()) {}
DynamicsState::DynamicsState(DynamicsState&&) noexcept = default;
DynamicsState& DynamicsState::operator=(DynamicsState&&) noexcept = default;
DynamicsState::~DynamicsState() = default;

DynamicsState::Forecast& DynamicsState::started() const {
  if (!forecast_) reject("the state has no frames to start from; give them first");
  return *forecast_;
}

void DynamicsState::start(const Tensor& points, const Tensor& frames, const Tensor& parameters, double time,
                          Observer& observer) {
  const at::NoGradGuard no_grad;
  const dynamics::Survey& survey = parts_->survey;
  const Domain domain = domain_at(signature_.axes, points, "the given points");
  require_shape(frames, {signature_.history, points.size(0), std::ssize(signature_.inputs)}, "the frames",
                "history, points, variables");
  require_shape(parameters, {std::ssize(signature_.parameters)}, "the parameters", "parameters");
  if (count_true(frames.isinf()) > 0) reject("the frames hold an infinite value; mark what is missing with NaN");
  if (!std::isfinite(time)) reject("the time of the last frame must be finite, not {}", time);
  const Clock clock(survey.time_units, survey.calendar);
  std::vector<double> times;
  for (int64_t step = 1 - signature_.history; step <= 0; ++step)
    times.push_back(clock.advanced(time, static_cast<double>(step), survey.step));
  const Runs runs{.source = "the given state",
                  .domain = domain,
                  .variables = survey.variables,
                  .labels = at::zeros({1}, at::kDouble),
                  .times = at::tensor(times, at::kDouble).unsqueeze(0),
                  .time_units = survey.time_units,
                  .calendar = survey.calendar,
                  .step = survey.step,
                  .values = frames_holding(frames.to(at::kCPU, at::kDouble, false, true).unsqueeze(0)),
                  .parameters = {signature_.parameters,
                                 parameters.defined() ? parameters.to(at::kCPU, at::kDouble).unsqueeze(0) : Tensor()}};
  auto outset = dynamics::Outset::prepare(*parts_, runs, {.steps = 0}, observer);
  const dynamics::Given given = outset.given(*parts_, 0, 1, observer);
  dynamics::Course course(*parts_, given);
  course.move_to(0, observer);
  forecast_ = std::make_unique<Forecast>(Forecast{std::move(outset), given, std::move(course)});
}

void DynamicsState::add_forcing(const Tensor& times, const Tensor& values) {
  Forecast& forecast = started();
  if (signature_.forcings.empty()) reject("the model takes no forcing");
  if (times.dim() != 1 || times.numel() == 0) reject("the forcing needs a list of one time or more");
  require_shape(values, {times.numel(), std::ssize(signature_.forcings)}, "the forcing", "times, forcings");
  const Tensor when = times.detach().to(at::kCPU, at::kDouble);
  if (count_true(~when.isfinite()) + count_true(when.diff() <= 0) + count_true(~values.isfinite()) > 0)
    reject("the forcing must be finite, at finite times that rise");
  forecast.outset.matched.conditions.add_samples(0, when, values.detach().to(at::kCPU, at::kDouble));
}

void DynamicsState::advance(double duration, Observer& observer) {
  Forecast& forecast = started();
  if (!(duration >= 0)) reject("a state advances by 0 or more, not by {}; to go back, give it frames again", duration);
  const double elapsed = forecast.elapsed + duration / signature_.step;
  const double lead = dynamics::checked_lead(elapsed, fmt::format("{:g}", elapsed * signature_.step));
  const auto time_at = [&](double steps) {
    return at::full({1}, forecast.time_at(steps, parts_->survey.step), at::kDouble);
  };
  dynamics::Course& course = forecast.course;
  forecast.outset.matched.conditions.check(time_at(static_cast<double>(course.origin())), time_at(lead),
                                           "give it before advancing", observer);
  dynamics::note_horizon(*parts_, lead, observer);
  course.drive(forecast.drives(course.origin(), lead));
  course.move_to(lead, observer);
  forecast.elapsed = elapsed;
  forecast.lead = lead;
}

double DynamicsState::time() const { return started().time_at(started().lead, parts_->survey.step); }

const DynamicsState::Places& DynamicsState::places_at(const Tensor& points, Observer& observer) {
  const Tensor asked = points.to(at::kCPU, at::kDouble);
  if (!places_ || !places_->points.equal(asked)) {
    const Domain domain = domain_at(signature_.axes, asked, "the points");
    places_ = std::make_unique<Places>(Places{asked.clone(), match(parts_->survey, domain, "the query", observer)});
    places_->sites.memory = std::make_shared<Kriging::Memory>();
    started().masked.reset();
  }
  return *places_;
}

Tensor DynamicsState::masked(const Tensor& values) {
  if (!parts_->survey.mask.defined()) return values;
  Forecast& forecast = started();
  if (!forecast.masked.defined()) forecast.masked = masked_at(parts_->survey, forecast.given, places_->sites)[0][0];
  return values.masked_fill(forecast.masked, NAN);
}

Tensor DynamicsState::mean(const Tensor& points, Observer& observer) {
  require_constant({points}, "a state's points");
  Forecast& forecast = started();
  const dynamics::Query query = parts_->query(forecast.given, places_at(points, observer).sites, {forecast.lead});
  forecast.course.drive(forecast.drives(forecast.course.origin(), forecast.lead));
  const Tensor means = forecast.course.answer(query, observer)[0][0];
  dynamics::require_finite(means);
  return masked(parts_->survey.scaling.restored(means));
}

Tensor DynamicsState::deviations(const Tensor& points, Observer& observer) {
  require_constant({points}, "a state's points");
  if (!parts_->spread) reject("the model is from a release that kept no spread; fit it again");
  Forecast& forecast = started();
  const dynamics::Query query = parts_->query(forecast.given, places_at(points, observer).sites, {forecast.lead});
  forecast.given.drives = forecast.drives(0, 1);
  return masked(parts_->deviations(forecast.given, query)[0][0] * parts_->survey.scaling.spread);
}

}  // namespace fieldcast
