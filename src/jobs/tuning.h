// What fine-tuning is in every job: a fit that begins with a model, and whose result must beat it.
#pragma once

#include <memory>

#include "fieldcast/observer.h"
#include "fieldcast/settings.h"

namespace fieldcast {

/// The settings that a model's summary records.
Settings settings_in(const Json& summary, const std::vector<Option>& options);

/// `asked`, with lower learning rates if there are `weights` to go on from. Throws `InputError` where it differs from
/// the model's `own` in more than how it trains.
Settings tuning_settings(const Settings& asked, const Settings& own, bool weights);
/// Puts the `asked` settings back into a summary, wherever those `used` differed, so that rates do not fall with each
/// fine-tuning.
void record_settings(Json& summary, const Settings& asked, const Settings& used);

/// A fit's `identity` for its checkpoint, with that of the model that it starts from.
Json with_start(Json identity, const Json& start_summary);

/// From errors by variable: `start_error`, `error`, and `kept_start`, which says that they rose on the geometric mean.
Json verdict_on(const Json& before, const Json& after, Observer& observer);

/// The `tuned` parts, unless those of the `start` do better. Each has its scores on the same held-back data as its
/// summary, from which `errors_in` takes one for each variable.
template <class Parts>
std::shared_ptr<Parts> better_of(std::shared_ptr<Parts> tuned, Parts start, Json (*errors_in)(const Json&),
                                 Observer& observer) {
  const Json verdict = verdict_on(errors_in(start.summary), errors_in(tuned->summary), observer);
  if (verdict.at("kept_start")) {
    tuned->summary.update(start.summary);
    start.summary = tuned->summary;
    *tuned = std::move(start);
  }
  tuned->summary["fine_tuning"] = verdict;
  return tuned;
}

/// Of those that are finite; NaN if none is.
double geometric_mean(const std::vector<double>& values);

}  // namespace fieldcast
