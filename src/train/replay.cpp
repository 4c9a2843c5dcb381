#include "train/replay.h"

#include "base/check.h"
#include "base/switches.h"
#include "ops/graph.h"

namespace fieldcast {
namespace {

// Libraries set themselves up on their first use, which cannot be recorded.
constexpr int kCallsBeforeRecording = 2;
// Each holds on to its memory.
constexpr size_t kMostRecordings = 16;

}  // namespace

Tensor Replay::run(const Tensors& inputs, const std::vector<int64_t>& variant, const Work& work) {
  if (!device_.is_cuda()) return work(moved(inputs, device_));
  std::string key = fmt::format("{}", variant);
  for (const auto& [name, input] : inputs) key += fmt::format(" {}:{}", name, fmt::join(input.sizes(), ","));
  if (recordings_.size() >= kMostRecordings && !recordings_.contains(key)) return work(moved(inputs, device_));

  Recording& recording = recordings_[key];
  for (const auto& [name, input] : inputs) {
    Tensor& lasting = recording.inputs[name];
    if (!lasting.defined()) lasting = at::empty(input.sizes(), input.options().device(device_));
    lasting.copy_(input.contiguous().pin_memory(), true);
  }
#ifdef FIELDCAST_CUDA
  // Graphs have not yet run on a card.
  if (recording.calls == kCallsBeforeRecording && !recording.launch && switched_on("FIELDCAST_GRAPHS", false)) {
    recording.launch = ops::record_graph(device_, [&] { recording.result = work(recording.inputs); });
  }
#endif
  if (!recording.launch) {
    recording.calls = std::min(recording.calls + 1, kCallsBeforeRecording);
    return work(recording.inputs);
  }
  recording.launch();
  return recording.result.defined() ? recording.result.clone() : Tensor();
}

}  // namespace fieldcast
