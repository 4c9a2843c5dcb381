#pragma once

#include <c10/core/Device.h>

#include <string>

namespace fieldcast {

/// `cpu` or `cuda`. Throws `InputError` when this build or this machine lacks it.
c10::Device find_device(const std::string& name);

}  // namespace fieldcast
