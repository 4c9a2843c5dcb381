// What tells one fit's data from another's, in named parts, so that a refusal to resume can say which differs. The
// names of the files are no part of it.
#pragma once

#include "fieldcast/cases.h"
#include "fieldcast/readings.h"

namespace fieldcast {

/// `values` is a digest of the frames, which the caller has read anyway.
Json identity_of(const Runs& runs, uint64_t values);
Json identity_of(const Cases& cases, const std::vector<std::string>& targets);
/// `targets` may be null.
Json identity_of(const Readings& readings, const Runs* targets);

}  // namespace fieldcast
