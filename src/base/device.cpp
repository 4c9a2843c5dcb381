#include "fieldcast/device.h"

#include "base/check.h"

namespace fieldcast {

c10::Device find_device(const std::string& name) {
  if (name != "cpu") reject("--device {} is not available: this build computes on the CPU only", name);
  return c10::kCPU;
}

}  // namespace fieldcast
