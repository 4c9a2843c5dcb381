#pragma once

#include <filesystem>
#include <string>

namespace fieldcast {

/// `dynamics`, `steady` or `stations`. Throws `InputError` for a file that is not a model.
std::string job_of(const std::filesystem::path& model);

}  // namespace fieldcast
