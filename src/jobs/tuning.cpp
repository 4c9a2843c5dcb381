#include "jobs/tuning.h"

#include <algorithm>
#include <cmath>

#include "base/check.h"
#include "base/random.h"

namespace fieldcast {
namespace {

// A full rate would throw away in a few steps what a long fit has found.
constexpr double kRateFactor = 0.3;

bool is_about_training(std::string_view key) {
  constexpr std::array kBeginnings{"validation.", "train.", "fallback", "rejoin", "optimizer", "sparse_sites"};
  constexpr std::array kEndings{"rate",   ".batch",    ".points",       ".epochs",  ".decay",   "_share",  ".clamp",
                                ".focus", ".sampling", ".augmentation", ".rollout", ".dropout", ".memory", ".members"};
  return std::ranges::any_of(kBeginnings, [&](const char* part) { return key.starts_with(part); }) ||
         std::ranges::any_of(kEndings, [&](const char* part) { return key.ends_with(part); });
}

}  // namespace

Settings settings_in(const Json& summary, const std::vector<Option>& options) {
  Settings settings(options);
  settings.set_all(summary.at("settings"));
  return settings;
}

Settings tuning_settings(const Settings& asked, const Settings& own, bool weights) {
  Settings used = asked;
  for (const auto& [key, value] : asked.values().items()) {
    if (!own.values().contains(key)) reject("the settings are another job's; begin with the model's own");
    if (value != own.values().at(key) && !is_about_training(key)) {
      reject("the setting {} is {} in the model, and fine-tuning cannot change it to {}; leave it, or fit afresh", key,
             own.values().at(key).dump(), value.dump());
    }
    if (weights && key.ends_with("rate")) used.set(key, kRateFactor * value.get<double>());
  }
  return used;
}

void record_settings(Json& summary, const Settings& asked, const Settings& used) {
  for (const auto& [key, value] : asked.values().items()) {
    if (value != used.values().at(key)) summary["settings"][key] = value;
  }
}

std::string digest_of(const Json& summary) {
  // It holds the scores and the training curves. Saving drops only how its fit was interrupted.
  Json saved = summary;
  saved.erase("resumed_from");
  return fmt::format("{:016x}", digest(saved.dump(-1, ' ', false, Json::error_handler_t::replace)));
}

double geometric_mean(const std::vector<double>& values) {
  double sum = 0;
  double count = 0;
  for (const double value : values) {
    if (!std::isfinite(value)) continue;
    sum += std::log(std::max(value, 1e-300));
    ++count;
  }
  return std::exp(sum / count);
}

Json verdict_on(const Json& before, const Json& after, Observer& observer) {
  std::vector<double> ratios;
  std::vector<std::string> changes;
  for (const auto& [name, error] : after.items()) {
    const auto old = before.at(name).get<double>();
    ratios.push_back(error.get<double>() / old);
    if (std::isfinite(old)) changes.push_back(fmt::format("{} from {:.3g} to {:.3g}", name, old, error.get<double>()));
  }
  const bool kept = geometric_mean(ratios) > 1;
  observer.note(
      fmt::format("fine-tuning took the held-back error of {}{}", fmt::join(changes, ", of "),
                  kept ? "; that is no gain, so the model keeps its start's answers, with new intervals" : ""));
  return {{"start_error", before}, {"error", after}, {"kept_start", kept}};
}

}  // namespace fieldcast
