#include "fieldcast/device.h"

#include <ATen/Context.h>

#include "base/check.h"

namespace fieldcast {

c10::Device find_device(const std::string& name) {
  if (name == "cpu") return c10::kCPU;
  if (name != "cuda") reject("there is no device '{}'; use cpu or cuda", name);
#ifdef FIELDCAST_CUDA
  if (at::hasCUDA()) return {c10::kCUDA, 0};
  reject("--device cuda is not available: no GPU is visible; check the driver and CUDA_VISIBLE_DEVICES");
#else
  reject("--device cuda is not available: this build computes on the CPU only; `make cuda` builds for a GPU");
#endif
}

}  // namespace fieldcast
