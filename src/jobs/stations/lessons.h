// Training examples: scenes with stations, variables and history hidden, and the readings to be told from them.
#pragma once

#include "base/random.h"
#include "jobs/stations/evidence.h"

namespace fieldcast::stations {

struct Lesson {
  Outlook outlook;
  Places places;
  Evidence evidence;
  Tensor anomalies, values;  ///< [N, V] scaled; NaN where there is nothing to tell
  Tensor weights;            ///< [N, V]; half a scene's weight goes to hidden sites, and half to the others
};

/// Chances, for each scene.
struct Hardships {
  double absent = 0.2;  ///< a variable is hidden at all sites
  double noisy = 0;     ///< a variable is buried in noise
  double sparse = 0;    ///< each of: many sites are hidden; the past is cut off; some sites' climate is unknown
};

class Lessons {
 public:
  /// Scenes and targets both lie from `first` to `last`.
  Lessons(const Survey& survey, const Record& record, const Surroundings& surroundings, int64_t first, int64_t last,
          int64_t queries);

  [[nodiscard]] int64_t moments() const { return origins_.numel(); }
  [[nodiscard]] int64_t queries() const { return queries_; }

  /// Scenes `first` to `stop` of the batch that `random` stands for.
  [[nodiscard]] Lesson draw(const Random& random, int64_t first, int64_t stop, const Hardships& hardships) const;
  /// Lessons with about this many queries in all.
  [[nodiscard]] std::vector<Lesson> draw_many(const Random& random, int64_t queries, const Hardships& hardships) const;

 private:
  const Survey& survey_;
  const Record& record_;
  const Surroundings& surroundings_;
  Tensor origins_;
  int64_t last_, queries_;
};

}  // namespace fieldcast::stations
