#pragma once

#include "fieldcast/settings.h"

namespace fieldcast::cli {

/// From `describe(cases)`.
std::string cases_text(const Json& description);

}  // namespace fieldcast::cli
