// Points per second of the field's operations at the Navier-Stokes size, as one JSON object.
// No optimiser update is timed. `bench_kernels cuda` times a GPU, and `bench_kernels memory` takes one large
// meta-learning step and prints the peak memory.
#include <ATen/DeviceAccelerator.h>
#include <sys/resource.h>
#include <torch/csrc/autograd/autograd.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <iostream>

#include "base/check.h"
#include "fieldcast/device.h"
#include "fieldcast/threads.h"
#include "marble/encoders.h"
#include "ops/graph.h"

namespace fieldcast {
namespace {

// Of one call, until the device has finished it.
double median_seconds(c10::Device device, const std::function<void()>& work) {
  constexpr int kWarmUps = 2;
  const int repeats = device.is_cpu() ? 5 : 51;
  std::vector<double> times;
  for (int repeat = 0; repeat < kWarmUps + repeats; ++repeat) {
    const auto start = std::chrono::steady_clock::now();
    work();
    if (!device.is_cpu()) at::accelerator::synchronizeDevice(device.index());
    if (repeat >= kWarmUps)
      times.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  std::ranges::sort(times);
  return times[repeats / 2];
}

class Case {
 public:
  Case(int64_t samples, int64_t points, c10::Device device)
      : field_(marble::Field({.axes = {{}, {}}}, Random(0)).to(device)),
        x_(at::rand({points, 2}, device)),
        codes_(at::rand({samples, field_.shape().code_size}, device)),
        values_(at::rand({samples, points, 1}, device)),
        alpha_(at::full({}, 0.1, device).requires_grad_()) {
    for (const auto& [name, weight] : field_.weights()) weights_.push_back(weight.requires_grad_());
  }

  void decode() const {
    const at::NoGradGuard no_grad;
    std::ignore = field_.decode(field_.locate(x_), codes_);
  }
  void step() const {
    torch::autograd::grad({field_.squared_error(field_.locate(x_), codes_, marble::targets_of(values_))}, weights_);
  }
  void meta_step() const {
    std::vector<Tensor> all = weights_;
    all.push_back(alpha_);
    torch::autograd::grad({marble::meta_loss(field_, field_.locate(x_), values_, alpha_, 3)}, all);
  }
  void normal_equations() const {
    const at::NoGradGuard no_grad;
    ops::normal_equations(field_.layers(), field_.locate(x_), field_.grids(codes_), marble::targets_of(values_),
                          field_.slope());
  }

 private:
  marble::Field field_;
  Tensor x_, codes_, values_, alpha_;
  std::vector<Tensor> weights_;
};

Json rates(c10::Device device) {
  const Tensor matrix = at::rand({2048, 2048}, device);
  Json report = {
      {"sgemm_gflops", 2 * std::pow(2048, 3) / median_seconds(device, [&] { at::mm(matrix, matrix); }) / 1e9}};
  const auto measure = [&](const char* name, void (Case::*work)() const, int64_t samples, int64_t points) {
    const Case inputs(samples, points, device);
    const auto call = [&] { (inputs.*work)(); };
    const auto rate = [&](const auto& run) {
      return static_cast<double>(samples * points) / median_seconds(device, run);
    };
    Json& entry = report[name][fmt::format("{}x{}", samples, points)];
    entry["points_per_s"] = rate(call);
#ifdef FIELDCAST_CUDA
    // As training runs them.
    if (device.is_cuda() && (work == &Case::step || work == &Case::meta_step)) {
      entry["replayed_points_per_s"] = rate(ops::record_graph(device, call));
    }
#endif
  };
  measure("decode", &Case::decode, 40, 4096);
  for (const auto& [samples, points] : {std::pair(64, 328), std::pair(16, 4096)}) {
    measure("step", &Case::step, samples, points);
    measure("meta_step", &Case::meta_step, samples, points);
    measure("normal_equations", &Case::normal_equations, samples, points);
  }
  return report;
}

Json peak_memory() {
  Case(64, 4096, c10::kCPU).meta_step();
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return {{"peak_megabytes", static_cast<double>(usage.ru_maxrss) * 1024 / 1e6}};
}

}  // namespace
}  // namespace fieldcast

int main(int count, char** words) {
  try {
    fieldcast::use_threads(0);
    const std::string task = count > 1 ? words[1] : "cpu";
    std::cout << (task == "memory" ? fieldcast::peak_memory() : fieldcast::rates(fieldcast::find_device(task))) << '\n';
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
