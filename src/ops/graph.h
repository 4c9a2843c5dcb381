#pragma once

#include <c10/core/Device.h>

#include <functional>

namespace fieldcast::ops {

/// Records what `work` launches on a GPU as a CUDA graph, without running it. The result launches all of that at once,
/// on the same memory. Defined only in builds with FIELDCAST_CUDA.
std::function<void()> record_graph(c10::Device device, const std::function<void()>& work);

}  // namespace fieldcast::ops
