#include "jobs/dynamics/conditions.h"

#include <algorithm>
#include <numbers>

#include "base/check.h"
#include "base/text.h"
#include "data/forcing.h"
#include "data/roles.h"
#include "data/time_grid.h"
#include "data/variables.h"

namespace fieldcast::dynamics {
namespace {

// A new series of the usual kind soon passes the extremes of training by this share of their range.
constexpr double kForcingMargin = 0.1;

// The driver's column among `values` [..., variables]; undefined if it is not there.
Tensor column_of(const Driver& driver, const std::vector<Variable>& variables, const Tensor& values,
                 const std::string& source) {
  const auto found = std::ranges::find(variables, driver.variable.name, &Variable::name);
  if (found == variables.end()) return {};
  require_units(*found, driver.variable, source);
  const Tensor column = values.select(-1, found - variables.begin());
  return column.nan_to_num(NAN, NAN, NAN);
}

bool is_among(const Variable& variable, const std::vector<Driver>& drivers) {
  return std::ranges::any_of(drivers, [&](const Driver& driver) { return driver.variable.name == variable.name; });
}

// Where no variable has the name, one that differs only in its letters' case takes it.
void respell(std::vector<Variable>& variables, const std::string& name, const std::vector<Driver>& drivers) {
  const auto alike = std::ranges::find_if(variables, [&](const Variable& own) {
    return lower_case(own.name) == lower_case(name) && !is_among(own, drivers);
  });
  if (alike != variables.end() && std::ranges::count(variables, name, &Variable::name) == 0) alike->name = name;
}

// [runs] bool, with room for values that were rounded to float32.
Tensor outside_range(const Driver& driver, const Tensor& values, double margin) {
  const double room = margin * (driver.most - driver.least) + 1e-6 * std::max(-driver.least, driver.most);
  return (values < driver.least - room) | (values > driver.most + room);
}

void note_outside(const Driver& driver, const Tensor& values, const Tensor& labels, double margin, Observer& observer) {
  const Tensor runs = indices_where(outside_range(driver, values, margin));
  if (runs.numel() == 0) return;
  observer.note(fmt::format(
      "{} is outside its training range of {:g} to {:g} in {} run(s), such as {:g} in run {:g}; {}, and the "
      "intervals do not allow for that",
      driver.variable.name, driver.least, driver.most, runs.numel(), as_number(values.take(runs[0])),
      as_number(labels.take(runs[0])), driver.least < driver.most ? "the model extrapolates" : "the model ignores it"));
}

}  // namespace

double Conditions::Series::at(double time, double slack) const {
  if (samples.empty()) return NAN;
  const auto next = samples.lower_bound(time - slack);
  if (next == samples.end()) return samples.rbegin()->second;
  if (next == samples.begin() || next->first <= time + slack) return next->second;
  const auto [earlier, value] = *std::prev(next);
  return std::lerp(value, next->second, (time - earlier) / (next->first - earlier));
}

void Conditions::Series::overwrite(const Tensor& times, const Tensor& values) {
  const Tensor known = times.isfinite() & values.isfinite();
  const std::vector<double> when = to_vector<double>(times.masked_select(known));
  const std::vector<double> what = to_vector<double>(values.masked_select(known));
  if (when.empty()) return;
  const auto [first, last] = std::ranges::minmax(when);
  samples.erase(samples.lower_bound(first), samples.upper_bound(last));
  for (size_t i = 0; i < when.size(); ++i) samples[when[i]] = what[i];
  gaps = to_vector<double>(times.masked_select(~known & (times > first) & (times < last)));
}

Conditions::Conditions(Drivers drivers, const Runs& runs, Clock clock, const TimeStep& step)
    : drivers_(std::move(drivers)),
      clock_(std::move(clock)),
      step_(step),
      source_(runs.source),
      forcing_source_(runs.source),
      labels_(runs.labels),
      parameters_(at::full({runs.count(), std::ssize(drivers_.parameters) + std::ssize(drivers_.constants)}, NAN,
                           at::kDouble)) {
  const auto by_run = [&](const Driver& driver) {
    return column_of(driver, runs.parameters.variables, runs.parameters.values, source_);
  };
  int64_t filled = 0;
  for (const auto* const kind : {&drivers_.parameters, &drivers_.constants}) {
    for (const Driver& driver : *kind) {
      if (const Tensor values = by_run(driver); values.defined()) parameters_.select(1, filled).copy_(values);
      ++filled;
    }
  }
  for (const Driver& driver : drivers_.forcings) {
    std::vector<Series>& series = series_.emplace_back(runs.count());
    Tensor values = column_of(driver, runs.forcings, runs.forcing, source_);
    // A frame that is saved with no time axis has its forcing over the runs alone.
    if (const Tensor lone = by_run(driver); !values.defined() && lone.defined())
      values = lone.unsqueeze(1).expand_as(runs.times);
    for (int64_t run = 0; values.defined() && run < runs.count(); ++run)
      series[run].overwrite(runs.times[run], values[run]);
  }
}

void Conditions::add_forcing(const Dataset& file, const Runs& runs, const Tensor& starts, Observer& observer) {
  if (drivers_.forcings.empty())
    reject("the model takes no forcing, so {} would change nothing; `fieldcast inspect MODEL` lists its drivers",
           file.source);
  Runs forcing = to_forcing(file, runs, starts, clock_, step_, observer);
  forcing_source_ = file.source;
  for (size_t f = 0; f < series_.size(); ++f) {
    const Driver& driver = drivers_.forcings[f];
    respell(forcing.forcings, driver.variable.name, drivers_.forcings);
    const Tensor values = column_of(driver, forcing.forcings, forcing.forcing, file.source);
    if (!values.defined() && !driver.steady) {
      reject("{} lacks the model's forcing {}; it has {}", file.source, driver.variable.name,
             fmt::join(names_of(forcing.forcings), ", "));
    }
    for (int64_t run = 0; values.defined() && run < runs.count(); ++run) {
      Series& series = series_[f][run];
      series.overwrite(forcing.times[run], values[run]);
      // It may begin a step after the runs' own series ends. A longer leap is more likely a slip in its times.
      const double first =
          as_number(forcing.times[run].masked_fill(values[run].isnan(), NAN).nan_to_num(INFINITY).min());
      const auto own = series.samples.find(first);
      if (first <= as_number(starts[run]) || own == series.samples.begin() || own == series.samples.end()) continue;
      if (first - std::prev(own)->first > (1 + kMonthSlack) * clock_.length_of(step_)) {
        reject("{}: the forcing {} begins at {}, and the forecast at {}; give it from there on", file.source,
               driver.variable.name, clock_.label(first), clock_.label(as_number(starts[run])));
      }
    }
  }
  const bool timed = std::ranges::count(file.arrays, "time", role_of) > 0;
  for (int64_t f = 0; f < std::ssize(forcing.forcings); ++f) {
    const Variable& variable = forcing.forcings[f];
    if (is_among(variable, drivers_.forcings)) continue;
    if (!timed && count_true(forcing.forcing.select(2, f).diff() <= 0) == 0)
      reject("{} has no times, unless they are in {}; name that `time`, or remove it", file.source, variable.name);
    observer.note(fmt::format("left out {} of {}: the model has no such forcing", variable.name, file.source));
  }
}

void Conditions::add_samples(int64_t run, const Tensor& times, const Tensor& values) {
  for (int64_t f = 0; f < std::ssize(series_); ++f) series_[f][run].overwrite(times, values.select(1, f));
}

void Conditions::check_parameters(Observer& observer) const {
  int64_t column = 0;
  for (const Driver& driver : drivers_.parameters) {
    const std::string& name = driver.variable.name;
    const Tensor values = parameters_.select(1, column++);
    const Tensor lacking = indices_where(values.isnan());
    if (lacking.numel() > 0) {
      reject("{} lacks the parameter {}{}; give each run a value, as {}(run) or with --parameters FILE.csv", source_,
             name,
             lacking.numel() < values.numel() ? fmt::format(" in run {:g}", as_number(labels_.take(lacking[0]))) : "",
             name);
    }
    if (driver.logarithmic && as_number(values.min()) <= 0) {
      reject("{}: {} is {:g}, and the model knows it on a logarithmic scale, from {:g} to {:g}; give a value above 0",
             source_, name, as_number(values.min()), driver.least, driver.most);
    }
    note_outside(driver, values, labels_, 0, observer);
  }
  for (const Driver& driver : drivers_.constants)
    note_outside(driver, parameters_.select(1, column++), labels_, 0, observer);
}

void Conditions::check(const Tensor& firsts, const Tensor& lasts, const std::string& remedy, Observer& observer) const {
  check_parameters(observer);
  const double slack = (step_.months > 0 ? kMonthSlack : kStepSlack) * clock_.length_of(step_);
  for (size_t f = 0; f < series_.size(); ++f) {
    const Driver& driver = drivers_.forcings[f];
    const std::string& name = driver.variable.name;
    std::vector<double> farthest(labels_.size(0), driver.centre);
    int64_t gaps = 0;
    for (const int64_t run : to_vector<int64_t>(indices_where(firsts < lasts))) {
      const Series& series = series_[f][run];
      const double first = as_number(firsts[run]);
      const double last = as_number(lasts[run]);
      if (series.samples.empty())
        reject("{} has no values of the forcing {} for run {:g}; {}", forcing_source_, name, as_number(labels_[run]),
               remedy);
      const double from = series.samples.begin()->first;
      const double to = series.samples.rbegin()->first;
      if (!driver.steady && (from > first + slack || to < last - slack)) {
        reject("{}: the forcing {} is too short: run {:g} has it from {} to {}, and needs it from {} to {}; {}",
               forcing_source_, name, as_number(labels_[run]), clock_.label(from), clock_.label(to),
               clock_.label(first), clock_.label(last), remedy);
      }
      gaps += std::ranges::count_if(series.gaps, [&](double time) { return time >= first && time <= last; });
      farthest[run] = series.at(first, 0);
      for (const auto& [time, value] : series.samples) {
        const double middle = (driver.least + driver.most) / 2;
        if (time > first && time <= last && std::abs(value - middle) > std::abs(farthest[run] - middle))
          farthest[run] = value;
      }
    }
    if (gaps > 0)
      observer.note(fmt::format("bridged {} missing value(s) of the forcing {} with straight lines", gaps, name));
    note_outside(driver, at::tensor(farthest, at::kDouble), labels_, kForcingMargin, observer);
  }
}

void Conditions::check_frames(const Tensor& times, const Tensor& present, const std::string& remedy,
                              Observer& observer) const {
  // A control is often saved for each step, and so not at the last frame.
  const Tensor ends = times.masked_fill(~present, -INFINITY).amax(1, true);
  const Tensor before_end = times.masked_fill(times >= ends, -INFINITY).amax(1);
  check(times.masked_fill(~present, INFINITY).amin(1), before_end, remedy, observer);
}

Tensor Conditions::forcing_at(const Tensor& runs, const Tensor& times) const {
  const double slack = step_.months > 0 ? kMonthSlack * clock_.length_of(step_) : 0;
  const std::vector<int64_t> run_of = to_vector<int64_t>(runs);
  const std::vector<double> all = to_vector<double>(times);
  std::vector<double> values;
  for (size_t i = 0; i < all.size(); ++i) {
    for (const std::vector<Series>& series : series_)
      values.push_back(series[run_of[i / times.size(1)]].at(all[i], slack));
  }
  return at::tensor(values, at::kDouble).view({times.size(0), times.size(1), std::ssize(series_)});
}

Tensor Conditions::drives(const Tensor& runs, const Tensor& times, int64_t steps, int64_t skipped) const {
  const bool changing = !drivers_.cycles.empty() || !series_.empty();
  steps = changing ? std::max<int64_t>(steps, 1) : 1;
  std::vector<Tensor> columns{at::empty({runs.size(0), steps, 0}, at::kDouble)};
  const auto add = [&](const Tensor& values) { columns.push_back(values.expand({-1, steps}).unsqueeze(2)); };
  for (int64_t p = 0; p < std::ssize(drivers_.parameters); ++p)
    add(drivers_.parameters[p].scaled(parameters_.narrow(1, p, 1).index_select(0, runs)));
  if (changing) {
    std::vector<double> moments;
    for (const double start : to_vector<double>(times)) {
      for (int64_t step = 0; step <= steps; ++step)
        moments.push_back(clock_.advanced(start, static_cast<double>(skipped + step), step_));
    }
    const Tensor forcing = forcing_at(runs, at::tensor(moments, at::kDouble).view({-1, steps + 1}));
    for (double& moment : moments) moment = clock_.dated() ? clock_.to_day(moment) : 0;
    for (const double cycle : drivers_.cycles) {
      const Tensor phases =
          at::tensor(moments, at::kDouble).view({-1, steps + 1}).slice(1, 0, -1) * (2 * std::numbers::pi / cycle);
      add(phases.sin());
      add(phases.cos());
    }
    for (int64_t f = 0; f < forcing.size(2); ++f) {
      const Tensor scaled = drivers_.forcings[f].scaled(forcing.select(2, f));
      add(scaled.slice(1, 0, -1));
      add(scaled.slice(1, 1));
    }
  }
  return at::cat(columns, 2).to(at::kFloat).nan_to_num(0);
}

std::vector<Array> Conditions::arrays(const Tensor& times) const {
  std::vector<Array> arrays;
  for (int64_t p = 0; p < std::ssize(drivers_.parameters); ++p) {
    const Variable& variable = drivers_.parameters[p].variable;
    arrays.push_back({variable.name, {"run"}, parameters_.select(1, p).contiguous(), variable.attributes});
  }
  const Tensor forcing = forcing_at(at::arange(times.size(0)), times);
  for (int64_t f = 0; f < forcing.size(2); ++f) {
    const Variable& variable = drivers_.forcings[f].variable;
    arrays.push_back({variable.name, {"run", "time"}, forcing.select(2, f).contiguous(), variable.attributes});
  }
  return arrays;
}

}  // namespace fieldcast::dynamics
