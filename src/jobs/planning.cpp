#include "jobs/planning.h"

#include <ATen/Parallel.h>

#include "base/check.h"
#include "base/ranks.h"

namespace fieldcast {
namespace {

constexpr double kDefaultMinutes = 5;
constexpr int kMostThreads = 4096;
constexpr double kSecondsToSaveAndExit = 0.4;

void require_on_all_ranks(const Json& identity) {
  if (ranks::count() == 1) return;
  for (const auto& [key, value] : identity.items()) {
    const std::string own = value.dump(-1, ' ', false, Json::error_handler_t::replace);
    if (ranks::any(ranks::text_of(0, own) != own))
      reject("{} differs between the ranks; give them all the same command and files", key);
  }
}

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
  return after(ranks::agreed(plan.started), seconds - kSecondsToSaveAndExit);
}

void resume_threads(const FitPlan& plan, Observer& observer) {
  if (!std::filesystem::exists(plan.checkpoint)) return;
  const Json threads = read_metadata(plan.checkpoint).value(Json::json_pointer("/identity/--threads"), Json());
  if (!threads.is_number_integer() || threads < 1 || threads > kMostThreads || threads == at::get_num_threads()) return;
  at::set_num_threads(threads);
  observer.note(fmt::format("the fit began with {} thread(s) a rank, and so goes on with as many", threads.dump()));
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
  Checkpoint checkpoint(plan.checkpoint, identity, plan.resume);
  identity["the checkpoint's step"] = checkpoint.resumed_from();
  require_on_all_ranks(identity);
  return checkpoint;
}

}  // namespace fieldcast
