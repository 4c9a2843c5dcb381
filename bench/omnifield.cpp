// Seconds per sample of the published OmniField in both configurations, as one JSON object: from raw readings to every
// variable at every query. No optimiser update is timed. Usage: bench_omnifield [cpu|cuda] [climsim|epa]
#include <torch/csrc/autograd/autograd.h>

#include <iostream>

#include "fieldcast/device.h"
#include "fieldcast/threads.h"
#include "omnifield/network.h"
#include "train/trainer.h"

namespace fieldcast {
namespace {

// Reading the result waits for the device.
double median_seconds(const std::function<Tensor()>& work) {
  std::vector<double> times;
  for (int repeat = 0; repeat < 7; ++repeat) {
    const Moment start = now();
    as_number(work().flatten()[0]);
    if (repeat >= 2) times.push_back(seconds_between(start, now()));
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

Json measure(const omnifield::Shape& shape, int64_t readings, int64_t queries, int64_t batch, at::Device device) {
  const omnifield::Network network(shape, moved(omnifield::Network(shape, {}, Random(0)).weights(), device));
  std::vector<Tensor> parameters;
  int64_t count = 0;
  for (const auto& [name, parameter] : network.parameters()) {
    parameters.push_back(parameter.requires_grad_());
    count += parameter.numel();
  }
  const Tensor inputs = at::randn({shape.variables, batch, readings, 3}, device);
  const Tensor places = at::randn({batch, queries, 2}, device);
  const Tensor leads = at::rand({batch}, device);
  const Tensor target = at::randn({shape.variables, batch, queries, 1}, device);
  const auto forward = [&] { return network.decode(network.encode({inputs, inputs.slice(3, 0, 2)}), places, leads); };
  const double predict = median_seconds([&] {
    const at::NoGradGuard no_grad;
    return forward();
  });
  const double step =
      median_seconds([&] { return torch::autograd::grad({at::mse_loss(forward(), target)}, parameters)[0]; });
  const auto samples = static_cast<double>(batch);
  return {{"parameters", count}, {"predict_s_per_sample", predict / samples}, {"step_s_per_sample", step / samples}};
}

}  // namespace
}  // namespace fieldcast

int main(int count, char** words) {
  namespace omnifield = fieldcast::omnifield;
  try {
    fieldcast::use_threads(0);
    const at::Device device = fieldcast::find_device(count > 1 ? words[1] : "cpu");
    const omnifield::Shape epa{.variables = 6,
                               .latents = 64,
                               .width = 64,
                               .cross = {2, 32},
                               .self = {2, 32},
                               .time_features = 32,
                               .feedback = omnifield::Feedback::kSharedMap,
                               .decoder_feed_forward = false};
    const std::string only = count > 2 ? words[2] : "";
    fieldcast::Json report;
    if (only != "epa") report["climsim"] = fieldcast::measure({}, 432, 21600, 1, device);
    if (only != "climsim") report["epa"] = fieldcast::measure(epa, 200, 1200, 8, device);
    std::cout << report << '\n';
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
