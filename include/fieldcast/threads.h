#pragma once

namespace fieldcast {

/// Sets how many threads the process computes with. 0 takes all the cores that affinity and container quotas allow.
/// Also tells glibc to keep freed memory: mapping large tensors anew slows a training step several times over.
void use_threads(int count);

}  // namespace fieldcast
