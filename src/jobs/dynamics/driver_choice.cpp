#include "jobs/dynamics/driver_choice.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "base/check.h"
#include "base/text.h"
#include "data/tables/layout.h"
#include "jobs/dynamics/anomalies.h"
#include "jobs/dynamics/diagnostics.h"

namespace fieldcast::dynamics {
namespace {

constexpr int64_t kMostModes = 24;
constexpr int64_t kMostSteps = 4000;
constexpr int64_t kFolds = 5;
// A series that a frame gives away to within this share of its variance is computed from that frame, unless it also
// explains most of what a step does, as a wall's temperature may.
constexpr double kReadable = 0.01;
constexpr double kMostOfStep = 0.75;
// No cause is so like a moment of the whole field, whatever it explains.
constexpr double kExact = 1e-5;
// In steps. The field remembers a cause's past, and so foretells a schedule better than a short past of its own does.
constexpr int64_t kLongestPast = 48;
constexpr double kLeastFeedback = 0.05;

enum class Kind : uint8_t { kParameter, kCycle, kForcing };

struct Candidate {
  Kind kind;
  Driver driver;
  double cycle = 0;
  bool doubtful = true;
  std::string fault;  ///< why it is left out
};

bool is_whole(const Tensor& values) { return count_true(values.frac().abs() > 0) == 0; }

// By its name, a seed, a counter, a part of the date or the solver's step.
bool is_bookkeeping(const std::string& name, const Tensor& values) {
  static const std::set<std::string> counts{"seed",  "id",    "idx",      "index", "member",    "realization",
                                            "step",  "steps", "timestep", "iter",  "iteration", "iterations",
                                            "cycle", "year",  "month",    "day",   "dayofyear", "doy",
                                            "hour",  "date",  "datesec"};
  const std::vector<std::string> words = split(tables::Heading(name).key, '_');
  return name == "dt" || (is_whole(values) && counts.contains(words.back()));
}

// Whole numbers with no unit, no two alike and no common factor, unlike 100, 200, 300, may only tell the runs apart.
bool may_be_labels(const Variable& variable, const Tensor& values) {
  if (!is_whole(values) || variable.attributes.contains("units")) return false;
  const std::vector<int64_t> distinct = to_vector<int64_t>(std::get<0>(at::_unique(values.fmod(1e15))));
  return std::ssize(distinct) == values.numel() &&
         std::reduce(distinct.begin(), distinct.end(), int64_t{0}, std::gcd<int64_t, int64_t>) == 1;
}

std::vector<Candidate> candidates_in(const Runs& runs, const Workload& work, Observer& observer) {
  std::vector<Candidate> candidates;
  const auto add = [&](Kind kind, const Variable& variable, const Tensor& given) {
    const Tensor values = given.nan_to_num(NAN, NAN, NAN);
    if (count_true(~values.isnan()) == 0) {
      if (variable.named)
        observer.note(fmt::format("left out {}: it is missing, or differs between the files of a run", variable.name));
      return;
    }
    const bool doubtful =
        kind == Kind::kForcing || !variable.named || count_true(values.isnan()) > 0 || may_be_labels(variable, values);
    candidates.push_back({kind, Driver::fit(variable, values), 0, doubtful,
                          is_bookkeeping(variable.name, values) ? "its name is that of a label or a counter" : ""});
  };
  for (int64_t p = 0; p < std::ssize(runs.parameters.variables); ++p)
    add(Kind::kParameter, runs.parameters.variables[p], runs.parameters.values.narrow(1, p, 1));
  const double year = Clock(runs.time_units, runs.calendar).calendar().year_length();
  for (const double period : to_vector<double>(work.periods)) {
    if (period == year || period == 1) candidates.push_back({Kind::kCycle, {}, period});
  }
  for (int64_t f = 0; f < std::ssize(runs.forcings); ++f)
    add(Kind::kForcing, runs.forcings[f], runs.forcing.select(2, f));
  return candidates;
}

bool is_constant(const Candidate& candidate) {
  return candidate.kind != Kind::kCycle && candidate.driver.least == candidate.driver.most;
}

Drivers drivers_of(const std::vector<Candidate>& candidates) {
  Drivers drivers;
  for (const Candidate& candidate : candidates) {
    if (!candidate.fault.empty()) continue;
    if (candidate.kind == Kind::kCycle) {
      drivers.cycles.push_back(candidate.cycle);
    } else if (!is_constant(candidate)) {
      (candidate.kind == Kind::kParameter ? drivers.parameters : drivers.forcings).push_back(candidate.driver);
    } else if (candidate.kind == Kind::kParameter && candidate.driver.variable.named) {
      drivers.constants.push_back(candidate.driver);
    }
  }
  return drivers;
}

// Linear models of one step in a few components, each judged on training steps that it was not fitted to.
class StepTest {
 public:
  StepTest(const Workload& work, const Runs& runs, const Tensor& times) : work_(work), runs_(runs) {
    const int64_t length = work.frames.run_length();
    const Tensor starts =
        thinned(window_starts(work.split.training, work.history + 1), kMostSteps) + (work.history - 1);
    run_of_ = starts.floor_divide(length);
    times_ = times.take(starts);
    past_steps_ = std::clamp<int64_t>(std::min(length / 3, starts.size(0) / 16), 1, kLongestPast);
    have_past_ = (starts.remainder(length) >= past_steps_).to(at::kDouble).unsqueeze(1);
    const Anomalies anomalies(work.frames, Climatology::fit(work.frames, frames_in(work.split.training), work.periods));
    const int64_t rank = std::clamp<int64_t>(starts.size(0) / (8 * work.history), 2, kMostModes);
    const Components basis = anomalies.components(work.sample_for_components(work.split.training),
                                                  work.affordable_rank(rank), work.random["drivers"]);
    const Tensor used = std::get<0>(at::_unique(starts.unsqueeze(1) + at::arange(1 - work.history, 2)));
    const CodeWindows steps =
        CodeWindows::around(anomalies.codes(basis, used).to(at::kDouble), length, starts, work.history, 1);
    const double size = std::sqrt(as_number(basis.variances.sum()));
    history_ = steps.history.flatten(1) / size;
    next_ = steps.future.squeeze(1) / size;
    // Whole runs are left out where there are enough, so that a label cannot pass for a parameter.
    const auto [distinct, ranks] = at::_unique(run_of_, true, true);
    folds_ = distinct.size(0) > 2 ? ranks.remainder(kFolds)
                                  : at::arange(starts.size(0)).mul(kFolds).floor_divide(starts.size(0));
  }

