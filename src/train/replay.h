#pragma once

#include <functional>

#include "base/tensors.h"

namespace fieldcast {

/// Runs work that recurs. A GPU spends longer on launching small operations than on doing them, so with
/// FIELDCAST_GRAPHS=1 the work is recorded there as a graph, and from then on launched whole.
class Replay {
 public:
  using Work = std::function<Tensor(const Tensors& inputs)>;

  explicit Replay(c10::Device device) : device_(device) {}

  /// `work` of the host's `inputs`, which it receives on the device. It may return no tensor.
  ///
  /// A replay repeats the operations and not the code. So calls with equal `variant`s, and inputs of equal names and
  /// shapes, must launch the same operations on the same lasting tensors. `work` must not wait for the device, nor copy
  /// to it.
  Tensor run(const Tensors& inputs, const std::vector<int64_t>& variant, const Work& work);

 private:
  struct Recording {
    int calls = 0;
    Tensors inputs;
    Tensor result;
    std::function<void()> launch;
  };

  c10::Device device_;
  std::map<std::string, Recording> recordings_;
};

}  // namespace fieldcast
