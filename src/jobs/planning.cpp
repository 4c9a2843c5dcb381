#include "jobs/planning.h"

#include <ATen/Parallel.h>

#include "base/check.h"

namespace fieldcast {
namespace {

constexpr double kDefaultMinutes = 5;
constexpr double kSecondsToSaveAndExit = 0.4;

}  // namespace

double time_budget(const FitPlan& plan, const std::string& own_length, Observer& observer) {
  if (plan.minutes && plan.steps) reject("give a budget in minutes or in steps, not both");
  if (plan.minutes && !(*plan.minutes > 0 && *plan.minutes < 1e6))
    reject("the minutes must be above 0 and below a million, not {}", *plan.minutes);
  if (plan.steps && *plan.steps < 1) reject("the steps must be 1 at least, not {}", *plan.steps);
  if (plan.steps) return INFINITY;
  if (plan.minutes || own_length.empty()) return 60 * plan.minutes.value_or(kDefaultMinutes);
  observer.note(fmt::format("with no --minutes or --steps, this runs {}, which can take days", own_length));
  return INFINITY;
}

std::optional<Moment> deadline_of(const FitPlan& plan, double seconds) {
  if (!std::isfinite(seconds)) return std::nullopt;
  return after(plan.started, seconds - kSecondsToSaveAndExit);
}

Checkpoint open_checkpoint(const FitPlan& plan, const Settings& settings, const Json& data) {
  Json identity = {{"the job", data.at("the job")},
                   {"--seed", plan.seed},
                   {"--steps", plan.steps ? Json(*plan.steps) : Json()},
                   {"--minutes", plan.minutes ? Json(*plan.minutes) : Json()},
                   {"--threads", at::get_num_threads()},
                   {"--device", c10::DeviceTypeName(plan.device.type(), true)}};
  identity.update(settings.values());
  identity.update(data);
  return {plan.checkpoint, identity, plan.resume};
}

}  // namespace fieldcast