  // Why the candidate adds nothing to the `others`; empty if it does add.
  [[nodiscard]] std::string fault_of(const Candidate& candidate, const std::vector<Candidate>& others) const {
    const Tensor drive = drive_of({candidate});
    Tensor base = at::cat({history_, drive_of(others)}, 1);
    std::vector<Candidate> parameters;
    std::ranges::copy_if(others, std::back_inserter(parameters),
                         [](const Candidate& other) { return other.kind == Kind::kParameter; });
    if (const Tensor rates = products(drive_of(parameters)); 4 * rates.size(1) < base.size(0))
      base = at::cat({base, rates}, 1);

    const Tensor before = errors(base, next_);
    const Tensor added = errors(at::cat({base, drive}, 1), next_);
    const Tensor multiplied = errors(at::cat({base, drive, drive.square(), products(drive)}, 1), next_);
    // Each component counts alike, since a driver may move only weak ones. Chance gains fall with the steps.
    const double gain = std::max(as_number((before / added).log().sum()), as_number((before / multiplied).log().sum()));
    if (!(gain > 0.02 + 8 / static_cast<double>(base.size(0))))
      return "it does not help to predict the training frames";
    if (candidate.kind != Kind::kForcing || candidate.driver.steady) return "";
    const Tensor at_end = drive.slice(1, 1);
    const auto own = std::ranges::find(runs_.forcings, candidate.driver.variable.name, &Variable::name);
    const Likeness likeness = likeness_of(runs_.forcing.select(2, own - runs_.forcings.begin()), work_);
    if (likeness.moment < kExact) return "it is a statistic of the field";
    const double by_components = as_number(errors(at::cat({next_, next_.square()}, 1), at_end) / at_end.var());
    const bool readable = std::min({by_components, likeness.moment, likeness.value}) < kReadable;
    const double explained = 1 - as_number(at::minimum(added.sum(), multiplied.sum()) / before.sum());
    if (explained >= kMostOfStep) return "";
    if (readable) return "it can be read off the field, as a diagnostic can";
    return follows_field(candidate, others, at_end) ? "it follows the field, as a diagnostic does" : "";
  }

 private:
  // Of each step itself, or else of so many steps before it.
  [[nodiscard]] Tensor drive_of(const std::vector<Candidate>& candidates, int64_t steps_back = 0) const {
    const Clock clock(runs_.time_units, runs_.calendar);
    const Conditions conditions(drivers_of(candidates), runs_, clock, work_.survey.step);
    const Tensor times = times_ - clock.length_of(work_.survey.step) * static_cast<double>(steps_back);
    return conditions.drives(run_of_, times, steps_back).flatten(1).to(at::kDouble);
  }

  // Granger's test: the field says nothing of a cause's next value that the series' past does not.
  [[nodiscard]] bool follows_field(const Candidate& candidate, const std::vector<Candidate>& others,
                                   const Tensor& at_end) const {
    // Each step has the value at its beginning and at its end, and the ends are enough.
    const Tensor own_past = drive_of({candidate}, past_steps_).slice(1, 1, std::nullopt, 2);
    const Tensor past = at::cat({have_past_, own_past, drive_of(others, 1)}, 1);
    const auto error_from = [&](const Tensor& inputs) {
      return as_number(errors(inputs * have_past_, at_end * have_past_));
    };
    const double own = error_from(past);
    // What a smooth schedule's past leaves open is too little to judge by.
    return own > kReadable * as_number(at_end.var()) &&
           std::log(own / error_from(at::cat({past, history_}, 1))) > kLeastFeedback + 8 / as_number(have_past_.sum());
  }

