// What the readings say about a query, before anything is learned. Sizes: N = B Q queries, K neighbours.
#pragma once

#include "jobs/stations/surroundings.h"

namespace fieldcast::stations {

/// What there is of one variable, for one query.
enum Situation : uint8_t {
  kRead,    ///< the query's own site read it in the last step
  kGap,     ///< other sites did, and the own site has a past
  kNew,     ///< other sites did
  kStale,   ///< no site did, and the own site has a past
  kAbsent,  ///< no site did
  kSituations,
};

constexpr int64_t kNeighbours = 8;

/// Anomalies are scaled float32, with 0 for what is missing.
struct Evidence {
  Tensor leads;       ///< [N] int64, in steps
  Tensor own;         ///< [N] int64, the query's site among the record's, or -1
  Tensor situations;  ///< [N, V] int64
  Tensor reaches;     ///< [N, V], the deviation of kriging here over its usual one; 1 where kriging is not the answer
  Tensor local;       ///< [N, V, C], kriged from the other sites
  Tensor departures;  ///< [N, V, C], the own site's anomalies less those, and less `offsets`
  Tensor features;    ///< [N, feature_count]: all that the local path knows of the query itself
  Tensor edges;       ///< [N, K, edge_count]: and of each neighbour
  Tensor pulls;       ///< [N, K, V]: how a neighbour would move the estimate, given more weight
  Tensor shares;      ///< [N, K, 1]: how much it counts already
  Tensor offsets;     ///< [N, V], what the own site's past shows of its climate, where training did not know it
  std::vector<Stencils> stencils;  ///< for each variable

  static int64_t feature_count(const Survey& survey);
  static int64_t edge_count(const Survey& survey);
};

/// Scenes, with what all their queries share.
class Outlook {
 public:
  Outlook(const Survey& survey, const Record& record, const Surroundings& surroundings, Scenes scenes);

  [[nodiscard]] const Scenes& scenes() const { return scenes_; }
  /// For B Q places, scene by scene, and their `leads` [B, Q].
  [[nodiscard]] Evidence gather(const Places& places, const Tensor& leads) const;

 private:
  class Gathering;

  const Survey& survey_;
  const Record& record_;
  const Surroundings& surroundings_;
  Scenes scenes_;
  Tensor alive_;    ///< [B, S] bool: a site has something in some channel
  Tensor current_;  ///< [V, B] bool: a variable was read in the last step
  Tensor usable_;   ///< [V, B, S] bool: the sites to krige from
  std::vector<Tensor> grids_;
};

}  // namespace fieldcast::stations
