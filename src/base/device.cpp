#include "fieldcast/device.h"

#include <ATen/Context.h>

#include "base/check.h"
#include "base/ranks.h"

namespace fieldcast {

c10::Device find_device(const std::string& name) {
  if (name == "cpu") return c10::kCPU;
  if (name != "cuda") reject("there is no device '{}'; use cpu or cuda", name);
#ifdef FIELDCAST_CUDA
  // A launcher may show each rank its own card, or all of the machine's.
  if (at::hasCUDA()) return {c10::kCUDA, static_cast<c10::DeviceIndex>(ranks::place().on_node % at::getNumGPUs())};
  reject("--device cuda is not available: no GPU is visible; check the driver and CUDA_VISIBLE_DEVICES");
#else
  reject("--device cuda is not available: this build computes on the CPU only; `make cuda` builds for a GPU");
#endif
}

}  // namespace fieldcast