  [[nodiscard]] Tensor products(const Tensor& drive) const {
    return (drive.unsqueeze(2) * history_.unsqueeze(1)).flatten(1);
  }

  // The mean squared error of each output, at the best of a few ridges. It has a floor, below which all is rounding.
  [[nodiscard]] Tensor errors(const Tensor& inputs, const Tensor& outputs) const {
    const Tensor x = at::constant_pad_nd(inputs, {0, 1}, 1);
    const Tensor gram = at::mm(x.t(), x);
    const Tensor moments = at::mm(x.t(), outputs);
    const Tensor ridges =
        at::tensor({1e-2, 1e-4, 1e-8}, at::kDouble).view({-1, 1, 1}) * x.size(0) * at::eye(x.size(1), at::kDouble);
    const Tensor sums = at::zeros({ridges.size(0), outputs.size(1)}, at::kDouble);
    for (int64_t fold = 0; fold < kFolds; ++fold) {
      const Tensor rows = indices_where(folds_ == fold);
      const Tensor held = x.index_select(0, rows);
      const Tensor truth = outputs.index_select(0, rows);
      const Tensor slopes = at::linalg_solve(gram - at::mm(held.t(), held) + ridges,
                                             (moments - at::mm(held.t(), truth)).expand({ridges.size(0), -1, -1}));
      sums.add_((at::matmul(held, slopes) - truth).square().sum(1));
    }
    return sums.amin(0) / x.size(0) + 1e-8;
  }

  const Workload& work_;
  const Runs& runs_;
  Tensor run_of_, times_, folds_;  ///< [steps]
  Tensor have_past_;               ///< [steps, 1]: 1 where the run began `past_steps_` steps before, or earlier
  Tensor history_, next_;
  int64_t past_steps_;
};

// Follows a setting other than auto. The seasons stay in doubt.
void apply_names(std::vector<Candidate>& candidates, const std::string& setting, const Runs& runs) {
  std::vector<std::string> known;
  for (const Candidate& candidate : candidates) {
    if (candidate.kind != Kind::kCycle) known.push_back(candidate.driver.variable.name);
  }
  const std::vector<std::string> names =
      setting == "all" || setting == "none" ? std::vector<std::string>() : split(setting, ',');
  for (const std::string& name : names) {
    if (std::ranges::count(known, name) == 0)
      reject("{} has no parameter or forcing {}, which the setting drivers names; it has [{}]", runs.source, name,
             fmt::join(known, ", "));
  }
  std::erase_if(candidates, [&](const Candidate& candidate) {
    const Variable& variable = candidate.driver.variable;
    return candidate.kind != Kind::kCycle && !(setting == "all" && variable.named) &&
           std::ranges::count(names, variable.name) == 0;
  });
  for (Candidate& candidate : candidates) {
    candidate.doubtful = candidate.kind == Kind::kCycle;
    candidate.fault.clear();
  }
}

}  // namespace

Drivers choose_drivers(const Workload& work, const Runs& runs, const Tensor& times, const std::string& setting,
                       Observer& observer) {
  std::vector<Candidate> candidates = candidates_in(runs, work, observer);
  if (setting != "auto") apply_names(candidates, setting, runs);
  std::optional<StepTest> test;
  // One at a time and beside all that remain, so that of two copies the first stays.
  for (int64_t c = std::ssize(candidates) - 1; c >= 0; --c) {
    Candidate& candidate = candidates[c];
    if (!candidate.doubtful || !candidate.fault.empty() || is_constant(candidate)) continue;
    if (!test) test.emplace(work, runs, times);
    std::vector<Candidate> others = candidates;
    others.erase(others.begin() + c);
    candidate.fault = test->fault_of(candidate, others);
  }
  for (const Candidate& candidate : candidates) {
    const std::string& name = candidate.driver.variable.name;
    if (candidate.kind == Kind::kCycle || !candidate.driver.variable.named) continue;
    if (is_constant(candidate)) {
      observer.note(fmt::format("left out {}: it is {:g} throughout", name, candidate.driver.least));
    } else if (!candidate.fault.empty()) {
      observer.note(fmt::format("left out {}: {} (drivers=all, or a list of names, takes it)", name, candidate.fault));
    } else if (candidate.kind == Kind::kForcing && candidate.doubtful) {
      observer.note(
          fmt::format("took {} as a forcing, so forecasts and their scores are given its future; if it is a result and "
                      "no cause, name only the causes in the setting drivers",
                      name));
    }
  }
  return drivers_of(candidates);
}

}  // namespace fieldcast::dynamics
