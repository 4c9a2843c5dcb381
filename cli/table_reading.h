#pragma once

#include "command.h"
#include "fieldcast/readings.h"

namespace fieldcast::cli {

/// Throws `InputError` for a malformed flag.
TableReading table_reading_of(const Command& command);

/// The entries of a flag that takes NAME=VALUE. `blank` allows an empty value.
std::map<std::string, std::string> pairs_of(const std::vector<std::string>& entries, const std::string& flag,
                                            bool blank = false);

/// From `describe(readings)`.
std::string readings_text(const Json& description);

}  // namespace fieldcast::cli
