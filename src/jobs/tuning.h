// What fine-tuning is in every job: a fit that begins with a model, and whose result must beat it.
#pragma once

#include "base/tensors.h"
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

/// Tells a model from any other, by its summary.
std::string digest_of(const Json& summary);

/// A fit's `identity` for its checkpoint, with that of the model that it starts from, which may be null.
template <class Parts>
Json with_start(Json identity, const Parts* start) {
  identity["the starting model"] = start != nullptr ? Json(digest_of(start->summary)) : Json();
  return identity;
}

/// From errors by variable: `start_error`, `error`, and `kept_start`, which says that they rose on the geometric mean.
Json verdict_on(const Json& before, const Json& after, Observer& observer);

/// Replaces the `tuned` parts by those of the `start`, if these do better, and says whether it did. Each has its scores
/// on the same held-back data as its summary, from which `errors_in` takes one for each variable.
template <class Parts>
bool keep_better(Parts& tuned, Parts start, Json (*errors_in)(const Json&), Observer& observer) {
  if constexpr (requires { start.fingerprints; }) {
    if (start.fingerprints.defined())
      tuned.fingerprints = at::cat({start.fingerprints.flatten(), tuned.fingerprints.flatten()});
    start.fingerprints = tuned.fingerprints;
  }
  const Json verdict = verdict_on(errors_in(start.summary), errors_in(tuned.summary), observer);
  const bool kept = verdict.at("kept_start");
  if (kept) {
    tuned.summary.update(start.summary);
    start.summary = tuned.summary;
    tuned = std::move(start);
  }
  tuned.summary["fine_tuning"] = verdict;
  return kept;
}

/// Of those that are finite; NaN if none is.
double geometric_mean(const std::vector<double>& values);

}  // namespace fieldcast
