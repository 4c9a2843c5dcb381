#pragma once

#include <string>

#include "jobs/findings.h"

namespace fieldcast::report {

/// page.html with its styles and scripts in place. The build makes it.
extern const char* const kPageTemplate;

/// The whole page. Its scripts read `about`, with the `sketches` and `findings` added.
std::string page_of(Json about, const Findings& findings);

}  // namespace fieldcast::report
