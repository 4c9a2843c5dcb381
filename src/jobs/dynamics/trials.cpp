#include "jobs/dynamics/trials.h"

#include <algorithm>

namespace fieldcast::dynamics {
namespace {

constexpr int64_t kMostFramesPerStep = 4;

Trial trial_of(const Matched& runs, const Exam& exam, const Tensor& starts) {
  Trial trial{starts, runs.given(starts, exam.history, exam.horizon + 1)};
  if (runs.timeline.on_steps()) {
    trial.whole_leads = at::arange(exam.first_lead, exam.horizon + 1);
    trial.leads = to_vector<double>(trial.whole_leads);
    const int64_t length = runs.frames.run_length();
    const Tensor beyond = starts.remainder(length).unsqueeze(1) + trial.whole_leads >= length;
    trial.targets = (starts.unsqueeze(1) + trial.whole_leads).masked_fill(beyond, -1);
    return trial;
  }
  const auto start = starts.item<int64_t>();
  const Tensor later =
      thinned(at::tensor(runs.timeline.after(start, static_cast<double>(exam.horizon) + 0.5), at::kLong),
              kMostFramesPerStep * exam.horizon);
  trial.targets = (exam.first_lead == 0 ? at::cat({starts, later}) : later).unsqueeze(0);
  for (const int64_t frame : to_vector<int64_t>(trial.targets))
    trial.leads.push_back(runs.timeline.position(frame) - runs.timeline.position(start));
  const Tensor leads = at::tensor(trial.leads, at::kDouble);
  trial.whole_leads = leads.round().to(at::kLong).clamp(1, exam.horizon).masked_fill(leads == 0, 0);
  return trial;
}

Trial at_leads(const Trial& trial, int64_t first, int64_t stop) {
  return {trial.starts,
          trial.given,
          {trial.leads.begin() + first, trial.leads.begin() + stop},
          trial.whole_leads.slice(0, first, stop),
          trial.targets.slice(1, first, stop)};
}

}  // namespace

Tensor Trial::truth(const Frames& frames, const Tensor& points) const {
  const Tensor chosen = targets.clamp_min(0).flatten();
  return (points.defined() ? frames.read(chosen, points.unsqueeze(0)) : frames.read(chosen))
      .masked_fill_((targets < 0).view({-1, 1, 1}), NAN)
      .unflatten(0, targets.sizes());
}

int64_t for_each_trial(const Matched& runs, const Exam& exam, int64_t largest,
                       const std::function<void(const Trial&)>& use, int64_t most_leads) {
  if (!runs.timeline.on_steps()) largest = 1;
  // Shuffled, and in blocks that grow as time allows, so that stopping early leaves a fair sample.
  const int64_t count = exam.starts.size(0);
  const Tensor shuffled = exam.starts.index_select(0, Random(0).subset(count, count));
  const Moment began = now();
  int64_t done = 0;
  const auto next_size = [&] {
    if (!exam.deadline) return largest;
    if (done == 0) return int64_t{1};
    const double fitting =
        static_cast<double>(done) * seconds_between(now(), *exam.deadline) / seconds_between(began, now());
    return std::min({largest, 4 * done, static_cast<int64_t>(fitting)});
  };
  int64_t taken = 0;
  for (int64_t size = next_size(); size > 0 && taken < count; size = next_size()) {
    const Trial trial = trial_of(runs, exam, shuffled.slice(0, taken, taken + size));
    taken += trial.starts.size(0);
    if (trial.leads.empty()) continue;
    for (int64_t first = 0; first < std::ssize(trial.leads); first += most_leads)
      use(at_leads(trial, first, std::min(first + most_leads, std::ssize(trial.leads))));
    done += trial.starts.size(0);
  }
  return done;
}

}  // namespace fieldcast::dynamics
