#pragma once

#include <string>

#include "base/check.h"
#include "base/files.h"

namespace fieldcast {

/// The least limit in bytes of the control groups that `listing` names, or of their parents; infinite with none.
double control_group_limit(const Path& listing = "/proc/self/cgroup", const Path& root = "/sys/fs/cgroup");

/// The bytes that this process may use: the machine's, unless a container, a scheduler or `ulimit` allows fewer.
double memory_limit();

/// Throws `InputError` up front, rather than let the system kill the process later.
void require_memory(double bytes, const std::string& what, const std::string& remedy);

}  // namespace fieldcast
